import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { findShared } from '../../../test/support/shared';
import { readWaypoints } from '../src';

const rows = [
  { spawnID: 1, zone: 'café', x: 1310.5, y: -2.25, z: 0, step: 1 },
  { spawnID: 1, zone: 'café', x: 3, y: 4.125, z: 0, step: 2 },
];
const clean = 'spawnID,zone,x,y,z,step\n1,café,1310.5,-2.25,0,1\n1,café,3,4.125,0,2\n';

it.each([
  ['plain', clean],
  ['a byte order mark, CRLF and blank rows', `\uFEFF${clean.replaceAll('\n', '\r\n,,,,,\r\n\r\n')}`],
  ['a title and a sep line', `sep=,\n[Routes], "all of them\n\n${clean}`],
  ['semicolons and decimal commas', 'spawnID;zone;x;y;z;step\n1;café;1.310,5;−2,25;0;1\n1;café;3;4,125;0;2'],
  [
    'tabs, other columns and letter case',
    'STEP\t Y \tX\tZ\tnote\tZone\tspawn_id\n2\t4.125\t3\t0\t"a\nb"\tcafé\t1\n1\t-2.25\t1,310.5\t0\tNULL\tcafé\t1',
  ],
  [
    'quoted decimal commas',
    '"spawnID","zone","x","y","z","step"\n1,café,"1 310,5","-2,25",0,1\n1,café,3,"4,125",0,2',
  ],
  ['JSON rows', `// rows\n${JSON.stringify(rows)}`],
  ["a tool's JSON", JSON.stringify({ path_points: rows })],
  ["phpMyAdmin's JSON", JSON.stringify([{ type: 'header' }, { type: 'table', data: rows }])],
])('reads %s', (_, text) => {
  expect(readWaypoints(text).map(({ name, points }) => [name, points])).toEqual([
    [
      'café/1',
      [
        { x: 1310.5, y: -2.25, z: 0, step: 1 },
        { x: 3, y: 4.125, z: 0, step: 2 },
      ],
    ],
  ]);
});

it.each([
  ['x\ty\n1,234\t5', /r.csv:2:1 x "1,234" could be a fraction or a thousand/],
  ['x,y\n\n1,5,2,5', /:3:5 has 4 cells/],
  ['Title\nx,y,step\n1,2,7\n"3",,8', /:4:5 y is required/],
  ['x,y,step\n1,2,7\n3,4,7', /:3:5 step repeats step 7/],
  ['x,y,X\n1,2,3', /:1:5 has the column "x" twice/],
  ['x,y\n"1,2', /badly quoted/],
  ['a,b\n1,2', /no header row/],
  ['[{ "X": 1,\n"Y": "q" }]', /:2:6 y must be a number/],
  ['SPAWN 0\nMOVE TO 1,5 2', /:2:1 MOVE TO takes/],
  ['SPAWN 0\nAT TIME soon\nMOVE TO 1, 2', /:2:1 time must be a number/],
  ['SPAWN 0\nAT TIME 1\n  JUMP', /:2:1 AT TIME needs[^]*:3:3 must be SPAWN/],
])('refuses %j with its cause', (text, message) => {
  expectError('INVALID_DATA', () => readWaypoints(text, { file: 'r.csv' }), message);
});

it('reads a typed schedule', () => {
  const routes = readWaypoints(
    '# guards\r\nSPAWN 0\r\nAT TIME 10\r\n  move to 1, 2, 3 // gate\r\nMOVE TO 4,5,6\r\n\r\nSpawn 7\r\nMOVE TO -1.5 2',
  );
  expect(routes.map(({ spawnId, mode, points }) => [spawnId, mode, points])).toMatchObject([
    [
      '0',
      'once',
      [
        { x: 1, y: 2, z: 3, time: 10 },
        { x: 4, y: 5, z: 6 },
      ],
    ],
    ['7', 'once', [{ x: -1.5, y: 2, z: 0 }]],
  ]);
});

const sample = findShared('samples/waypoints/path_points.csv');

it.skipIf(!sample)('reads the 44 public routes', () => {
  const routes = readWaypoints(readFileSync(sample, 'utf8'));
  expect([routes.length, routes.flatMap(({ points }) => points).length]).toEqual([44, 313]);
});
