// The SIMD form of src/pairs.ts. Each kernel streams a run, if one begins here, and else takes a stretch row by row.
import { runAt, STRETCH } from './lib/rows';

export function gatherPair(
  count: u32,
  rows: usize,
  limit: u32,
  x: usize,
  y: usize,
  toX: usize,
  toY: usize,
): void {
  const end: usize = count << 2;
  for (let at: usize = 0; at < end;) {
    const run = runAt(rows + at, end - at, limit);
    if (run) {
      const from = load<u32>(rows + at) << 2;
      memory.copy(toX + at, x + from, run);
      memory.copy(toY + at, y + from, run);
      at += run;
      continue;
    }
    const stop = min(at + STRETCH, end);
    do {
      const row = load<u32>(rows + at);
      if (row >= limit) continue;
      store<u32>(toX + at, load<u32>(x + (row << 2)));
      store<u32>(toY + at, load<u32>(y + (row << 2)));
    } while ((at += 4) < stop);
  }
}

function beneathOf(now: v128, beneath: v128, shown: v128): v128 {
  return v128.bitselect(beneath, f32x4.sub(now, f32x4.sub(shown, beneath)), f32x4.eq(now, shown));
}

function putBackFour(at: usize, beneath: usize, shown: usize): void {
  v128.store(at, beneathOf(v128.load(at), v128.load(beneath), v128.load(shown)));
}

function putBackOne(at: usize, beneath: usize, shown: usize): void {
  const now = v128.load32_zero(at);
  v128.store32_lane(at, beneathOf(now, v128.load32_zero(beneath), v128.load32_zero(shown)), 0);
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
  const end: usize = count << 2;
  for (let at: usize = 0; at < end;) {
    const run = runAt(rows + at, end - at, limit);
    const stop = run ? at + run : min(at + STRETCH, end);
    if (run) {
      const shift = usize(load<u32>(rows + at) << 2) - at;
      const runX = x + shift;
      const runY = y + shift;
      do {
        putBackFour(runX + at, beneathX + at, shownX + at);
        putBackFour(runY + at, beneathY + at, shownY + at);
      } while ((at += 16) < stop);
      continue;
    }
    do {
      const row = load<u32>(rows + at);
      if (row >= limit) continue;
      putBackOne(x + (row << 2), beneathX + at, shownX + at);
      putBackOne(y + (row << 2), beneathY + at, shownY + at);
    } while ((at += 4) < stop);
  }
}

function displaceFour(at: usize, before: usize, after: usize, by: v128): void {
  const was = v128.load(at);
  const is = f32x4.add(was, by);
  v128.store(before, was);
  v128.store(at, is);
  v128.store(after, is);
}

function displaceOne(at: usize, before: usize, after: usize, by: f32): void {
  const was = load<f32>(at);
  store<f32>(before, was);
  store<f32>(at, was + by);
  store<f32>(after, was + by);
}

export function displace(
  count: u32,
  distance: usize,
  alongX: usize,
  alongY: usize,
  rows: usize,
  limit: u32,
  x: usize,
  y: usize,
  ownRows: usize,
  ownLimit: u32,
  beforeX: usize,
  beforeY: usize,
  afterX: usize,
  afterY: usize,
): void {
  const end: usize = count << 2;
  for (let at: usize = 0; at < end;) {
    let run = runAt(rows + at, end - at, limit);
    if (run) run = runAt(ownRows + at, run, ownLimit);
    const stop = run ? at + run : min(at + STRETCH, end);
    if (run) {
      let row = load<u32>(rows + at) << 2;
      let own = load<u32>(ownRows + at) << 2;
      do {
        const size = v128.load(distance + at);
        displaceFour(x + row, beforeX + own, afterX + own, f32x4.mul(size, v128.load(alongX + at)));
        displaceFour(y + row, beforeY + own, afterY + own, f32x4.mul(size, v128.load(alongY + at)));
        row += 16;
        own += 16;
      } while ((at += 16) < stop);
      continue;
    }
    do {
      if (load<u32>(rows + at) >= limit || load<u32>(ownRows + at) >= ownLimit) continue;
      const row = load<u32>(rows + at) << 2;
      const own = load<u32>(ownRows + at) << 2;
      const size = load<f32>(distance + at);
      displaceOne(x + row, beforeX + own, afterX + own, size * load<f32>(alongX + at));
      displaceOne(y + row, beforeY + own, afterY + own, size * load<f32>(alongY + at));
    } while ((at += 4) < stop);
  }
}
