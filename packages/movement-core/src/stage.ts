/** The stages of a tick, in order. They are numbers, so `Stage.base - 1` is a place between two of them. */
export const Stage = {
  /** Decides velocities: state machines, envelopes, homing. */
  control: 100,
  /** Linear movement, acceleration, drag and polar motion. */
  base: 200,
  /** `SineWave`. */
  modify: 300,
  /** Drivers, which override the two stages before: patrols, scripts, paths. */
  drive: 400,
  /** Offsets such as `Wave`; then parents and facing. After it, `Position` is the world position again. */
  offset: 500,
  /** Empty: the game's own collision code goes here. */
  resolve: 600,
  /** Queued shots, lifetimes, bounds and thawing. */
  settle: 700,
} as const;

/** Seconds that count as none. It absorbs the rounding in a sum of steps, so that a timer ends on the right tick. */
export const TIME_EPSILON = 1e-9;

/** The option that ties a component to `movementCore()`. */
export const core = { plugin: 'kinema/movement-core' };
