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

it('reads lists, and numbers that are left at their default, from TMX and JSON alike', () => {
  const tmx = map(`<object><properties>
    <property name="waits" type="list">
      <item type="float" value="1.5"/>
      <item type="int" value="2"/>
      <item type="list"><item value="a"/><item type="bool" value="true"/></item>
    </property>
    <property name="none" type="list"/><property name="lives" type="int"/>
  </properties><polyline points="0,0 9,0"/></object>`);
  const item = (type, value) => ({ type, value });
  const waits = [item('float', 1.5), item('int', 2), item('list', [item('string', 'a'), item('bool', true)])];
  const properties = [
    { name: 'waits', ...item('list', waits) },
    { name: 'none', ...item('list', []) },
    { name: 'lives', type: 'int' },
  ];
  const polyline = [0, 9].map((x) => ({ x, y: 0 }));
  const layers = [{ type: 'objectgroup', objects: [{ x: 0, y: 0, polyline, properties }] }];
  for (const text of [tmx, JSON.stringify({ orientation: 'orthogonal', layers })])
    expect(readTiled(text)[0].properties).toEqual({ waits: [1.5, 2, ['a', true]], none: [], lives: 0 });
});
