// The SIMD form of src/integrate-kernel.ts. Rows past `count` belong to entities that have no Velocity, so the last few are
// done one by one.

function moveFour(x: usize, dx: usize, dt: v128): void {
  v128.store(x, f32x4.add(v128.load(x), f32x4.mul(v128.load(dx), dt)));
}

export function integrate(
  count: u32,
  x: usize,
  y: usize,
  dx: usize,
  dy: usize,
  dt: f32,
  scaled: bool,
  rate: usize,
): void {
  const whole: usize = (count & ~3) << 2;
  const step = f32x4.splat(dt);
  let at: usize = 0;
  if (scaled) {
    for (; at < whole; at += 16) {
      const own = f32x4.mul(step, v128.load(rate + at));
      moveFour(x + at, dx + at, own);
      moveFour(y + at, dy + at, own);
    }
  } else {
    for (; at < whole; at += 16) {
      moveFour(x + at, dx + at, step);
      moveFour(y + at, dy + at, step);
    }
  }
  for (; at < count << 2; at += 4) {
    const own = scaled ? dt * load<f32>(rate + at) : dt;
    store<f32>(x + at, load<f32>(x + at) + load<f32>(dx + at) * own);
    store<f32>(y + at, load<f32>(y + at) + load<f32>(dy + at) * own);
  }
}
