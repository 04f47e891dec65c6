import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { readWaypoints } from '../src';
import { withWarnings } from './warnings';

const read = (text) => withWarnings(readWaypoints, text);
const refuses = (text, message) => expectError('INVALID_DATA', () => readWaypoints(text), message);
const outline = (routes) => routes.map(({ name, points }) => [name, points.map(({ x }) => x)]);
const summary = (text) => {
  const [routes, warnings] = read(text);
  return [outline(routes), warnings];
};

it.each([
  ['many comments above JSON', `${'/* a */\n'.repeat(5000)}[{"x":1,"y":2}]`],
  ['a long comment above JSON', `/* ${'licence '.repeat(5000)}*/ [ // rows\n{"x":1,"y":2}]`],
  ['many comments above CSV', `${'/* a */ '.repeat(100)}\nx,y\n1,2`],
  ['a title that mentions x and y', 'Routes, x, y, z\nx,y\n1,2'],
  ['a quoted title that does', '"Routes: zone, x, y, z",\nx,y\n1,2'],
  ['a comment that does', '# columns are id, x, y\n\nx,y\n1,2'],
  ['a header that is a comment', '# id,x,y\n7,1,2'],
  ['a column of row numbers', 'Routes, x, y\n#,x,y\n7,1,2'],
  ['units on x and y', 'X (px),Y [pixels]\n1,2'],
  ['unrelated columns', 'x,y,note,name,type,model,tile,node,code,stamp,hp (max)\n1,2'],
  ['a very long id', `id,x,y\n${'0'.repeat(300_000)}a,1,2`],
])('reads past %s', (_, text) => {
  expect(summary(text)).toEqual([[['route', [1]]], []]);
});

describe('columns', () => {
  const row = {
    'Spawn-ID': 4,
    x: 1,
    y: 2,
    'Pause (ms)': 1500,
    'Speed (px/s)': 50,
    'Heading (°)': 180,
    'time [s]': 3,
  };

  it.each([`${Object.keys(row)}\n${Object.values(row)}`, JSON.stringify([row])])(
    'take hyphens and units: %s',
    (text) => {
      const [[route], warnings] = read(text);
      expect([route.name, route.points, warnings]).toEqual([
        '4',
        [{ x: 1, y: 2, z: 0, pause: 1.5, speed: 50, heading: Math.PI, time: 3 }],
        [],
      ]);
    },
  );

  it.each([
    ['puase', 'Did you mean "pause"?'],
    ['spwanID', 'Did you mean "spawnID"?'],
    ['path_id', "It looks like a route's id"],
    ['seq', 'It looks like the order of the points'],
    ['pause_ms', 'Did you mean "pause"?'],
    ['Speed (km/h)', 'its unit must be px/s'],
    ['x (px)', 'also a plain "x"'],
  ])('warn that %s is left out', (name, cause) => {
    for (const [text, place] of [
      [`x,y,${name}\n1,2,3\n1,2,3`, '1:5'],
      [`[{"x":1,"y":2},\n{"${name}":3,"x":1,"y":2}]`, '2:2'],
    ]) {
      const [[{ points }], warnings] = read(text);
      expect(points[1]).toEqual({ x: 1, y: 2, z: 0 });
      expect(warnings).toEqual([expect.stringContaining(`${place} the column "${name}" is left out`)]);
      expect(warnings[0]).toContain(cause);
    }
  });

  it('refuse coordinates in another unit', () =>
    void refuses('y,X (m)\n1,2', /:1:3 .*"X \(m\)".*must be px/));
});

it('takes a decimal mark only from evidence, which ids are not', () => {
  refuses('x;y\n900;10\n1.200;20', /:3:1 x "1.200" could be a fraction or a thousand/);
  const xOf = (text) => readWaypoints(text)[0].points[0].x;
  expect(
    [
      'x;y\n1.200;0.5',
      'x;y\n1.200;0,5',
      'x;y\n0.200;1',
      'x,y\n1.200,1',
      'id;spawnID;x;y\n1.1;2.100;10,125;0',
    ].map(xOf),
  ).toEqual([1.2, 1200, 0.2, 1.2, 10.125]);
});

describe('zones', () => {
  const head = 'zone,spawnID,step,x,y\n';

  it("fill a blank from the spawn's other rows", () => {
    expect(summary(`${head}town,1,1,0,0\n,1,2,5,0\n,1,3,9,0`)).toEqual([
      [['town/1', [0, 5, 9]]],
      [expect.stringMatching(/^3:1 is blank.*"town"/)],
    ]);
  });

  it.each(['town,1,1,0,0\n,1,1,5,0', 'town,1,1,0,0\n,1,2,5,0\nfarm,1,1,0,0', 'town,2,1,0,0\n,1,2,5,0'])(
    'keep a blank apart where it cannot be filled: %j',
    (rows) => {
      const [routes, warnings] = summary(head + rows);
      expect([routes[1], warnings]).toEqual([
        ['1', [5]],
        [expect.stringMatching(/^3:1 is blank.*in no zone/)],
      ]);
    },
  );

  it('are not named NULL', () => {
    expect(summary(`${head}NULL,1,1,0,0\n\\N,1,2,5,0`)).toEqual([[['1', [0, 5]]], []]);
  });

  it('lose their quotes after a space, and faults keep their place', () => {
    const text = 'x, "zone", y\n0,"a, ""b""", 0\n "5", "a, ""b""", 0';
    expect(summary(text)).toEqual([[['a, "b"', [0, 5]]], []]);
    refuses('zone,x,y\n  "a",q,0', /:2:7 x must be a number/);
  });
});

describe('a route in JSON', () => {
  const points = [{ x: 1, y: 2 }];
  const route = { name: 'a', mode: 'once', zone: 'town', properties: { n: 1 }, points };

  it.each([route, [route], { routes: [route] }])('keeps what stands beside its points: %j', (data) => {
    expect(read(JSON.stringify(data))).toMatchObject([[route], []]);
  });

  it('is told of a bad mode, and of a name that cannot be used', () => {
    refuses('{"points":[{"x":1,"y":2}],\n"mode":"lopo"}', /:2:8 mode/);
    const two = [1, 2].map((spawnID) => ({ spawnID, x: 1, y: 2 }));
    expect(read(JSON.stringify({ name: 'a', points: two }))[1]).toEqual([
      expect.stringContaining('holds 2 routes'),
    ]);
  });
});

describe('a schedule', () => {
  it.each([
    ['MOVE TO 10,5, 20', /two numbers or three/],
    ['MOVE TO 1,200, 300', /two numbers or three/],
    ['MOVE TO 5, 1,200.5', /two numbers or three/],
    ['MOVE TO 1 200, 300', /two numbers or three/],
    ['MOVE TO 1,5;2', /two numbers or three/],
    ['MOVE TO 1,,3', /none left empty/],
    ['MOVE TO ,1,3', /none left empty/],
    ['SPAWN 0 AT TIME 10', /:1:1 has more than one statement/],
    ['SPAWN 0 MOVE TO 1, 2', /:1:1 has more than one statement/],
  ])('refuses %s', (text, message) => void refuses(text, message));

  it.each(['1,200,300', '(1, 200, 300)', '1 200 300', '1 , 200 , 300', '1; 200; 300', '1.0,200.0, 300'])(
    'reads MOVE TO %s, under a comment that mentions x and y',
    (text) => {
      expect(readWaypoints(`# id, x, y, z\nMOVE TO ${text} # a, x, y`)[0].points).toMatchObject([
        { x: 1, y: 200, z: 300 },
      ]);
    },
  );

  it('warns of more than an id after SPAWN', () => {
    expect(read('SPAWN 0, 10\nMOVE TO 1, 2')[1]).toEqual([expect.stringMatching(/^1:1 SPAWN takes one id/)]);
  });
});
