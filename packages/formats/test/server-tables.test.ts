import { loadZone, routesFromRows, waypointMovement } from '@kinema/movement-waypoint';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { worldWith } from '../../../test/support/worlds';
import { readWaypoints } from '../src';

function rowsOf(csv) {
  const [names, ...rows] = csv.split('\n').map((line) => line.split(','));
  return rows.map((cells) =>
    Object.fromEntries(names.map((name, i) => [name, cells[i] === 'NULL' ? null : cells[i]])),
  );
}

/** Every way to a table's routes. */
const ways = {
  CSV: (csv, options) => readWaypoints(csv, options),
  JSON: (csv, options) => readWaypoints(JSON.stringify(rowsOf(csv)), options),
  rows: (csv, options) => routesFromRows(rowsOf(csv), options),
  loadZone: (csv, options) => loadZone(worldWith([waypointMovement()]), () => rowsOf(csv), '7', options),
};

describe.each(Object.entries(ways))('%s', (_, way) => {
  async function read(csv, columns?) {
    const warnings = [];
    const routes = await way(csv, { columns, onWarning: ({ message }) => warnings.push(message) });
    return { routes: routes.map(({ spawnId, points }) => [spawnId, points]), warnings };
  }
  const at = (x, y, more = {}) => ({ x, y, z: 0, ...more });

  it.each(['zone', 'zoneid'])("reads EQEmu's grid_entries, with %s", async (zone) => {
    const csv = `gridid,${zone},number,x,y,z,heading,pause\n1,7,2,10,0,0,-1,0\n1,7,1,0,0,0,-1,0\n2,7,1,500,500,0,128,5\n2,7,2,510,500,0,0,0`;
    const { routes, warnings } = await read(csv);
    // A heading of 0 is along +y there, and a quarter of 512 is along +x.
    expect([routes, warnings]).toMatchObject([
      [
        ['1', [at(0, 0), at(10, 0)]],
        ['2', [at(500, 500, { heading: 0, pause: 5 }), at(510, 500, { heading: Math.PI / 2 })]],
      ],
      [],
    ]);
    expect(routes[0][1].map(({ heading }) => heading)).toEqual([undefined, undefined]);
  });

  it.each(['id,point', 'entry,pointid'])("reads TrinityCore's table with %s", async (ids) => {
    const csv = `${ids},position_x,position_y,position_z,orientation,delay\n1,2,10,0,0,1.5,2000\n1,1,0,0,0,NULL,0\n2,1,3,4,0,NULL,0`;
    expect(await read(csv)).toMatchObject({
      routes: [
        ['1', [at(0, 0), at(10, 0, { heading: 1.5, pause: 2 })]],
        ['2', [at(3, 4)]],
      ],
      warnings: [],
    });
  });

  it("maps another table's columns and units", async () => {
    const columns = {
      lane: 'spawnID',
      n: 'step',
      tx: { as: 'x', scale: 16, offset: 8 },
      wait: 'pause (ms)',
      yaw: { as: 'heading (deg)', none: 999 },
      speed: null,
    };
    const { routes, warnings } = await read(
      'lane,n,tx,y,wait,yaw,speed\na,2,1,0,250,90,fast\na,1,0,0,0,999,slow',
      columns,
    );
    expect(warnings).toEqual([]);
    expect(routes).toEqual([
      ['a', [at(8, 0, { step: 1, pause: 0 }), at(24, 0, { step: 2, pause: 0.25, heading: Math.PI / 2 })]],
    ]);
  });

  it("warns of columns that look like a route's id or order, and of a mapping that meets none", async () => {
    expect((await read('path_id,seq,x,y\n1,1,0,0\n2,1,5,5', { wiat: 'pause' })).warnings).toEqual([
      expect.stringMatching(/no column "wiat"/),
      expect.stringMatching(/"path_id".*route's id/),
      expect.stringMatching(/"seq".*order/),
    ]);
  });

  it('warns of a row of totals', async () => {
    expect((await read('spawnID,x,y\n1,2,3\nTotal,2,3')).warnings).toEqual([
      expect.stringMatching(/row of totals/),
    ]);
  });

  it('takes units in brackets, and spawn for spawnID', async () => {
    expect((await read('spawn,x,y,pause (ms)\n1,0,0,1500\n2,5,5,0')).routes).toMatchObject([
      ['1', [at(0, 0, { pause: 1.5 })]],
      ['2', [at(5, 5)]],
    ]);
  });

  it('keeps ids past 2^53 apart', async () => {
    const ids = ['9007199254740992', '9007199254740993'];
    const { routes } = await read(`spawnID,x,y\n${ids[0]},0,0\n${ids[1]},5,5`);
    expect(routes.map(([id]) => id)).toEqual(ids);
  });
});

it('keeps the digits of long ids in JSON and BigInts, and refuses those that were lost', () => {
  const json = '[{"spawnID":9007199254740992,"x":0,"y":0},{"spawnID":9007199254740993,"x":0,"y":0}]';
  const big = [2n ** 53n, 2n ** 53n + 1n].map((spawnID) => ({ spawnID, x: 0, y: 0 }));
  for (const routes of [readWaypoints(json), routesFromRows(big)])
    expect(routes.map(({ name }) => name)).toEqual(['9007199254740992', '9007199254740993']);
  expectError('INVALID_DATA', () => routesFromRows(JSON.parse(json)), /as text or a BigInt/);
  expectError('INVALID_DATA', () => readWaypoints('spawnID,x,y\n9.0072E+15,0,0'), /has been rounded/);
});

it('names a route without a spawn by its zone alone', async () => {
  const routes = await loadZone(worldWith([waypointMovement()]), () => [{ x: 0, y: 0 }], 'market');
  expect(routes.map(({ name }) => name)).toEqual(['market']);
});

it.each([
  [{ a: 'puase' }, /Did you mean "pause"/],
  [{ a: 'pause (h)' }, /s or ms/],
  [{ a: { as: 'x', scale: NaN } }, /scale/],
  [['x'], /must be an object/],
])('refuses the mapping %j', (columns, message) => {
  expectError('INVALID_VALUE', () => routesFromRows([{ x: 0, y: 0, a: 1 }], { columns }), message);
});

it("tells how PostgreSQL writes a placeholder, and passes on a driver's other errors", async () => {
  const load = (error) => loadZone(worldWith([waypointMovement()]), () => Promise.reject(error), 'town');
  const syntax = Object.assign(new Error('syntax error at end of input'), { code: '42601' });
  await expect(load(syntax)).rejects.toMatchObject({
    cause: syntax,
    message: expect.stringContaining('WHERE zone = $1'),
  });
  const other = new Error('connection lost');
  await expect(load(other)).rejects.toBe(other);
});
