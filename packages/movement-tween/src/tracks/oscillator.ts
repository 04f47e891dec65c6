import { cos, exp, sin } from '@kinema/movement-core';

/** The closed form of a damped spring: what becomes of an offset and a speed in some seconds. It keeps its last answer, since most springs are alike. */
export class Oscillator {
  frequency = 0.5;
  damping = 0.5;
  seconds = 0.5;
  offset = 0.5;
  speed = 0.5;
  private knownFrequency = -0.5;
  private knownDamping = 0.5;
  private knownSeconds = 0.5;
  /** The fade, times the even and the odd solution: for a spring that swings, cos(wt) and sin(wt) / w. */
  even = 0.5;
  odd = 0.5;

  /** Moves `offset` and `speed` on. */
  run(): void {
    const { frequency, damping, seconds, offset, speed } = this;
    if (frequency !== this.knownFrequency || damping !== this.knownDamping || seconds !== this.knownSeconds)
      this.solve();
    const fading = damping * frequency;
    this.offset = offset * this.even + (speed + fading * offset) * this.odd;
    this.speed = speed * this.even - (frequency * frequency * offset + fading * speed) * this.odd;
  }

  private solve(): void {
    const { frequency, damping, seconds } = this;
    const root = Math.sqrt(Math.abs(1 - damping * damping));
    const angle = frequency * root * seconds;
    const fade = exp(-damping * frequency * seconds);
    if (angle < 1e-3) {
      // Near critical damping the other forms divide by almost nothing.
      const square = damping < 1 ? -angle * angle : angle * angle;
      this.even = fade * (1 + square / 2 + (square * square) / 24);
      this.odd = fade * seconds * (1 + square / 6);
    } else if (damping < 1) {
      this.even = fade * cos(angle);
      this.odd = (fade * sin(angle)) / (frequency * root);
    } else {
      const slow = exp((-frequency * seconds) / (damping + root));
      const fast = exp(-frequency * seconds * (damping + root));
      this.even = (slow + fast) / 2;
      this.odd = (slow - fast) / (2 * frequency * root);
    }
    this.knownFrequency = frequency;
    this.knownDamping = damping;
    this.knownSeconds = seconds;
  }
}
