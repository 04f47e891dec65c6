import { describeValue, fail } from './errors';
import { Hash } from './hash';

/** A seeded stream of random numbers, the same on every engine. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number;
  /** A whole number from `min` to `max`, both included. */
  integer(min: number, max: number): number;
}

const refuse = (rule: string, min: unknown, max: unknown): never =>
  fail('INVALID_VALUE', `${rule} (got ${describeValue(min)} and ${describeValue(max)}).`);

/** The SFC32 generator: 128 bits of state, of which a counter guarantees a period of at least 2³². */
export class Stream implements Random {
  readonly state = new Int32Array(4);
  /** A stream that was never drawn from is no part of the state, so asking for one changes no checksum. */
  used = false;

  constructor(
    seed: number,
    readonly name: string,
  ) {
    this.reseed(seed);
  }

  reseed(seed: number): void {
    const hash = new Hash().text(String(seed)).text(this.name);
    this.state.set([...hash.finish(), ...hash.finish()]);
    this.used = false;
  }

  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    this.used = true;
    return (result >>> 0) / 0x100000000;
  }

  range(min: number, max: number): number {
    if (!Number.isFinite(min) || !Number.isFinite(max)) refuse('range takes two finite numbers', min, max);
    return min + (max - min) * this.next();
  }

  integer(min: number, max: number): number {
    if (!Number.isInteger(min) || !Number.isInteger(max) || max < min)
      refuse('integer takes two whole numbers, the lesser first', min, max);
    return min + Math.floor((max - min + 1) * this.next());
  }
}

/** A generator outside any world, such as for laying out a level. Simulation code uses `world.random`. */
export const createRandom = (seed: number): Random => new Stream(seed, '');
