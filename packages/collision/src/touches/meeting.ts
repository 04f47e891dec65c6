// The exact test of one pair of colliders.
import type { World } from '@kinema/ecs-core';
import type { Touch } from '../events';
import { measure } from '../shapes/gap';
import { Poses } from '../shapes/poses';
import { locateAt, Meeting, sweep } from '../shapes/sweep';
import { Way } from '../shapes/way';

/** Whose travel counts, if either is swept: both entities', the first's in this tick, or the first's in its last `advanceEntity`. */
export type Travelling = 'both' | 'first' | 'alone';

/** It works with the lower slot first, so that two that name each other are told the same bits. */
export class Pair {
  isSwept = false;
  private readonly poses;
  private readonly low = new Way();
  private readonly high = new Way();
  private readonly meeting = new Meeting();
  private isFlipped = false;

  constructor(world: World) {
    this.poses = world.cache(Poses);
  }

  /** It returns false if either has no collider, or no place. */
  load(first: number, second: number, travelling: Travelling = 'both'): boolean {
    const { poses } = this;
    const { colliders } = poses;
    const { swept } = colliders.columns;
    this.isFlipped = first > second;
    const own = this.isFlipped ? this.high : this.low;
    const other = this.isFlipped ? this.low : this.high;
    const row = colliders.rowOfSlot(first);
    const otherRow = colliders.rowOfSlot(second);
    if (row < 0 || otherRow < 0) return false;
    if (!(this.isSwept = swept[row] + swept[otherRow] > 0))
      return poses.shapeOf(first, own.end) && poses.shapeOf(second, other.end);
    if (!poses.wayOf(first, own, travelling === 'alone')) return false;
    return travelling === 'both' ? poses.wayOf(second, other) : poses.standingWayOf(second, other);
  }

  touchesNow(): boolean {
    measure(this.low.end, this.high.end, this.meeting);
    return this.meeting.distance <= 0;
  }

  touchesAtAll(): boolean {
    return this.touchesNow() || (this.isSwept && sweep(this.low, this.high, 1, false, this.meeting));
  }

  /** Goes to the first moment at which they touch, or the last. It returns false if there is none. */
  seek(sense: 1 | -1): boolean {
    this.meeting.moment = 1;
    if (!this.isSwept || sweep(this.low, this.high, sense, true, this.meeting)) return true;
    this.meeting.moment = 0;
    return false;
  }

  rewind(): void {
    this.meeting.moment = 0;
  }

  /** For a touch that has begun: its end, if the two have passed through each other. That is no earlier, whatever the rounding. */
  endOf({ entity, other }: Touch, share = 1): Touch | undefined {
    const { meeting } = this;
    const { moment } = meeting;
    if (!this.isSwept || this.touchesNow()) return undefined;
    this.seek(-1);
    meeting.moment = Math.max(meeting.moment, moment);
    return this.describe(entity, other, share);
  }

  get moment(): number {
    return this.meeting.moment;
  }

  /** The event of the moment that `seek` has gone to. A way that took only the tick's last `share` has its moments moved there. */
  describe(entity: number, other: number, share = 1): Touch {
    const { meeting } = this;
    locateAt(this.low, this.high, meeting);
    const sign = this.isFlipped ? -1 : 1;
    return {
      moment: share === 1 ? meeting.moment : 1 - share * (1 - meeting.moment),
      entity,
      other,
      x: meeting.x,
      y: meeting.y,
      normalX: sign * meeting.normalX + 0,
      normalY: sign * meeting.normalY + 0,
    };
  }
}

/** The same touch, as the other entity is told of it. */
export const reversed = ({ entity, other, x, y, normalX, normalY, moment }: Touch): Touch => ({
  moment,
  entity: other,
  other: entity,
  x,
  y,
  normalX: 0 - normalX,
  normalY: 0 - normalY,
});
