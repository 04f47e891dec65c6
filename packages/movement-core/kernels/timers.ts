// The SIMD form of src/clocks/timers-kernel.ts.

export function countDown(count: u32, left: usize, dt: f64): f64 {
  const end = left + (count << 3);
  const step = f64x2.splat(dt);
  let least = f64x2.splat(Infinity);
  for (; left + 8 < end; left += 16) {
    const two = f64x2.sub(v128.load(left), step);
    v128.store(left, two);
    least = f64x2.pmin(least, two);
  }
  const result = min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1));
  if (left == end) return result;
  store<f64>(left, load<f64>(left) - dt);
  return min(result, load<f64>(left));
}

export function differs(count: u32, a: usize, b: usize): bool {
  const bytes: usize = count << 3;
  let found = i64x2.splat(0);
  let at: usize = 0;
  for (; at + 8 < bytes; at += 16) found = v128.or(found, f64x2.ne(v128.load(a + at), v128.load(b + at)));
  return v128.any_true(found) || (at < bytes && load<f64>(a + at) != load<f64>(b + at));
}
