// Walkers in pens, each of which has two hills between its walls. A map is as many pens as fit.
import { mover, type Trial } from '../../work';

export const TILE = 16;
export const [WIDTH, HEIGHT, GRAVITY] = [12, 20, 1200];

const PEN = [
  '#..............................#',
  '#..............................#',
  '#..............................#',
  '#..............................#',
  '#..................../##\\......#',
  '#......./##\\......../####\\.....#',
  '################################',
  '################################',
];
const [PEN_WIDTH, PEN_HEIGHT] = [PEN[0].length * TILE, PEN.length * TILE];

/** The rows of a map of about so many tiles to a side. */
export const rowsOf = (side: number): string[] =>
  Array.from({ length: side - (side % PEN.length) }, (_, row) =>
    PEN[row % PEN.length].repeat(Math.floor(side / PEN[0].length)),
  );

/** The y of the ground under a point, from the top of its pen. */
function groundAt(x: number): number {
  const [column, along] = [Math.floor((x % PEN_WIDTH) / TILE), x % TILE];
  const row = PEN.findIndex((tiles) => tiles[column] !== '.');
  return row * TILE + (PEN[row][column] === '/' ? TILE - along : PEN[row][column] === '\\' ? along : 0);
}

const restingY = (x: number): number =>
  Math.min(groundAt(x - WIDTH / 2 + 0.01), groundAt(x + WIDTH / 2 - 0.01)) - HEIGHT / 2;

/** They are spread over the whole map, stand on the ground, and walk at 40 to 100 px/s. */
export function walkers(count: number, side: number): { x: number; y: number; dx: number }[] {
  const [across, down] = [Math.floor(side / PEN[0].length), Math.floor(side / PEN.length)];
  return Array.from({ length: count }, (_, i) => {
    const pen = (i * 7919) % (across * down);
    const x = 24 + (mover(i).phase / (2 * Math.PI)) * (PEN_WIDTH - 48);
    return {
      x: (pen % across) * PEN_WIDTH + x,
      y: Math.floor(pen / across) * PEN_HEIGHT + restingY(x),
      dx: (i % 2 ? 1 : -1) * (40 + (i % 61)),
    };
  });
}

/** Controllers differ in their pace on a slope. So they agree if each walker is as high above the ground. */
export const onGround = (step: () => void, placeOf: (index: number) => { x: number; y: number }): Trial => ({
  step,
  positionOf: (index) => ({ x: 0, y: restingY(placeOf(index).x) - (placeOf(index).y % PEN_HEIGHT) }),
});
