import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { readTiled } from '../src';
import { withWarnings } from './warnings';

const object = (name, value, more = '') =>
  `<object ${more}><properties><property name="${name}" value="${value}"/></properties><polyline points="0,0 9,0"/></object>`;
const map = (inside, orientation = 'orthogonal') =>
  `<map orientation="${orientation}"><objectgroup>\n${inside}</objectgroup></map>`;

it.each([
  ['mode', 'pingpong', 'pingPong', []],
  ['mode', 'ping-pong', 'pingPong', []],
  ['mode', 'Loop ', 'loop', []],
  ['Mode', 'loop', 'loop', []],
  ['mode', '', 'once', []],
  ['mode', 'lopo', 'once', [expect.stringMatching(/^2:1 .*"lopo".*Did you mean "loop"/)]],
])('reads the property %s = %j', (name, value, mode, warnings) => {
  expect(withWarnings(readTiled, map(object(name, value)))).toMatchObject([
    [{ mode, properties: { [name]: value } }],
    warnings,
  ]);
});

it("prefers an object's mode to its template's, however each is spelt", () => {
  const loadTemplate = () => `<template>${object('mode', 'loop')}</template>`;
  expect(readTiled(map(object('Mode', 'random', 'template="a.tx"')), { loadTemplate })[0].mode).toBe(
    'random',
  );
});

it('warns of a map with no routes', () => {
  expect(withWarnings(readTiled, map('<object width="5"/>'))).toEqual([
    [],
    [expect.stringContaining('no routes')],
  ]);
});

it('takes null for no name', () => {
  const objects = [{ id: 3, name: null, template: null, polyline: [{ x: 0, y: 0 }] }];
  expect(withWarnings(readTiled, JSON.stringify({ layers: [{ objects }] }))).toMatchObject([
    [{ name: 'object3' }],
    [],
  ]);
});

it('takes an orientation in any letter case, and calls only an isometric map isometric', () => {
  expect(readTiled(map(object('a', 'b'), 'ORTHOGONAL'))).toHaveLength(1);
  expectError(
    'INVALID_DATA',
    () => readTiled(map('', 'orthogonl')),
    /not supported. Did you mean "orthogonal"/,
  );
});
