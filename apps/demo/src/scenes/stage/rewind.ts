import type { World } from '@kinema/ecs-core';

/** Ticks from one snapshot to the next. Going back one for each tick of play rewinds at twice the speed. */
const STRIDE = 2;
/** Twelve seconds of them. */
const MOST = 360;

/** The recent past of a world, in a ring of snapshots that reuse their memory. */
export class Rewind {
  private readonly ring: Uint8Array[] = [];
  private next = 0;
  private kept = 0;

  constructor(private readonly world: World) {}

  /** How much of the ring holds a past, from 0 to 1. */
  get share(): number {
    return this.kept / MOST;
  }

  /** Call before each tick's input. */
  remember(): void {
    if (this.world.tick % STRIDE !== 0) return;
    this.ring[this.next] = this.world.snapshot({ buffer: this.ring[this.next]?.buffer, integrity: false });
    this.next = (this.next + 1) % MOST;
    this.kept = Math.min(this.kept + 1, MOST);
  }

  /** Goes back by some snapshots, or as far as there are any. */
  back(count: number): void {
    const steps = Math.min(count, this.kept);
    if (steps === 0) return;
    this.kept -= steps;
    this.next = (this.next - steps + MOST) % MOST;
    this.world.restore(this.ring[this.next], { integrity: false });
  }
}
