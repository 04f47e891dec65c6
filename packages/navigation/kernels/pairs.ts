// The SIMD form of src/crowds/pairs-kernel.ts.
const MOST_MET = 96;
const MOST_GIANTS = 32;

function at(numbers: usize, index: i32): i32 {
  return load<i32>(numbers + (index << 2));
}

// prettier-ignore
export function collect(size: i32, limit: u32, share: f64, isWide: bool, rows: usize, x: usize, y: usize, radius: usize, given: usize, ids: usize): i32 {
  let count = 0;
  for (let owner = 0; owner < size; owner++) {
    const row: u32 = at(rows, owner);
    if (row >= limit) continue;
    const place = f64x2.promote_low_f32x4(v128.load32_lane(y + (row << 2), v128.load32_zero(x + (row << 2)), 1));
    if (!i64x2.all_true(f64x2.lt(f64x2.abs(place), f64x2.splat(Infinity)))) continue;
    v128.store(given + 24 * count, place);
    store<f64>(given + 24 * count, share * (isWide ? load<f64>(radius + (owner << 3)) : f64(load<f32>(radius + (owner << 2)))), 16);
    store<i32>(ids + (count++ << 2), owner);
  }
  return count;
}

export function usualRadius(count: i32, given: usize): f64 {
  let sum: f64 = 0,
    largest: f64 = 0,
    usual: f64 = 0,
    giants = 0;
  for (let i = 0; i < count; i++) {
    const radius = load<f64>(given + 24 * i, 16);
    sum += radius;
    if (radius > largest) largest = radius;
  }
  if (largest * count <= 2 * sum) return largest;
  for (let i = 0; i < count; i++) {
    const radius = load<f64>(given + 24 * i, 16);
    if (radius * count > 2 * sum) giants++;
    else if (radius > usual) usual = radius;
  }
  return giants > MOST_GIANTS ? largest : usual;
}

// prettier-ignore
export function sort(
  count: i32, bits: i32, usual: f64, given: usize, ids: usize, cellOf: usize, starts: usize, discs: usize, owners: usize,
): void {
  const mask = (1 << bits) - 1;
  const cells = 1 << (2 * bits);
  const scale = f64x2.splat(0.5 / max(usual, 1e-6));
  for (let i = 0; i < count; i++) {
    const place = f64x2.mul(v128.load(given + 24 * i), scale);
    const lines = i32x4.trunc_sat_f64x2_s_zero(f64x2.floor(f64x2.pmax(f64x2.pmin(place, f64x2.splat(2e9)), f64x2.splat(-2e9))));
    const cell = load<f64>(given + 24 * i, 16) > usual ? cells : ((i32x4.extract_lane(lines, 1) & mask) << bits) | (i32x4.extract_lane(lines, 0) & mask);
    store<i32>(cellOf + (i << 2), cell);
    store<i32>(starts + (cell << 2), at(starts, cell + 2) + 1, 8);
  }
  for (let cell = 2, sum = 0; cell < cells + 3; cell++) store<i32>(starts + (cell << 2), (sum += at(starts, cell)));
  for (let i = 0; i < count; i++) {
    const cell = at(cellOf, i) + 1;
    const disc = at(starts, cell);
    store<i32>(starts + (cell << 2), disc + 1);
    v128.store(discs + 24 * disc, v128.load(given + 24 * i));
    store<f64>(discs + 24 * disc, load<f64>(given + 24 * i, 16), 16);
    store<i32>(owners + (disc << 2), at(ids, i));
  }
}

/** It writes every pair, and goes on past those that overlap. */
function meet(discs: usize, next: usize, disc: i32, from: i32, to: i32, turn: i32): usize {
  const place = v128.load(discs + 24 * disc);
  const radius = load<f64>(discs + 24 * disc, 16);
  let step = 1;
  if (to - from > MOST_MET) {
    step = (to - from) / MOST_MET + 1;
    from += (disc + turn) % step;
  }
  for (let other = from; other < to; other += step) {
    const apart = f64x2.sub(v128.load(discs + 24 * other), place);
    const squares = f64x2.mul(apart, apart);
    const reach = load<f64>(discs + 24 * other, 16) + radius;
    store<i32>(next, disc);
    store<i32>(next, other, 4);
    next += usize(f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) < reach * reach) << 3;
  }
  return next;
}

// prettier-ignore
export function pairUp(count: i32, bits: i32, turn: i32, room: i32, starts: usize, discs: usize, pairs: usize): i32 {
  const side = 1 << bits;
  const cells = side * side;
  const last = pairs + ((room - 12 * MOST_MET) << 2);
  let next = pairs;
  for (let cell = 0; cell < cells; cell++) {
    const column = cell & (side - 1);
    const below = (cell + side) & (cells - 1);
    const isInside = column > 0 && column < side - 1;
    for (let disc = at(starts, cell), end = at(starts, cell + 1); disc < end; disc++) {
      if (next > last) return -1;
      next = meet(discs, next, disc, disc + 1, isInside ? at(starts, cell + 2) : end, turn);
      if (isInside) next = meet(discs, next, disc, at(starts, below - 1), at(starts, below + 2), turn);
      for (let k = 0; k < 4 && !isInside; k++) {
        const other = (k == 3 ? cell : below) - column + ((column + (k == 3 ? 1 : k - 1)) & (side - 1));
        next = meet(discs, next, disc, at(starts, other), at(starts, other + 1), turn);
      }
    }
  }
  for (let giant = at(starts, cells); giant < count; giant++) {
    for (let from = 0; from < giant; from += MOST_MET) {
      if (next > last) return -1;
      next = meet(discs, next, giant, from, min(from + MOST_MET, giant), 0);
    }
  }
  return i32((next - pairs) >> 2);
}
