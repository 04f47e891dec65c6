import { defineTileMap, setTile } from '@kinema/terrain';

export const TILE = 32;

// Each character is a block of 3 × 3 tiles, which keeps the plan short and every gap wide enough for a crowd.
const plan = [
  '##############################',
  '#........#.........#.........#',
  '#..##....#..#...#..#...###...#',
  '#..#........#...#............#',
  '#.......................#....#',
  '#.....#...####D#####....#....#',
  '###...#...#........#.......###',
  '#.....#...#..#.....#..##.....#',
  '#.........#...........#......#',
  '#..###..........#..#.........#',
  '#.........#........#.....#...#',
  '#.....#...#####.####.....#...#',
  '#.....#......................#',
  '#..#..###...#.....#...####...#',
  '#..#........#.....#..........#',
  '#...........#................#',
  '##############################',
];
const rows = plan.flatMap((row) => Array(3).fill(row.replace(/./g, '$&$&$&')));

export const map = defineTileMap({
  name: 'zone',
  tileSize: TILE,
  rows,
  tiles: { D: { shape: 'solid', kind: 'door' } },
});

/** The middle of a block of the plan, in pixels. @param {number} column @param {number} row */
export const block = (column, row) => ({ x: (column + 0.5) * 3 * TILE, y: (row + 0.5) * 3 * TILE });

/** The tiles that hold a character. @param {string} symbol */
export const tilesOf = (symbol) =>
  rows.flatMap((line, row) =>
    [...line].flatMap((other, column) => (other === symbol ? [{ column, row }] : [])),
  );

const doorTiles = tilesOf('D');

/** @param {import('@kinema/ecs-core').World} world @param {number} mapEntity @param {boolean} open */
export function setDoor(world, mapEntity, open) {
  for (const { column, row } of doorTiles) setTile(world, mapEntity, column, row, open ? '.' : 'D');
}
