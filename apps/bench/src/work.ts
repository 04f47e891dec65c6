// The work that every contestant does, as plain numbers.

export const DT = 1 / 60;

/** One contestant, set up and ready. */
export interface Trial {
  step(): void;
  /** Where the entity that was made `index`th is now. A yardstick that has no entities leaves it out. */
  positionOf?(index: number): { x: number; y: number };
}

/** A contestant's set-up for each kind of work that it takes part in. */
export type Contestant = Record<string, (count: number) => Trial>;

/** A repeatable number from 0 to 1 for each entity and purpose. */
export function noise(index: number, purpose: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(purpose + 1, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) / 2 ** 24;
}

export type Mover = Record<
  'x' | 'y' | 'dx' | 'dy' | 'frequency' | 'amplitude' | 'phase' | 'angle' | 'duration',
  number
>;

export function mover(index: number): Mover {
  const [angle, speed] = [noise(index, 0) * 6 - 3, 10 + noise(index, 1) * 30];
  return {
    x: noise(index, 2) * 800,
    y: noise(index, 3) * 600,
    dx: speed * Math.cos(angle),
    dy: speed * Math.sin(angle),
    frequency: 1 + noise(index, 4) * 5,
    amplitude: 10 + noise(index, 5) * 50,
    phase: noise(index, 6) * 6,
    angle,
    duration: 4 + noise(index, 7) * 6,
  };
}

export const movers = (count: number): Mover[] => Array.from({ length: count }, (_, index) => mover(index));

type Point = { x: number; y: number };

/** The curves that path followers share, in turn. */
export const curves = Array.from({ length: 16 }, (_, i): [Point, Point, Point, Point] => [
  { x: 0, y: noise(i, 8) * 600 },
  { x: 200 + noise(i, 9) * 200, y: noise(i, 10) * 600 },
  { x: 400 + noise(i, 11) * 200, y: noise(i, 12) * 600 },
  { x: 800, y: noise(i, 13) * 600 },
]);

/** The round that scripted entities fly for ever, from its last corner. Each waits `pause` seconds at each corner. */
export const round = {
  corners: [
    { x: 600, y: 100 },
    { x: 700, y: 400 },
    { x: 200, y: 500 },
    { x: 100, y: 100 },
  ],
  pause: 0.5,
  /** Sixteen variants, so that the entities do not all turn on the same tick. */
  speedOf: (index: number): number => 200 + (index % 16) * 13,
};

/** The rate of each entity's clock in a worn world: a twentieth are frozen, and as many run at half speed. */
export const rateOf = (index: number): number => (noise(index, 14) >= 0.1 ? 1 : index % 2 ? 0 : 0.5);

/** The indexes that are replaced in turn to wear a world: three times as many as there are, in no order. */
export const wearing = (count: number): number[] =>
  Array.from({ length: 3 * count }, (_, i) => Math.floor(noise(i, 15) * count));

/** Calls `replace` for the 2% of the entities whose turn it is in a step. They lie all over the storage. */
export function churner(count: number, replace: (index: number, data: Mover) => void): () => void {
  const bullets = movers(1024);
  let turn = 0;
  return () => {
    for (let i = 0; i < count / 50; i++) {
      turn = (turn + 7919) % count;
      replace(turn, bullets[turn & 1023]);
    }
  };
}

/** What each entity of the mixed scene does. The kinds are interleaved, as they come in a game. */
export function kindOf(index: number): 'linear' | 'sine' | 'path' | 'script' {
  const draw = noise(index, 16);
  return draw < 0.7 ? 'linear' : draw < 0.9 ? 'sine' : draw < 0.99 ? 'path' : 'script';
}
