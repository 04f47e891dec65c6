import { findDirection, scratchPoint } from '@kinema/movement-core';
import { Shape } from './shape';

/** An arm's numbers: its far end at the start, how that moves, and the angle at the end and the turn of the frame that it is in. */
export const [ARM_X, ARM_Y, ARM_BY_X, ARM_BY_Y, ARM_ANGLE, ARM_TURN, ARM] = [0, 1, 2, 3, 4, 5, 6];
export const MOST_ARMS = 9;

// Working space, filled before each use.
const direction = scratchPoint();

/**
 * A shape's way through one tick. A pivot moves in a straight line, and the shape hangs from it by arms that turn evenly: one
 * for each parent, and one for its own offset.
 */
export class Way {
  /** Where the shape is at the end, and at the moment that `pose` was last given. */
  readonly end = new Shape();
  readonly now = new Shape();
  /** The pivot's start, and its move. */
  fromX = 0.5;
  fromY = 0.5;
  byX = 0.5;
  byY = 0.5;
  /** The shape's own angle at the end, and how far it has turned to that. */
  angle = 0.5;
  turn = 0.5;
  readonly arms = new Float64Array(ARM * MOST_ARMS);
  armCount = 0;
  /** At most how far any point of the core goes beside the pivot's move. */
  swing = 0.5;

  /** If the pivot's way is bent: for its start, each bend and its end, the moment, and x and y from the straight way. */
  private readonly detours: number[] = [];

  /** Takes the pivot through some points at an even speed. */
  bend(points: readonly number[], shiftX: number, shiftY: number): void {
    const { detours, fromX, fromY, byX, byY } = this;
    let length = 0;
    for (let i = -2, x = 0, y = 0; i <= points.length; i += 2) {
      const nextX = i < 0 ? 0 : i < points.length ? points[i] + shiftX - fromX : byX;
      const nextY = i < 0 ? 0 : i < points.length ? points[i + 1] + shiftY - fromY : byY;
      const leg = Math.sqrt((nextX - x) * (nextX - x) + (nextY - y) * (nextY - y));
      if (i < 0 || length + leg > length) detours.push((length += leg), (x = nextX), (y = nextY));
    }
    if (detours.length < 9) return void (detours.length = 0);
    for (let at = 0; at < detours.length; at += 3) {
      detours[at] /= length;
      detours[at + 1] -= byX * detours[at];
      detours[at + 2] -= byY * detours[at];
    }
    this.swing += length + Math.sqrt(byX * byX + byY * byY);
  }

  /** Makes it the way of a shape that stays at `end`. */
  stand(): void {
    this.fromX = this.end.x;
    this.fromY = this.end.y;
    this.byX = this.byY = this.turn = this.swing = this.armCount = 0;
    if (this.detours.length > 0) this.detours.length = 0;
    this.now.copy(this.end);
  }

  /** Puts `now` at a moment from 0 to 1. */
  pose(when: { readonly moment: number }): void {
    const { now, arms, detours } = this;
    const { moment } = when;
    if (moment === 1) return now.copy(this.end);
    now.x = this.fromX + this.byX * moment;
    now.y = this.fromY + this.byY * moment;
    for (let at = 3; at < detours.length; at += 3) {
      if (detours[at] < moment) continue;
      const share = (moment - detours[at - 3]) / (detours[at] - detours[at - 3]);
      now.x += detours[at - 2] + (detours[at + 1] - detours[at - 2]) * share;
      now.y += detours[at - 1] + (detours[at + 2] - detours[at - 1]) * share;
      break;
    }
    for (let at = 0; at < this.armCount * ARM; at += ARM) {
      const x = arms[at + ARM_X] + arms[at + ARM_BY_X] * moment;
      const y = arms[at + ARM_Y] + arms[at + ARM_BY_Y] * moment;
      direction.angle = arms[at + ARM_ANGLE] - arms[at + ARM_TURN] * (1 - moment);
      findDirection(direction);
      now.x += x * direction.x - y * direction.y;
      now.y += x * direction.y + y * direction.x;
    }
    if (this.turn === 0) return;
    direction.angle = this.angle - this.turn * (1 - moment);
    findDirection(direction);
    now.cos = direction.x;
    now.sin = direction.y;
  }
}
