// The SIMD form of src/sine-wave-kernel.ts.
import { runAt, SCRATCH, SCRATCH_BYTES } from '@kinema/movement-core/kernels/lib/rows';
import { reduce32, sinNearZero32 } from '@kinema/movement-core/kernels/lib/sine';

export function sway(
  from: u32,
  to: u32,
  centerY: usize,
  frequency: usize,
  amplitude: usize,
  phase: usize,
  time: usize,
  dt: f32,
  scaled: bool,
  rate: usize,
  rows: usize,
  limit: u32,
  y: usize,
): void {
  const step = f32x4.splat(dt);
  const turn = f32x4.splat(6.2831854820251465);
  const end: usize = ((to + 3) & ~3) << 2;
  let first: usize = from << 2;
  if (first >= end) return;
  do {
    const most = min(end - first, SCRATCH_BYTES);
    const run = runAt(rows + first, most, limit);
    // A short run is not worth a block of its own.
    const streams = run == most || run >= 128;
    const stop = first + (streams ? run : most);
    const angles = SCRATCH - first;
    let own = step;
    let at = first;
    do {
      if (scaled) own = f32x4.mul(step, v128.load(rate + at));
      const speed = v128.load(frequency + at);
      let now = f32x4.add(v128.load(time + at), own);
      let swept = f32x4.mul(speed, now);
      const over = f32x4.gt(f32x4.abs(swept), f32x4.splat(3.1415927410125732));
      // A wave passes the end of its period once in many ticks, so the division is worth a branch.
      if (i32x4.bitmask(over)) {
        const periods = f32x4.floor(f32x4.add(f32x4.div(swept, turn), f32x4.splat(0.5)));
        const wrapped = f32x4.sub(now, f32x4.mul(periods, f32x4.div(turn, speed)));
        const sound = f32x4.lt(f32x4.abs(periods), f32x4.splat(8388608));
        now = v128.bitselect(v128.and(wrapped, sound), now, over);
        swept = f32x4.mul(speed, now);
      }
      v128.store(time + at, now);
      v128.store(angles + at, reduce32(f32x4.add(swept, v128.load(phase + at))));
    } while ((at += 16) < stop);

    const results = streams ? y + (load<u32>(rows + first) << 2) - first : angles;
    at = first;
    do {
      const height = f32x4.mul(v128.load(amplitude + at), sinNearZero32(v128.load(angles + at)));
      v128.store(results + at, f32x4.add(v128.load(centerY + at), height));
    } while ((at += 16) < stop);

    for (at = streams ? stop : first; at < stop; at += 4) {
      const row = load<u32>(rows + at);
      if (row < limit) store<u32>(y + (row << 2), load<u32>(angles + at));
    }
    first = stop;
  } while (first < end);
}
