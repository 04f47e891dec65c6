// The SIMD form of src/wave-kernel.ts.
import { gather, isRun, SCRATCH, SCRATCH_BYTES } from '@kinema/movement-core/kernels/lib/rows';
import { sinNearZero32 } from '@kinema/movement-core/kernels/lib/sine';

function turnTwo(frequency: v128, turns: v128, step: v128): v128 {
  const moved = f64x2.add(turns, f64x2.mul(frequency, step));
  return f64x2.sub(moved, f64x2.floor(moved));
}

function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 1, 4, 5);
}

export function addTerm(
  from: u32,
  to: u32,
  shape: usize,
  amplitude: usize,
  frequency: usize,
  phase: usize,
  turns: usize,
  dt: f64,
  scaled: bool,
  rate: usize,
  isFirst: bool,
  sum: usize,
): void {
  const step = f64x2.splat(dt * 0.15915494309189535);
  const half = f32x4.splat(0.5);
  const kept = i32x4.splat(isFirst ? 0 : -1);
  let lowStep = step;
  let highStep = step;
  let first: usize = from << 2;
  if (first >= to << 2) return;
  do {
    // Two loops over a block, for the reason given in lib/sine.ts.
    const stop = min(first + SCRATCH_BYTES, to << 2);
    const shares = SCRATCH - first;
    let at = first;
    do {
      const wide = at << 1;
      if (scaled) {
        lowStep = f64x2.mul(step, v128.load(rate + wide));
        highStep = f64x2.mul(step, v128.load(rate + wide, 16));
      }
      const low = turnTwo(v128.load(frequency + wide), v128.load(turns + wide), lowStep);
      const high = turnTwo(v128.load(frequency + wide, 16), v128.load(turns + wide, 16), highStep);
      v128.store(turns + wide, low);
      v128.store(turns + wide, high, 16);
      const turned = lowHalves(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
      const lead = f32x4.mul(v128.load(phase + at), f32x4.splat(0.15915493667125702));
      const late = f32x4.add(f32x4.add(turned, lead), half);
      v128.store(shares + at, f32x4.sub(f32x4.sub(late, f32x4.floor(late)), half));
    } while ((at += 16) < stop);

    at = first;
    do {
      const u = v128.load(shares + at);
      const sign = v128.and(u, i32x4.splat(0x80000000));
      const size = v128.xor(u, sign);
      const folded = v128.or(f32x4.pmin(size, f32x4.sub(half, size)), sign);
      let value = sinNearZero32(f32x4.mul(folded, f32x4.splat(6.2831854820251465)));
      const shapes = v128.load(shape + at);
      if (v128.any_true(shapes)) {
        value = v128.bitselect(f32x4.mul(folded, f32x4.splat(4)), value, i32x4.eq(shapes, i32x4.splat(1)));
        value = v128.bitselect(f32x4.add(u, u), value, i32x4.eq(shapes, i32x4.splat(2)));
        value = v128.bitselect(v128.or(f32x4.splat(1), sign), value, i32x4.eq(shapes, i32x4.splat(3)));
      }
      const term = f32x4.mul(v128.load(amplitude + at), value);
      v128.store(sum + at, f32x4.add(v128.and(v128.load(sum + at), kept), term));
    } while ((at += 16) < stop);
    first = stop;
  } while (first < to << 2);
}

function fadeTwo(fadeIn: usize, age: usize, step: v128): v128 {
  const length = v128.load(fadeIn);
  const now = f64x2.pmin(f64x2.add(v128.load(age), step), length);
  v128.store(age, now);
  return f32x4.demote_f64x2_zero(
    v128.bitselect(f64x2.div(now, length), f64x2.splat(1), f64x2.lt(now, length)),
  );
}

export function fade(
  from: u32,
  to: u32,
  fadeIn: usize,
  age: usize,
  dt: f64,
  scaled: bool,
  rate: usize,
  sum: usize,
): void {
  const step = f64x2.splat(dt);
  let at: usize = from << 2;
  if (at >= to << 2) return;
  do {
    const wide = at << 1;
    const low = fadeTwo(fadeIn + wide, age + wide, scaled ? f64x2.mul(step, v128.load(rate + wide)) : step);
    const high = fadeTwo(
      fadeIn + wide + 16,
      age + wide + 16,
      scaled ? f64x2.mul(step, v128.load(rate + wide, 16)) : step,
    );
    v128.store(sum + at, f32x4.mul(v128.load(sum + at), lowHalves(low, high)));
  } while ((at += 16) < to << 2);
}

// prettier-ignore
export function steer(
  from: u32, to: u32, chord: f32, scaled: bool, rate: usize, angle: usize, sum: usize, normalX: usize, normalY: usize,
  rows: usize, limit: u32, dx: usize, dy: usize, todo: usize,
): u32 {
  let at: usize = from << 2;
  let left: u32 = 0;
  if (at >= to << 2) return 0;
  do {
    const four = rows + at;
    const run = isRun(four, limit);
    const alongX = gather(dx, four, limit, run);
    const alongY = gather(dy, four, limit, run);
    const speed = f32x4.sqrt(f32x4.add(f32x4.mul(alongX, alongX), f32x4.mul(alongY, alongY)));
    const free = f32x4.eq(v128.load(angle + at), f32x4.splat(Infinity));
    const moving = v128.and(free, f32x4.gt(speed, f32x4.splat(0.0009765625)));
    const x = f32x4.div(f32x4.neg(alongY), speed);
    const y = f32x4.div(alongX, speed);
    const lastX = v128.load(normalX + at);
    const lastY = v128.load(normalY + at);
    const apartX = f32x4.sub(x, lastX);
    const apartY = f32x4.sub(y, lastY);
    let most = f32x4.splat(chord);
    if (scaled) {
      const rates = rate + (at << 1);
      most = f32x4.mul(most, lowHalves(f32x4.demote_f64x2_zero(v128.load(rates)), f32x4.demote_f64x2_zero(v128.load(rates, 16))));
    }
    const far = f32x4.gt(f32x4.add(f32x4.mul(apartX, apartX), f32x4.mul(apartY, apartY)), f32x4.mul(most, most));
    const sharp = v128.and(v128.and(moving, far), f32x4.ne(v128.load(sum + at), f32x4.splat(0)));
    const follows = v128.andnot(moving, sharp);
    v128.store(normalX + at, v128.bitselect(x, lastX, follows));
    v128.store(normalY + at, v128.bitselect(y, lastY, follows));
    for (let lanes = i32x4.bitmask(sharp); lanes != 0; lanes &= lanes - 1)
      store<u32>(todo + (left++ << 2), u32(at >> 2) + ctz(lanes));
  } while ((at += 16) < to << 2);
  return left;
}
