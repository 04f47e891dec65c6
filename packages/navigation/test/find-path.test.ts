import { readdirSync, readFileSync } from 'node:fs';
import { createWorld } from '@kinema/ecs-core';
import { Dice } from '@kinema/movement-core';
import { findPath } from '@kinema/navigation';
import { defineTileMap, gridOf, setTile, terrain, TileMap } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { findShared } from '../../../test/support/shared';
import { gap } from '../../../test/support/worlds';
import { centre, clearanceOf, drawn, lengthOf } from './stage';

const mapOf = (rows, more = {}) => defineTileMap({ tileSize: 16, rows, ...more });
const folder = findShared('samples/grids');

describe.skipIf(!folder)("Moving AI's problems", () => {
  it.each(folder ? readdirSync(folder).filter((name) => name.endsWith('.map')) : [])(
    '%s has every published length',
    (name) => {
      const lines = (file) => readFileSync(`${folder}/${file}`, 'utf8').trim().split(/\r?\n/);
      const map = defineTileMap({
        tileSize: 1,
        rows: lines(name)
          .slice(4)
          .map((row) => row.replace(/[^.]/g, '#')),
      });
      for (const line of lines(`${name}.scen`).slice(1)) {
        const [x, y, toX, toY, length] = line.split('\t').slice(4).map(Number);
        const ends = [
          { x: x + 0.5, y: y + 0.5 },
          { x: toX + 0.5, y: toY + 0.5 },
        ];
        expect(Math.abs(lengthOf(findPath(map, ...ends, { smooth: false })) - length), line).toBeLessThan(
          1e-5 * length + 1e-4,
        );
        expect(lengthOf(findPath(map, ...ends))).toBeLessThan(length * 1.00001 + 1e-4);
      }
    },
  );
});

/** The least cost from a tile to each, by relaxing until nothing changes. */
function costsFrom(rows, start, height) {
  const price = (column, row) => ({ '.': 1, m: 3 })[rows[row]?.[column]];
  const least = rows.map((row) => [...row].map(() => Infinity));
  least[start[1]][start[0]] = 0;
  for (const queue = [start]; queue.length > 0;) {
    const [column, row] = queue.shift();
    for (let k = 0; k < 9; k++) {
      const [c, r] = [column + (k % 3) - 1, row + Math.floor(k / 3) - 1];
      if (!price(c, r) || !price(c, row) || !price(column, r)) continue;
      const cost =
        least[row][column] +
        (Math.hypot((c - column) * 16, (r - row) * height) * (price(c, r) + price(column, row))) / 2;
      if (cost < least[r][c] - 1e-9) [least[r][c]] = [cost, queue.push([c, r])];
    }
  }
  return { least, price };
}

function scattered(dice, symbols, share) {
  const tile = () => (dice.next() < share ? symbols[dice.integer(0, symbols.length - 1)] : '.');
  return Array.from({ length: 14 }, () => Array.from({ length: 18 }, tile).join(''));
}

it.each([
  ['#', 16],
  ['#', 10],
  ['#m', 16],
])('is the cheapest among %s on tiles %i high, as they change and roll back', (symbols, height) => {
  const dice = new Dice();
  let rows = scattered(dice, symbols, 0.3);
  const world = createWorld().use(terrain());
  const level = world.spawn(TileMap({ map: mapOf(rows, { tileHeight: height, tiles: { m: { cost: 3 } } }) }));
  const saved = [world.snapshot(), rows];
  const at = (column, row) => ({ x: column * 16 + 8, y: (row + 0.5) * height });
  const pick = () => [dice.integer(0, 17), dice.integer(0, 13)];
  const outcomes = new Set();
  for (let round = 1; round <= 500; round++) {
    const [[column, row], symbol] = [pick(), dice.next() < 0.35 ? symbols.at(-(round % 2)) : '.'];
    setTile(world, level, column, row, symbol);
    rows = rows.with(row, rows[row].slice(0, column) + symbol + rows[row].slice(column + 1));
    if (round % 170 === 0) [rows] = [saved[1], world.restore(saved[0])];
    const [from, to] = [pick(), pick()];
    const { least, price } = costsFrom(rows, from, height);
    const path = findPath(gridOf(world, level), at(...from), at(...to), { smooth: false });
    const priceAt = ({ x, y }) => price(Math.floor(x / 16), Math.floor(y / height));
    const cost = path
      ?.slice(1)
      .reduce((sum, point, k) => sum + (gap(point, path[k]) * (priceAt(point) + priceAt(path[k]))) / 2, 0);
    expect(cost ?? Infinity).toBeCloseTo(price(...from) ? least[to[1]][to[0]] : Infinity, 6);
    outcomes.add(!path);
  }
  expect(outcomes.size).toBe(2);
});

it.each([0, 5, 8, 12, 20])('keeps a body of radius %i clear of every wall', (radius) => {
  const dice = new Dice();
  let found = 0;
  for (let round = 0; round < 300; round++) {
    const rows = scattered(dice, '#', radius > 8 ? 0.04 : 0.25);
    const [from, to] = [0, 1].map(() => ({ x: dice.range(0, 288), y: dice.range(0, 224) }));
    if ([from, to].some((end) => clearanceOf(rows, [end, end]) <= radius)) continue;
    const [smooth, stepped] = [true, false].map((smooth) =>
      findPath(mapOf(rows), from, to, { radius, smooth }),
    );
    expect(!smooth).toBe(!stepped);
    if (!smooth) continue;
    found++;
    for (const path of [smooth, stepped]) {
      expect([path[0], path.at(-1)]).toEqual([from, to]);
      expect(clearanceOf(rows, path)).toBeGreaterThan(Math.max(radius - 0.02, 0));
    }
    expect(lengthOf(smooth)).toBeLessThanOrEqual(lengthOf(stepped) + 1e-9);
  }
  expect(found).toBeGreaterThan(10);
});

it('takes a body through a gap that it just fits', () => {
  const map = mapOf(drawn`....... ....... ....... ##..### ....... ....... .......`);
  const ways = [15, 16, 16.1].map((radius) => findPath(map, { x: 88, y: 24 }, { x: 88, y: 88 }, { radius }));
  expect(ways.map(Boolean)).toEqual([true, true, false]);
});

it('smooths round mud, not through it', () => {
  const rows = drawn`....... .mmmmm. .mmmmm. .mmmmm. .......`;
  const path = findPath(mapOf(rows, { tiles: { m: { cost: 9 } } }), centre(0, 2), centre(6, 2));
  expect(path.length).toBeLessThan(7);
  expect(
    clearanceOf(
      rows.map((row) => row.replaceAll('m', '#')),
      path,
    ),
  ).toBeCloseTo(0, 0);
});

it('has no way between two corners, into a wall or off the map, but can end at the nearest point', () => {
  const map = mapOf(drawn`..#. .#.. #...`);
  for (const to of [centre(3, 1), centre(1, 1), centre(-1, 0)])
    expect(findPath(map, centre(0, 0), to)).toBeUndefined();
  expect(findPath(map, centre(0, 0), centre(3, 0), { nearest: true, radius: 2 })).toEqual([
    centre(0, 0),
    { x: 30, y: 8 },
  ]);
});

it('names a wrong argument', () => {
  expect(() => findPath(7, centre(0, 0), centre(0, 0))).toThrow(/gridOf/);
  expect(() => findPath(mapOf(['.']), centre(0, 0), { x: NaN, y: 0 })).toThrow(/to\.x/);
  expect(() => findPath(mapOf(['.']), centre(0, 0), centre(0, 0), { smoth: true })).toThrow(/smooth/);
});
