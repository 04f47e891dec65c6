import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { routesFromRows } from '../src';

const row = (id, spawnID, step, more) => ({
  id,
  spawnID,
  zone: 'town',
  x: id,
  y: 2 * id,
  z: 0,
  step,
  ...more,
});
const clean = [row(1, 7, 1), row(2, 7, 5), row(3, 7, 20), row(4, 8, 1), row(5, 7, 1, { zone: 'farm' })];
const idsOf = (rows) =>
  routesFromRows(rows)
    .map(({ id }) => id)
    .sort();
const recast = (change) =>
  clean.map((each) => Object.fromEntries(Object.entries(each).map(([key, value]) => change(key, value))));

it('makes one route for each zone and spawn, in order of step', () => {
  const routes = routesFromRows([...clean].reverse());
  expect(
    routes.map(({ name, zone, spawnId, points }) => [name, zone, spawnId, points.map(({ x }) => x)]),
  ).toEqual([
    ['farm/7', 'farm', '7', [5]],
    ['town/8', 'town', '8', [4]],
    ['town/7', 'town', '7', [1, 2, 3]],
  ]);
  expect(routesFromRows([])).toEqual([]);
});

it.each([
  ['upper case', recast((key, value) => [key.toUpperCase(), value])],
  [
    'snake case and strings',
    recast((key, value) => [key.replace('ID', '_id'), typeof value === 'number' ? `${value}.0` : value]),
  ],
  ['hyphens', recast((key, value) => [key.replace('ID', '-ID'), value])],
  ['BigInt', recast((key, value) => [key, typeof value === 'number' ? BigInt(value) : value])],
  ['empty extras', clean.map((each) => ({ ...each, pause: null, speed: '', note: 'x' }))],
  ["mysql2's result", [clean, [{ name: 'id' }]]],
  ["pg's result", { rows: clean }],
  ["sql.js's result", [{ columns: Object.keys(clean[0]), values: clean.map(Object.values) }]],
])('gives the same routes for %s', (_, rows) => {
  expect(idsOf(rows)).toEqual(idsOf(clean));
});

it('reads the optional columns, and keeps long ids apart', () => {
  const [route] = routesFromRows([
    row(1, 1, 1, { Pause: '1.5', heading: '180deg', SPEED: 3n, time: 10, mode: 'PING_PONG' }),
  ]);
  expect([route.mode, route.points[0]]).toEqual([
    'pingPong',
    { x: 1, y: 2, z: 0, step: 1, pause: 1.5, heading: Math.PI, speed: 3, time: 10 },
  ]);
  expect(routesFromRows([row(1, 2n ** 60n, 1), row(2, 2n ** 60n + 1n, 1)])).toHaveLength(2);
});

describe('a bad row is named', () => {
  it.each([
    [
      row(42, 7, '5'),
      /rows\[5\]\.step repeats step 5 of spawn 7 in zone "town", from row 2, id 2 \(row 6, id 42\)/,
    ],
    [row(42, 9, 1, { y: null }), /rows\[5\]\.y is required \(row 6, id 42\)/],
    [row(42, 9, 1, { z: '' }), /rows\[5\]\.z is required/],
    [row(42, 9, 1, { x: '1,5' }), /x must be a number \(got "1,5"\)/],
    [row(42, 9, 1, { x: '0x10' }), /must be a number/],
    [row(42, 9, 1, { mode: 'twice' }), /mode/],
    [null, /rows\[5\] must be an object/],
  ])('%o', (bad, message) => {
    expectError('INVALID_DATA', () => routesFromRows([...clean, bad]), message);
  });
});
