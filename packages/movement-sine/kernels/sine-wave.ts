// The SIMD form of src/sine-wave-kernel.ts.
import { isRun, scatter } from '../../movement-core/kernels/lib/rows';
import { sin32 } from '../../movement-core/kernels/lib/sine';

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
  let at: usize = from << 2;
  if (at >= to << 2) return;
  do {
    const speed = v128.load(frequency + at);
    let now = f32x4.add(v128.load(time + at), scaled ? f32x4.mul(step, v128.load(rate + at)) : step);
    let swept = f32x4.mul(speed, now);
    const over = f32x4.gt(f32x4.abs(swept), f32x4.splat(3.1415927410125732));
    // A wave passes the end of its period once in many ticks, so the division is worth a branch.
    if (v128.any_true(over)) {
      const periods = f32x4.floor(f32x4.add(f32x4.div(swept, turn), f32x4.splat(0.5)));
      const wrapped = f32x4.sub(now, f32x4.mul(periods, f32x4.div(turn, speed)));
      const sound = f32x4.lt(f32x4.abs(periods), f32x4.splat(8388608));
      now = v128.bitselect(v128.and(wrapped, sound), now, over);
      swept = f32x4.mul(speed, now);
    }
    v128.store(time + at, now);
    const height = f32x4.mul(v128.load(amplitude + at), sin32(f32x4.add(swept, v128.load(phase + at))));
    const four = rows + at;
    scatter(y, four, limit, isRun(four, limit), f32x4.add(v128.load(centerY + at), height));
  } while ((at += 16) < to << 2);
}
