// The SIMD form of `shake` in shake.js, in AssemblyScript. Where that takes a column, this takes its address.

export function shake(
  from: u32,
  to: u32,
  dt: f32,
  scaled: bool,
  rate: usize,
  size: usize,
  duration: usize,
  age: usize,
  distance: usize,
): void {
  const one = f32x4.splat(1);
  // Columns have room up to the next multiple of four rows.
  for (let at: usize = from << 2; at < to << 2; at += 16) {
    const step = scaled ? f32x4.mul(f32x4.splat(dt), v128.load(rate + at)) : f32x4.splat(dt);
    const length = v128.load(duration + at);
    const now = f32x4.min(f32x4.add(v128.load(age + at), step), length);
    const share = f32x4.div(now, length);
    const swings = f32x4.mul(share, f32x4.splat(8));
    const side = f32x4.sub(
      swings,
      f32x4.mul(f32x4.floor(f32x4.mul(f32x4.add(swings, one), f32x4.splat(0.5))), f32x4.splat(2)),
    );
    v128.store(age + at, now);
    v128.store(distance + at, f32x4.mul(f32x4.mul(v128.load(size + at), side), f32x4.sub(one, share)));
  }
}
