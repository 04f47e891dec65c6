// A script glides while all that it runs is one eased move or one `accelerate`, with at most a `wait` beside that. A
// kernel then gives it its turns from cached fields, and its records learn how much time has passed only when asked.
import { cached, f64, i32, type Columns } from '@kinema/ecs-core';

/** Where a move's state has its correcting velocity. Its way comes first. */
export const FIX_X = 5;
export const FIX_Y = 6;

/** The value of `glide` for an `accelerate`. For a move it is the index of the easing, and 0 means that it does not glide. */
export const ACCELERATING = 31;

export const glideFields = {
  glide: cached(i32()),
  /** Where the command's record starts, and the first two numbers in that. */
  glideAt: cached(i32()),
  elapsed: cached(f64()),
  duration: cached(f64()),
  /** A move's way and its correcting velocity, or the acceleration and nothing. */
  wayX: cached(f64()),
  wayY: cached(f64()),
  fixX: cached(f64()),
  fixY: cached(f64()),
  /** The same for the `wait`. Without one, `waitAt` is 0 and `waitFor` infinite. */
  waitAt: cached(i32()),
  waited: cached(f64()),
  waitFor: cached(f64(Infinity)),
};

type Gliding = Columns<typeof glideFields> & { frames: number[][] };

/** What the commands that ran last in a turn were. */
export class Glide {
  /** A value for `glide`, or -1 once they are known not to allow one. */
  kind = 0;
  at = 0;
  waitAt = 0;

  clear(): void {
    this.kind = this.waitAt = 0;
  }

  /** `kind` is 0 for a command that moves the entity in any other way. */
  noteMover(kind: number, at: number): void {
    this.kind = this.kind === 0 && kind > 0 ? kind : -1;
    this.at = at;
  }

  noteWait(at: number): void {
    if (this.waitAt > 0) this.kind = -1;
    this.waitAt = at;
  }

  /** Hands a row to the kernel, if those commands allow it. */
  begin(own: Gliding, row: number): void {
    const { kind, at, waitAt } = this;
    if (kind <= 0) return;
    const state = own.frames[row];
    own.glide[row] = kind;
    own.glideAt[row] = at;
    own.elapsed[row] = state[at];
    own.duration[row] = state[at + 1];
    own.wayX[row] = state[at + 2];
    own.wayY[row] = state[at + 3];
    own.fixX[row] = kind === ACCELERATING ? 0 : state[at + 2 + FIX_X];
    own.fixY[row] = kind === ACCELERATING ? 0 : state[at + 2 + FIX_Y];
    own.waitAt[row] = waitAt;
    own.waited[row] = waitAt > 0 ? state[waitAt] : 0;
    own.waitFor[row] = waitAt > 0 ? state[waitAt + 1] : Infinity;
  }
}

/** Tells a row's records of the time that it has glided. */
export function writeBack(own: Gliding, row: number): void {
  if (own.glide[row] === 0) return;
  own.frames[row][own.glideAt[row]] = own.elapsed[row];
  if (own.waitAt[row] > 0) own.frames[row][own.waitAt[row]] = own.waited[row];
}

export function endGlide(own: Gliding, row: number): void {
  writeBack(own, row);
  own.glide[row] = 0;
}
