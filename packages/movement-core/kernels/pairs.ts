// The SIMD form of src/pairs.ts.
import { gather, isRun, scatter } from './lib/rows';

export function gatherPair(
  count: u32,
  rows: usize,
  limit: u32,
  x: usize,
  y: usize,
  toX: usize,
  toY: usize,
): void {
  let at: usize = 0;
  if (at >= count << 2) return;
  do {
    const four = rows + at;
    const run = isRun(four, limit);
    v128.store(toX + at, gather(x, four, limit, run));
    v128.store(toY + at, gather(y, four, limit, run));
  } while ((at += 16) < count << 2);
}

function putBackAxis(column: usize, rows: usize, limit: u32, run: bool, beneath: v128, shown: v128): void {
  const now = gather(column, rows, limit, run);
  const teleported = f32x4.sub(now, f32x4.sub(shown, beneath));
  scatter(column, rows, limit, run, v128.bitselect(beneath, teleported, f32x4.eq(now, shown)));
}

export function putBack(
  count: u32,
  rows: usize,
  limit: u32,
  x: usize,
  y: usize,
  beneathX: usize,
  beneathY: usize,
  shownX: usize,
  shownY: usize,
): void {
  let at: usize = 0;
  if (at >= count << 2) return;
  do {
    const four = rows + at;
    const run = isRun(four, limit);
    putBackAxis(x, four, limit, run, v128.load(beneathX + at), v128.load(shownX + at));
    putBackAxis(y, four, limit, run, v128.load(beneathY + at), v128.load(shownY + at));
  } while ((at += 16) < count << 2);
}
