// Reading the tables of src/table.ts.

/** The address of the piece that holds u. It is nearly always the row's last one, which `hint` holds, or the next. */
export function pieceAt(tables: usize, table: usize, hint: usize, u: f64): usize {
  let piece = tables + load<u32>(hint);
  piece += u32(u >= load<f64>(piece, 8)) * 80;
  if (u32(u >= load<f64>(piece, 8)) | u32(u < load<f64>(piece))) {
    const base = tables + (load<u32>(table) << 3);
    const bucket = u32(reinterpret<u64>(u * load<f64>(base) + 4503599627370496));
    piece = base + (load<u32>(base + (bucket << 3), 8) << 3);
    while (u >= load<f64>(piece, 8)) piece += 80;
  }
  store<u32>(hint, piece - tables);
  return piece;
}
