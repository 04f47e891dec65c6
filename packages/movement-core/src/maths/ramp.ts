/** A run along a line that speeds up, cruises, and brakes to rest just at its end. It is in closed form, so exact at any tick rate. */
export class Ramp {
  /** Pixels a second: before `run`, and after. */
  speed = 0.5;
  /** The speed to cruise at, and pixels a second squared, which may be infinite. */
  top = 0.5;
  acceleration = 0.5;
  /** Before `run`, pixels to the end. Afterwards, those that it has gone. */
  distance = 0.5;
  /** Before `run`, the seconds that it has. Afterwards, those that it did not need. */
  seconds = 0.5;
  /** After `run`: for how many more seconds its speed will hold. */
  steady = 0.5;

  /** Returns true if it has come to the end. */
  run(): boolean {
    const { top, acceleration, distance, seconds } = this;
    const isSudden = acceleration === Infinity;
    const from = isSudden ? top : Math.min(this.speed, Math.sqrt(2 * acceleration * distance));
    const peak = isSudden ? top : Math.min(top, Math.sqrt(acceleration * distance + (from * from) / 2));
    const rising = Math.abs(peak - from) / acceleration;
    const braking = peak / acceleration;
    const level = distance - ((from + peak) * rising + peak * braking) / 2;
    const cruising = level > 1e-9 ? level / peak : 0;
    const left = rising + cruising + braking - seconds;
    this.seconds = left < 0 ? -left : 0;
    this.steady = 0;
    if (left <= 1e-9) {
      this.speed = 0;
      return true;
    }
    if (seconds < rising) {
      this.speed = from + ((peak - from) * seconds) / rising;
      this.distance = ((from + this.speed) * seconds) / 2;
    } else if (left > braking) {
      this.speed = peak;
      this.steady = left - braking;
      this.distance = ((from + peak) * rising) / 2 + peak * (seconds - rising);
    } else {
      this.speed = acceleration * left;
      this.distance -= (this.speed * left) / 2;
    }
    return false;
  }
}
