import { BOX, CIRCLE } from '../collider';

/**
 * Every shape is a rectangle, its core, with a margin of `radius` round it. A circle's core is a point, and a capsule's a line.
 * The fields begin as fractions, so that the engine keeps them as doubles.
 */
export class Shape {
  x = 0.5;
  y = 0.5;
  cos = 0.5;
  sin = 0.5;
  /** Half the core's sides. */
  halfX = 0.5;
  halfY = 0.5;
  radius = 0.5;

  /** Call it when `radius`, `halfX` and `halfY` hold a collider's radius and half its width and height. */
  become(shape: number): void {
    if (shape === CIRCLE) this.halfX = this.halfY = 0;
    else if (shape === BOX) this.radius = 0;
    else {
      const { halfX, halfY } = this;
      this.radius ||= Math.min(halfX, halfY);
      this.halfX = halfX >= halfY ? Math.max(halfX - this.radius, 0) : 0;
      this.halfY = halfX >= halfY ? 0 : Math.max(halfY - this.radius, 0);
    }
  }

  get isRound(): boolean {
    return this.halfX === 0 && this.halfY === 0;
  }

  /** From its centre to a corner of its core. */
  get coreReach(): number {
    return Math.sqrt(this.halfX * this.halfX + this.halfY * this.halfY);
  }

  copy(from: Shape): void {
    this.x = from.x;
    this.y = from.y;
    this.cos = from.cos;
    this.sin = from.sin;
    this.halfX = from.halfX;
    this.halfY = from.halfY;
    this.radius = from.radius;
  }
}
