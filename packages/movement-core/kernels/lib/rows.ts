// Reading and writing four rows of another component's column at once. A row outside 0..limit-1, such as the -1 of
// an entity that lacks the component, reads as 0 and is not written.

/** True if the four rows are valid and consecutive, as they are for entities that were spawned together. */
export function isRun(rows: v128, limit: u32): bool {
  const first = i32x4.extract_lane(rows, 0);
  const expected = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
  return i32x4.all_true(v128.and(i32x4.eq(rows, expected), i32x4.lt_u(rows, i32x4.splat(limit))));
}

function loadRow(column: usize, row: u32, limit: u32): f32 {
  return row < limit ? load<f32>(column + (row << 2)) : 0;
}

function storeRow(column: usize, row: u32, limit: u32, value: f32): void {
  if (row < limit) store<f32>(column + (row << 2), value);
}

export function gather(column: usize, rows: v128, limit: u32, run: bool): v128 {
  if (run) return v128.load(column + (i32x4.extract_lane(rows, 0) << 2));
  return f32x4(
    loadRow(column, i32x4.extract_lane(rows, 0), limit),
    loadRow(column, i32x4.extract_lane(rows, 1), limit),
    loadRow(column, i32x4.extract_lane(rows, 2), limit),
    loadRow(column, i32x4.extract_lane(rows, 3), limit),
  );
}

export function scatter(column: usize, rows: v128, limit: u32, run: bool, values: v128): void {
  if (run) {
    v128.store(column + (i32x4.extract_lane(rows, 0) << 2), values);
    return;
  }
  storeRow(column, i32x4.extract_lane(rows, 0), limit, f32x4.extract_lane(values, 0));
  storeRow(column, i32x4.extract_lane(rows, 1), limit, f32x4.extract_lane(values, 1));
  storeRow(column, i32x4.extract_lane(rows, 2), limit, f32x4.extract_lane(values, 2));
  storeRow(column, i32x4.extract_lane(rows, 3), limit, f32x4.extract_lane(values, 3));
}
