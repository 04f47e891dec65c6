// The SIMD form of src/drivers/starts-kernel.ts.
import { runAt, STRETCH } from './lib/rows';

export function recordStarts(
  count: u32,
  some: bool,
  status: usize,
  wanted: usize,
  rows: usize,
  limit: u32,
  grouped: u32,
  x: usize,
  y: usize,
  dx: usize,
  dy: usize,
  startX: usize,
  startY: usize,
  startDx: usize,
  startDy: usize,
): void {
  const end: usize = count << 2;
  const running = i32x4.splat(1);
  for (let at: usize = 0; at < end;) {
    while (
      some &&
      at < end &&
      !v128.any_true(v128.or(v128.load(wanted + at), v128.xor(v128.load(status + at), running)))
    )
      at += 16;
    if (at >= end) return;
    const run = runAt(rows + at, end - at, grouped);
    if (run) {
      const from = load<u32>(rows + at) << 2;
      memory.copy(startX + at, x + from, run);
      memory.copy(startY + at, y + from, run);
      memory.copy(startDx + at, dx + from, run);
      memory.copy(startDy + at, dy + from, run);
      at += run;
      continue;
    }
    const stop = min(at + STRETCH, end);
    do {
      const row = load<u32>(rows + at);
      store<u32>(startX + at, row < limit ? load<u32>(x + (row << 2)) : 0);
      store<u32>(startY + at, row < limit ? load<u32>(y + (row << 2)) : 0);
      store<u32>(startDx + at, row < grouped ? load<u32>(dx + (row << 2)) : 0);
      store<u32>(startDy + at, row < grouped ? load<u32>(dy + (row << 2)) : 0);
    } while ((at += 4) < stop);
  }
}
