import type { Point } from '@kinema/movement-core';
import type { Motion } from './records';
import { JUMP, STILL } from './schema';

/** A motion that came at the server's `time`. Until `since`, the one before it was known to hold. */
interface Entry extends Motion {
  time: number;
  since: number;
}

export function reckon({ bits, x, y, dx, dy, time }: Entry, at: number, out: Point): Point {
  const seconds = bits & STILL ? 0 : at - time;
  out.x = x + dx * seconds;
  out.y = y + dy * seconds;
  return out;
}

/** The motions that have lately come of one entity. */
export class History {
  private readonly entries: Entry[] = [];

  get latest(): Entry | undefined {
    return this.entries[this.entries.length - 1];
  }

  /** `oldest` is the earliest time that may still be drawn. */
  add(motion: Motion, time: number, since: number, oldest: number): void {
    const { entries } = this;
    while (entries.length > 0 && entries.at(-1)!.time >= time) since = Math.min(since, entries.pop()!.since);
    const { bits, x, y, dx, dy } = motion;
    entries.push({ bits, x, y, dx, dy, time, since });
    while (entries.length > 64 || (entries.length > 1 && entries[1].time <= oldest)) entries.shift();
  }

  /** There must be an entry. */
  at(time: number, out: Point): Point {
    const { entries } = this;
    let k = entries.length - 1;
    while (k > 0 && entries[k].time > time) k--;
    const [entry, next] = [entries[k], entries[k + 1]];
    if (!next || time <= next.since || Math.floor(next.bits / JUMP) !== Math.floor(entry.bits / JUMP))
      return reckon(entry, Math.max(time, entry.time), out);
    const share = (time - next.since) / (next.time - next.since);
    reckon(entry, Math.max(next.since, entry.time), out);
    out.x += (next.x - out.x) * share;
    out.y += (next.y - out.y) * share;
    return out;
  }
}
