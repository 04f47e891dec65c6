import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import mysql from 'mysql2/promise';
import initSqlJs from 'sql.js';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { findProgram } from '../../../test/support/programs';
import { findShared } from '../../../test/support/shared';
import { expectAt, record, worldWith } from '../../../test/support/worlds';
import { loadZone, Patrol, waypointMovement, WaypointReached } from '../src';

const table = `CREATE TABLE path_points (
  id int(11) NOT NULL auto_increment, spawnID int(11) NOT NULL default '0', zone varchar(16) NOT NULL default '',
  x float NOT NULL default '0', y float NOT NULL default '0', z float NOT NULL default '0',
  step int NOT NULL default '0', primary key (id))`;
const insert = 'INSERT INTO path_points (spawnID, zone, x, y, z, step) VALUES (?, ?, ?, ?, ?, ?)';
const awkward = "a' OR '1'='1";
const rows = [
  [1, 'town', 30, 40, 0, 9],
  [1, 'town', 0, 0, 0, 2],
  [2, 'town', 1.5, 2.25, 3, 0],
  [1, awkward, 7, 7, 7, 1],
];
const samples = findShared('samples/waypoints/path_points.csv');

function againstDatabase(query) {
  it('loads a zone and walks it, with the name as a bound parameter', async () => {
    for (const row of rows) await query(insert, row);
    const world = worldWith([waypointMovement()]);
    const routes = await loadZone(world, query, 'town');
    expect(routes.map(({ name, points }) => [name, points.map(({ x, y, z }) => [x, y, z])])).toEqual([
      [
        'town/1',
        [
          [0, 0, 0],
          [30, 40, 0],
        ],
      ],
      ['town/2', [[1.5, 2.25, 3]]],
    ]);
    expect((await loadZone(world, query, awkward)).map(({ name }) => name)).toEqual([`${awkward}/1`]);
    expect(await loadZone(world, query, 'nowhere')).toEqual([]);
    const e = world.spawn(Patrol({ route: world.asset('town/1'), speed: 10 }));
    world.step(7.5);
    expectAt(world, e, 15, 20);
  });

  it.skipIf(!samples)(
    'walks one lap of each of the 44 real routes in the time that its length takes',
    async () => {
      const real = readFileSync(samples, 'utf8')
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(',').slice(1));
      for (const row of real) await query(insert, row);
      const world = worldWith([waypointMovement()]);
      const routes = (
        await Promise.all(
          [...new Set(real.map(([, zone]) => zone))].map((zone) => loadZone(world, query, zone)),
        )
      ).flat();
      expect([routes.length, routes.flatMap(({ points }) => points).length]).toEqual([44, 313]);
      const reached = record(world, WaypointReached);
      for (const route of routes) {
        const points = real
          .filter(([spawnID]) => spawnID === route.spawnId)
          .sort((a, b) => a[5] - b[5])
          .map((row) => row.slice(2, 5).map(Number));
        const length = [[0, 0, 0], ...points].reduce(
          (sum, from, i) => sum + Math.hypot(...from.map((value, k) => value - points[i % points.length][k])),
          0,
        );
        const e = world.spawn(Patrol({ route, speed: 2 }));
        world.step(length / 2);
        expectAt(world, e, points[0][0], points[0][1]);
        world.destroy(e);
        expect(reached.splice(0).length).toBeGreaterThanOrEqual(points.length);
      }
    },
  );
}

describe('SQLite', () => {
  let database;
  beforeAll(async () => {
    database = new (await initSqlJs()).Database();
    database.run(table.replace('int(11) NOT NULL auto_increment', 'integer'));
  });
  againstDatabase((sql, parameters) => database.exec(sql, parameters));
});

const mariadbd = findProgram('mariadbd');

describe.skipIf(!mariadbd)('MariaDB', () => {
  let folder, server, connection, url;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'kinema-db-'));
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    probe.close();
    const common = ['--no-defaults', `--datadir=${folder}/data`, `--user=${userInfo().username}`];
    execFileSync('mariadb-install-db', [...common, '--auth-root-authentication-method=normal'], {
      stdio: 'ignore',
    });
    server = spawn(
      mariadbd,
      [...common, '--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`],
      { stdio: 'ignore' },
    );
    url = `mysql://root@127.0.0.1:${port}/test`;
    connection = await vi.waitFor(() => mysql.createConnection(url), { timeout: 60_000, interval: 250 });
    await connection.query(table);
  });
  afterAll(async () => {
    await connection?.end();
    if (server?.kill()) await once(server, 'exit');
    rmSync(folder, { recursive: true });
  });
  againstDatabase((sql, parameters) => connection.execute(sql, parameters));

  it("loads the example's routes.sql", async () => {
    const other = await mysql.createConnection({ uri: url, multipleStatements: true });
    const sql = readFileSync('examples/zone-server/routes.sql', 'utf8');
    await other.query(`CREATE DATABASE example; USE example; ${sql}`);
    const routes = await loadZone(worldWith([waypointMovement()]), other.execute.bind(other), 'harbour');
    await other.end();
    expect(routes.map(({ name }) => name)).toEqual(['harbour/1', 'harbour/2']);
  });

  it('serves the example zone server', () => {
    const output = execFileSync(
      process.execPath,
      ['examples/zone-server/server.js', '--url', url, '--zone', 'town', '--seconds', '4', '--fast'],
      { encoding: 'utf8' },
    );
    expect(output).toContain('2 routes');
    expect(output).toMatch(/town\/1 reached step 9/);
  });
});

it('runs the example zone server on SQLite', () => {
  const output = execFileSync(
    process.execPath,
    ['examples/zone-server/server.js', '--seconds', '4', '--fast'],
    { encoding: 'utf8' },
  );
  expect(output).toMatch(/harbour\/1 reached step 20/);
});
