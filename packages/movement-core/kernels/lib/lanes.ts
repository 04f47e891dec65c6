// Two rows at once, as the 64-bit lanes of a vector. A comparison gives a mask, which has every bit set in a lane where
// it holds. `i` is the first of two rows of a component's own, and `a` and `b` are rows of another component. Those may
// be -1 or -2: such a row reads as nonsense, and writing to it does no harm.

export function all(x: f64): v128 {
  return f64x2.splat(x);
}

export function plus(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

export function over(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

/** `Math.min`, where it does not matter which of two zeros is the result. */
export function least(a: v128, b: v128): v128 {
  return f64x2.pmin(a, b);
}

/** `Math.max`, likewise. */
export function most(a: v128, b: v128): v128 {
  return f64x2.pmax(a, b);
}

export function lengthOf(x: v128, y: v128): v128 {
  return f64x2.sqrt(plus(times(x, x), times(y, y)));
}

/** `Math.round`, which takes a half up. */
export function rounded(x: v128): v128 {
  const up = f64x2.ceil(x);
  return minus(up, v128.and(f64x2.gt(minus(up, all(0.5)), x), all(1)));
}

/** `mask ? a : b`. */
export function pick(mask: v128, a: v128, b: v128): v128 {
  return v128.bitselect(a, b, mask);
}

export function both(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

/** A mask as two bits. */
export function lanesOf(mask: v128): u32 {
  return i64x2.bitmask(mask);
}

export function pair(first: f64, second: f64): v128 {
  return f64x2.replace_lane(all(first), 1, second);
}

export function doubles(column: usize, i: u32): v128 {
  return v128.load(column + (i << 3));
}

export function floats(column: usize, i: u32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(column + (i << 2)));
}

export function integerAt(column: usize, i: u32): u32 {
  return load<u32>(column + (i << 2));
}

export function floatAt(column: usize, i: u32): f64 {
  return load<f32>(column + (i << 2));
}

export function doubleAt(column: usize, i: u32): f64 {
  return load<f64>(column + (i << 3));
}

export function setInteger(column: usize, i: u32, value: u32): void {
  store<u32>(column + (i << 2), value);
}

export function setFloat(column: usize, i: u32, value: f64): void {
  store<f32>(column + (i << 2), f32(value));
}

export function setDouble(column: usize, i: u32, value: f64): void {
  store<f64>(column + (i << 3), value);
}

/** Where a column of integers holds a value. */
export function holds(column: usize, i: u32, value: i32): v128 {
  return i64x2.extend_low_i32x4_s(i32x4.eq(v128.load64_zero(column + (i << 2)), i32x4.splat(value)));
}

/** Where a column of rows holds one from 0 to `limit` - 1. */
export function within(rows: usize, i: u32, limit: u32): v128 {
  return i64x2.extend_low_i32x4_s(i32x4.lt_u(v128.load64_zero(rows + (i << 2)), i32x4.splat(limit)));
}

export function setDoubles(column: usize, i: u32, values: v128): void {
  v128.store(column + (i << 3), values);
}

/** Writes the lanes of a mask, and leaves the other. */
export function keepDoubles(column: usize, i: u32, mask: v128, values: v128): void {
  setDoubles(column, i, pick(mask, values, doubles(column, i)));
}

export function setFloats(column: usize, i: u32, values: v128): void {
  v128.store64_lane(column + (i << 2), f32x4.demote_f64x2_zero(values), 0);
}

/** `Math.fround`. */
export function narrowed(values: v128): v128 {
  return f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(values));
}

/** The first two of four 32-bit floats. */
export function low(four: v128): v128 {
  return f64x2.promote_low_f32x4(four);
}

/** The last two. */
export function high(four: v128): v128 {
  return f64x2.promote_low_f32x4(v128.shuffle<f64>(four, four, 1, 1));
}

/** Two pairs as four 32-bit floats. */
export function joined(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 2);
}

export function gatherFloats(column: usize, a: u32, b: u32): v128 {
  return f64x2.promote_low_f32x4(v128.load32_lane(column + (b << 2), v128.load32_zero(column + (a << 2)), 1));
}

export function gatherDoubles(column: usize, a: u32, b: u32): v128 {
  return v128.load64_lane(column + (b << 3), v128.load64_zero(column + (a << 3)), 1);
}

export function scatterFloats(column: usize, a: u32, b: u32, values: v128): void {
  const narrow = f32x4.demote_f64x2_zero(values);
  v128.store32_lane(column + (a << 2), narrow, 0);
  v128.store32_lane(column + (b << 2), narrow, 1);
}

export function scatterDoubles(column: usize, a: u32, b: u32, values: v128): void {
  v128.store64_lane(column + (a << 3), values, 0);
  v128.store64_lane(column + (b << 3), values, 1);
}

/** The row in a column of rows for lane 0 or 1, or -1 if that is not among the `lanes`. */
export function rowIf(lanes: u32, rows: usize, i: u32, lane: u32): u32 {
  return integerAt(rows, i + lane) | (((lanes >> lane) & 1) - 1);
}

/** The rows' seconds in this step. */
export function secondsOf(dt: f64, scaled: bool, rate: usize, i: u32): v128 {
  return scaled ? times(all(dt), doubles(rate, i)) : all(dt);
}

/** Adds the rows of some lanes to a list, unless they are past the `count`, and returns the list's new length. */
export function listLanes(list: usize, length: u32, lanes: u32, i: u32, count: u32): u32 {
  if (lanes == 0) return length;
  if (lanes & 1) setInteger(list, length++, i);
  if (lanes >> 1 && i + 1 < count) setInteger(list, length++, i + 1);
  return length;
}
