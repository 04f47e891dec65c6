import { createWorld } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { activeStatesOf, defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import {
  defineTileMap,
  gridOf,
  hasRoom,
  lineOfSight,
  Platform,
  rayToTerrain,
  setTile,
  terrain,
  tileAt,
  TileMap,
} from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused, faultPaths } from '../../../test/support/errors';
import { run } from '../../../test/support/worlds';
import { stage } from './stage';

const tiles = { H: { kind: 'ladder' }, '🌊': { kind: 'water' } };
const quick = { integrity: false };

describe('a map', () => {
  it("reports its tiles, the game's own too, over several maps", () => {
    const { world, level } = stage(['.H#', '🌊 /'], { tiles, origin: { x: 100, y: -16 } });
    const at = (x, y, map) => tileAt(world, { x, y }, map);
    expect(at(116, -1)).toMatchObject({
      mapEntity: level,
      column: 1,
      row: 0,
      symbol: 'H',
      kind: 'ladder',
      shape: 'empty',
    });
    expect([at(100, 0).kind, at(147.9, 15.9).left, at(148, 0), at(99.9, 0)]).toEqual([
      'water',
      0,
      undefined,
      undefined,
    ]);
    const over = world.spawn(
      Position({ x: 100, y: -16 }),
      TileMap({ map: defineTileMap({ tileSize: 16, tileHeight: 40, rows: ['##'] }) }),
    );
    expect([at(100, -9).mapEntity, at(116, -1).mapEntity, at(116, -1, over).symbol]).toEqual([
      over,
      level,
      '#',
    ]);
  });

  it.each([
    [{ rows: ['#'] }, 'tileSize'],
    [{ tileSize: 0, rows: ['#'] }, 'tileSize'],
    [{ tileSize: 8, rows: [] }, 'rows'],
    [{ tileSize: 8, rows: '#' }, 'rows'],
    [{ tileSize: 8, rows: ['#', 5] }, 'rows[1]'],
    [{ tileSize: 8, rows: ['##', '#'] }, 'rows[1]'],
    [{ tileSize: 8, rows: ['##', '#?'] }, 'rows[1]'],
    [{ tileSize: 8, rows: ['#'], tiles: { ab: {} } }, 'tiles.ab'],
    [{ tileSize: 8, rows: ['#'], tiles: { a: { left: 0 } } }, 'tiles.a.shape'],
    [{ tileSize: 8, rows: ['#'], tiles: { a: { shape: 'oneWay', hangs: true } } }, 'tiles.a.hangs'],
    [{ tileSize: 8, rows: ['#'], tiles: { a: { shape: 'solid', left: 8 } } }, 'tiles.a.left'],
  ])('refuses %j', (data, path) => expect(faultPaths(() => defineTileMap(data))).toEqual([path]));

  it('holds 16 million tiles, and refuses more', () => {
    const square = (side) => defineTileMap({ tileSize: 1, rows: Array(side).fill('.'.repeat(side)) });
    expect(square(4096).cells).toHaveLength(2 ** 24);
    expectError('LIMIT_EXCEEDED', () => square(100_000), /16777216/);
  });
});

describe('setTile', () => {
  it("opens the floor of one entity's map, and rolls back", () => {
    const { world, level, walker, feetOf } = stage(['..', '##']);
    const twin = world.spawn(Position({ x: 100 }), TileMap(world.get(level, TileMap)));
    const [e, other] = [walker(8, 16, 0), walker(108, 16, 0)];
    const [saved, checksum, heard] = [world.snapshot(), world.checksum(), []];
    gridOf(world, level).watch((cell) => heard.push(cell));
    setTile(world, level, 0, 1, '.');
    const opened = world.snapshot();
    setTile(world, level, 0, 1, '#');
    expect(world.checksum()).toBe(checksum);
    for (const [bytes, falls] of [
      [opened, true],
      [saved, false],
    ]) {
      world.restore(bytes);
      run(world, 0.5);
      expect([feetOf(e).y > 16, feetOf(other).y]).toEqual([falls, 16]);
    }
    expect([heard, [...gridOf(world, twin).cells]]).toEqual([
      [2, 2, 2, 2],
      [...world.get(level, TileMap).map.cells],
    ]);
  });

  it('gives the same state in any order, and another map forgets it', () => {
    const [a, b] = [
      [0, 2, 1],
      [2, 1, 0, 2],
    ].map((order) => {
      const { world, level } = stage(['...']);
      for (const column of order) setTile(world, level, column, 0, '#-/'[column]);
      return { world, level };
    });
    expect(a.world.checksum()).toBe(b.world.checksum());
    a.world.set(a.level, TileMap, { map: defineTileMap({ tileSize: 16, rows: ['-'] }) });
    expect(tileAt(a.world, { x: 0, y: 0 }).symbol).toBe('-');
  });

  it.each([
    [[2, 0, '#'], /outside the map's 2 × 1/],
    [[0, -1, '#'], /outside/],
    [[0.5, 0, '#'], /column/],
    [[0, 0, 'X'], /no tile "X"/],
  ])('refuses %j', (args, message) => {
    const { world, level } = stage(['..']);
    expectRefused(world, 'INVALID_VALUE', () => setTile(world, level, ...args), message);
    expectError('DEAD_ENTITY', () => setTile(world, 0, 0, 0, '#'), /TileMap/);
  });
});

describe('a snapshot of a large map', () => {
  const large = () => stage(Array(1000).fill('.#'.repeat(500)));
  const fresh = () => stage(['.']).world;

  it('leaves the tiles out for a rollback, and has them in a saved game', () => {
    const { world, level } = large();
    setTile(world, level, 0, 0, '/');
    expect(world.snapshot(quick).length).toBeLessThan(2000);
    for (const [bytes, options] of [[world.snapshot().slice()], [world.snapshot(quick), quick]]) {
      const other = fresh();
      other.restore(bytes, options);
      expect([other.checksum(), tileAt(other, { x: 1, y: 1 }).symbol]).toEqual([world.checksum(), '/']);
    }
  });

  it('rolls back to a map that the world has let go of, and says what a copy needs', () => {
    const { world, level } = large();
    const [bytes, checksum, { map }] = [world.snapshot(quick), world.checksum(), world.get(level, TileMap)];
    world.destroy(level);
    world.unregister(map);
    expectRefused(
      world,
      'BAD_SNAPSHOT',
      () => world.restore(bytes.slice(), quick),
      /leaves out a large tile map/,
    );
    world.restore(bytes, quick);
    world.restore(bytes.slice(), quick);
    expect(world.checksum()).toBe(checksum);
  });
});

describe('a ray', () => {
  const { world, level } = stage(['......', '.#..-.', '#./...', '######']);
  const deck = world.spawn(Position({ x: 200, y: 8 }), Platform({ width: 20, height: 20 }));
  const ray = (x, y, toX, toY, options) => rayToTerrain(world, { x, y }, { x: toX, y: toY }, options);
  const near = (value) => expect.closeTo(value, 5);

  it('gives the place, the normal and the tile', () => {
    expect(ray(-1e7, 20, 1e7, 20)).toEqual({
      entity: level,
      x: 16,
      y: 20,
      normalX: -1,
      normalY: 0,
      column: 1,
      row: 1,
      kind: '',
      distance: 1e7 + 16,
      fraction: near(0.5 + 8e-7),
    });
    expect(ray(36, 0, 36, 99)).toMatchObject({
      x: near(36),
      y: near(44),
      normalX: near(-Math.SQRT1_2),
      column: 2,
      row: 2,
    });
    expect(ray(0, 8, 900, 8)).toMatchObject({ entity: deck, x: 190, column: -1 });
    expect(ray(0, 8, 900, 8, { except: deck })).toBeUndefined();
    expect(ray(20, 20, 90, 20)).toMatchObject({ x: 20, y: 20, distance: 0 });
  });

  it('passes one-way floors unless asked, and then only from below', () => {
    expect([
      ray(70, 0, 70, 99).y,
      ray(70, 0, 70, 99, { oneWay: true }).y,
      ray(70, 40, 70, 0, { oneWay: true }),
    ]).toEqual([48, 16, undefined]);
  });

  it('passes no seam or corner, and can begin or end on a surface', () => {
    const sees = (x, y, toX, toY) => lineOfSight(world, { x, y }, { x: toX, y: toY });
    expect([
      sees(8, 24, 24, 40),
      sees(64, 40, 64, 99),
      sees(70, 48, 90, 20),
      sees(90, 20, 70, 48),
      sees(5, 5, 5, 5),
    ]).toEqual([false, false, true, true, true]);
  });

  it('is refused without its ends', () =>
    void expectError('INVALID_VALUE', () => lineOfSight(createWorld().use(terrain()), { x: 0 }), /from.y/));
});

it.each([
  ['atWall', 2, 58],
  [{ not: 'groundAhead' }, -1, 6],
  [{ type: 'inTile', params: { kind: 'ladder' } }, 1, 48],
])('the guard %j comes true where it should', (guard, sign, x) => {
  const { world, walker, feetOf } = stage(['...H#', '...H#', '#####'], { tiles, plugins: [stateMachines()] });
  const machine = defineMachine(
    { initial: 'on', states: { on: { always: { target: 'there', guard } }, there: {} } },
    { plugins: world.plugins },
  );
  const e = walker(24, 32, sign * 30);
  world.add(e, StateMachine({ machine }));
  do world.step(1 / 60);
  while (activeStatesOf(world, e)[0] === 'on' && world.time < 2);
  expect(Math.abs(feetOf(e).x - x)).toBeLessThanOrEqual(1);
});

it('names the kind of the tile that is hit', () => {
  const { world, box, impacts } = stage(['...', '.B.'], { tiles: { B: { shape: 'solid', kind: 'brick' } } });
  box(24, 0, {}, Velocity({ dy: 600 }));
  world.step(0.1);
  expect(impacts).toMatchObject([{ column: 1, row: 1, kind: 'brick' }]);
});

it('has room for a crate where it stands, if that is passed over', () => {
  const { world } = stage(['....', '####']);
  const [at, size] = [
    { x: 20, y: 10 },
    { width: 8, height: 8 },
  ];
  const crate = world.spawn(Position(at), Platform(size));
  expect([hasRoom(world, at, size), hasRoom(world, at, size, { except: crate })]).toEqual([false, true]);
  expect(hasRoom(world, { x: 20, y: 14 }, size, { except: crate })).toBe(false);
});

it('tells a listener of changed tiles until it stops', () => {
  const { world, level } = stage(['....']);
  const cells = [];
  const stop = gridOf(world, level).watch((cell) => cells.push(cell));
  setTile(world, level, 2, 0, '#');
  stop();
  setTile(world, level, 3, 0, '#');
  expect([cells, tileAt(world, { x: 56, y: 8 }, 0).symbol]).toEqual([[2], '#']);
});
