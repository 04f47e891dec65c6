/** The machine of the events race: a concurrent pair of regions, one of them nested. XState reads it as it is. */
export const chart = {
  type: 'parallel',
  states: {
    motion: {
      initial: 'ground',
      states: {
        ground: {
          initial: 'standing',
          on: { JUMP: 'air' },
          states: { standing: { on: { MOVE: 'walking' } }, walking: { on: { MOVE: 'standing' } } },
        },
        air: { on: { LAND: 'ground' } },
      },
    },
    power: { initial: 'small', states: { small: { on: { GROW: 'big' } }, big: { on: { HIT: 'small' } } } },
  },
} as const;

/** In this order, every event takes a transition. */
const events = ['MOVE', 'GROW', 'JUMP', 'HIT', 'LAND'];

export const eventFor = (index: number, step: number): string => events[(index + step) % events.length];

/** The active states as two numbers, so that contestants can be compared as if by position. */
export const codeOf = (isIn: (path: string) => boolean): { x: number; y: number } => ({
  x: ['motion.ground.standing', 'motion.ground.walking', 'motion.air'].findIndex(isIn),
  y: Number(isIn('power.big')),
});
