// The search knows shapes only by the discs that cover them.
import type { Way } from '../shapes/way';
import type { GridKernel } from './grid-kernel';
import { Room } from './room';

/** Some discs of about one size. */
export interface Discs {
  /** At most how many. */
  readonly count: number;
  /** No radius is larger. */
  readonly largest: number;
  /** Whether each is its entity's very shape. */
  readonly areExact: boolean;
  /** Writes those from one index up to another after the `count` in a list, and returns its new count. */
  write(kernel: GridKernel, from: number, to: number, list: Float32Array, count: number): number;
}

export const SIZE_CLASSES = 14;

/** Discs whose radii are within a factor of eight share a grid. The usual bullets, of 1.5 to 12 px, are one class. */
export function sizeClassOf(radius: number): number {
  let number = 0;
  for (let most = 1.5 / 64; radius > most && number < SIZE_CLASSES - 1; most *= 8) number++;
  return number;
}

export class DiscList implements Discs {
  count = 0;
  largest = 0.5;
  readonly areExact = false;
  readonly room = new Room();

  constructor() {
    this.clear();
  }

  clear(): void {
    this.count = this.largest = 0;
  }

  /** The radius grows by what rounding to 32 bits may take. */
  add(disc: { x: number; y: number; radius: number }, slot: number): void {
    const at = 4 * this.count++;
    let list = this.room.floats;
    if (at + 4 > list.length) {
      this.room.reserve(at + 4);
      list = this.room.floats;
    }
    list[at] = disc.x;
    list[at + 1] = disc.y;
    list[at + 2] = disc.radius + (Math.abs(disc.x) + Math.abs(disc.y) + disc.radius) * 2e-7;
    list[at + 3] = slot;
    if (list[at + 2] > this.largest) this.largest = list[at + 2];
  }

  write(_kernel: GridKernel, from: number, to: number, list: Float32Array, count: number): number {
    list.set(this.room.floats.subarray(4 * from, 4 * to), 4 * count);
    return count + to - from;
  }
}

class Disc {
  x = 0.5;
  y = 0.5;
  radius = 0.5;
  moment = 0.5;
}

// Working space, filled before each use.
const disc = new Disc();

/** Pixels. A shape or a way is not cut into pieces that are shorter. */
const SHORTEST_PIECE = 48;
const MOST_PIECES = 16;

/** Covers all that a shape passes over with discs: several along a long shape, at each of several moments of a long way. */
export function cover(way: Way, slot: number, lists: DiscList | DiscList[]): void {
  const { halfX, halfY, radius } = way.end;
  const long = Math.max(halfX, halfY);
  const short = Math.min(halfX, halfY);
  const piece = Math.max(4 * (short + radius), SHORTEST_PIECE);
  const travel = Math.sqrt(way.byX * way.byX + way.byY * way.byY) + way.swing;
  const pieces = Math.min(Math.ceil((2 * long) / piece) || 1, MOST_PIECES);
  const moments = Math.min(Math.ceil(travel / piece) || 1, MOST_PIECES);
  const half = long / pieces;
  disc.radius = Math.sqrt(half * half + short * short) + radius + travel / (2 * moments);
  const list = Array.isArray(lists) ? (lists[sizeClassOf(disc.radius)] ??= new DiscList()) : lists;
  const { now } = way;
  for (let m = 0; m < moments; m++) {
    disc.moment = (m + 0.5) / moments;
    way.pose(disc);
    for (let p = 0; p < pieces; p++) {
      const along = (2 * p + 1) * half - long;
      disc.x = now.x + along * (halfX >= halfY ? now.cos : -now.sin);
      disc.y = now.y + along * (halfX >= halfY ? now.sin : now.cos);
      list.add(disc, slot);
    }
  }
}
