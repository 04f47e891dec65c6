import type { KernelBuffer } from '@kinema/ecs-core';

/**
 * Working space of 32-bit words. With a buffer it lies in the world's memory, where kernels can reach it. Growing there makes
 * every raw column stale, so queries, which a game may call in the middle of its own loop, use rooms without one.
 */
export class Room {
  private whole: Float64Array = new Float64Array(0);
  private seen: Float64Array | undefined;
  private asFloats: Float32Array = new Float32Array(0);
  private asInts: Int32Array = new Int32Array(0);

  constructor(private readonly buffer?: KernelBuffer) {}

  get doubles(): Float64Array {
    return this.buffer?.values ?? this.whole;
  }

  get floats(): Float32Array {
    this.bind();
    return this.asFloats;
  }

  get ints(): Int32Array {
    this.bind();
    return this.asInts;
  }

  /** Keeps the words that are there. */
  reserve(words: number): void {
    const length = Math.ceil(words / 2);
    const spare = words < 16_384 ? 1 : 1 / 32;
    if (this.buffer) return this.buffer.reserve(length, spare);
    if (length <= this.whole.length) return;
    const old = this.ints;
    this.whole = new Float64Array(Math.ceil(length * (1 + 4 * spare)));
    this.ints.set(old);
  }

  private bind(): void {
    const values = this.doubles;
    if (values === this.seen) return;
    this.seen = values;
    this.asFloats = new Float32Array(values.buffer, values.byteOffset, 2 * values.length);
    this.asInts = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  }
}
