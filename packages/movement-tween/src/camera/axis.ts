import { exp } from '@kinema/movement-core';

/** One axis of a follower's tick. It is exact for a target that keeps its speed, however long the tick is. */
export class Axis {
  /** The targets' mean when the last tick ended, after any jump since, and now. */
  last = 0.5;
  start = 0.5;
  end = 0.5;
  /** The follower's own. `take` changes `at`. */
  at = 0.5;
  offset = 0.5;
  dead = 0.5;
  lookAhead = 0.5;
  view = 0.5;
  least = 0.5;
  most = 0.5;
  halfLife = 0.5;
  seconds = 0.5;
  /** `take` sets it if the follower has gone within its limits at once. */
  hasJumped = false;
  private knownHalves = -0.5;
  private kept = 0.5;

  /** With `isNew`, it first goes within its limits at once. */
  take(isNew: boolean): void {
    const { seconds, offset } = this;
    if (isNew && this.at !== this.limited(this.at)) [this.at, this.hasJumped] = [this.limited(this.at), true];
    if (this.start !== this.last) this.jump();
    if (seconds === 0) return;
    const lead = offset + ((this.end - this.start) / seconds) * this.lookAhead;
    const apart = this.end + lead - this.at;
    const edge = Math.sign(apart) * Math.min(Math.abs(apart), this.dead / 2);
    const to = this.limited(this.end + lead - edge);
    let from = Math.abs(apart) > this.dead / 2 ? this.limited(this.start + lead - edge) : to;
    let halves = seconds / this.halfLife;
    if (this.dead > 0 && (from - this.at) * (to - this.at) < 0) {
      // The target has left the dead zone in the course of this tick.
      halves *= (to - this.at) / (to - from);
      from = this.at;
    }
    if (halves !== this.knownHalves) this.kept = exp(-Math.LN2 * (this.knownHalves = halves));
    const lag = halves < 1e-8 ? 1 : (1 - this.kept) / (Math.LN2 * halves);
    this.at = to + (this.at - from) * this.kept - (to - from) * lag;
    if (Math.abs(this.at - to) < 1e-6) this.at = to;
  }

  /** It keeps its lag behind the target, as far as the limits let it. */
  private jump(): void {
    this.at = this.limited(
      this.at + this.limited(this.start + this.offset) - this.limited(this.last + this.offset),
    );
  }

  private limited(place: number): number {
    const least = this.least + this.view / 2;
    const most = this.most - this.view / 2;
    return least > most ? (least + most) / 2 : place < least ? least : place > most ? most : place;
  }
}
