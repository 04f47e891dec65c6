import type { Random } from '@kinema/ecs-core';

/**
 * A generator whose whole state is one `u32`, so that each entity can keep its own in a column. What an entity draws
 * then does not depend on the order in which entities draw, and so not on the tick rate. It checks no arguments.
 */
export class Dice implements Random {
  /** Set it before drawing, and store it afterwards. */
  seed = 0;

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.seed = (this.seed + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(this.seed ^ (this.seed >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 0x100000000;
  }

  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** A whole number from `min` to `max`, both included. */
  integer(min: number, max: number): number {
    return Math.floor(this.range(min, max + 1));
  }
}

/** Draws a seed for `Dice`. */
export const seedFrom = (random: Random): number => random.integer(0, 0xffffffff);
