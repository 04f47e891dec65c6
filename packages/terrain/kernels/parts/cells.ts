// What the stride kernel's two passes share.
export const GROUND: u32 = 1;
export const LEDGES: u32 = 2;
export const STRIP_BYTES = 20;
const MARKS = 128;
const PER_MARK: f64 = 1.0 / 64;

export function floatAt(column: usize, i: u32): f64 {
  return f64(load<f32>(column + (i << 2)));
}

export function wordAt(column: usize, i: u32): u32 {
  return load<u32>(column + (i << 2));
}

/** Adding 1.5 × 2⁵² leaves a whole number in a double's lowest bits, much sooner than converting it would. */
export function below(value: f64): i32 {
  return i32(reinterpret<i64>(floor(value) + 6755399441055744.0));
}

export function cellAt(cells: usize, rows: i32, column: i32, row: i32): usize {
  return cells + usize(((column >> 4) * rows + row) * STRIP_BYTES + (column & 15));
}

export function rounded(value: f64): f64 {
  return f64(f32(value));
}

export function isMarked(marks: usize, x: f64, y: f64, reachX: f64, reachY: f64): bool {
  const left = below((x - reachX) * PER_MARK);
  const right = below((x + reachX) * PER_MARK);
  const top = below((y - reachY) * PER_MARK);
  const bottom = below((y + reachY) * PER_MARK);
  if (right - left > 3 || bottom - top > 3) return true;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++)
      if (load<u8>(marks + usize((row & (MARKS - 1)) * MARKS + (column & (MARKS - 1))))) return true;
  return false;
}
