// The WebAssembly form of src/solids/starts-kernel.ts.
import { isRun, listFour } from '@kinema/movement-core/kernels/lib/rows';

const LONGEST_PUSH: f64 = 32;
const SLOW: f64 = 8;

/** Whether the four rows from one on have their positions in a run, below a limit. */
function areInRun(i: u32, count: u32, positionRow: usize, limit: u32): bool {
  return (i & 3) == 0 && i + 4 <= count && isRun(positionRow + (i << 2), limit);
}

function sumOfSizes(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.abs(x), f32x4.abs(y));
}

// prettier-ignore
export function depart(
  count: u32, own_positionRow: usize, own_fromX: usize, own_fromY: usize, own_pushed: usize, at_x: usize, at_y: usize,
): void {
  for (let at: usize = 0; at < count << 2; at += 4) {
    const row = load<i32>(own_positionRow + at);
    if (areInRun(u32(at >> 2), count, own_positionRow, 0x7fffffff)) {
      v128.store(own_fromX + at, v128.load(at_x + (row << 2)));
      v128.store(own_fromY + at, v128.load(at_y + (row << 2)));
      at += 12;
      continue;
    }
    store<f32>(own_fromX + at, row < 0 ? Infinity : load<f32>(at_x + (row << 2)));
    store<f32>(own_fromY + at, row < 0 ? 0 : load<f32>(at_y + (row << 2)));
  }
  memory.fill(own_pushed, 0, count << 2);
}

// prettier-ignore
export function record(
  count: u32, grouped: i32, dt: f64, own_positionRow: usize, own_smoothRow: usize, own_fromX: usize, own_fromY: usize,
  own_pushed: usize, own_held: usize, own_startDx: usize, own_startDy: usize, own_watched: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  let listed: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const at = i << 2;
    const row = load<i32>(own_positionRow + at);
    if (row < 0) continue;
    // Four that are well short of both limits need no closer look.
    if (areInRun(i, count, own_positionRow, grouped)) {
      const way = sumOfSizes(f32x4.sub(v128.load(at_x + (row << 2)), v128.load(own_fromX + at)), f32x4.sub(v128.load(at_y + (row << 2)), v128.load(own_fromY + at)));
      const dxs = v128.load(speed_dx + (row << 2)), dys = v128.load(speed_dy + (row << 2));
      const areShort = v128.and(f32x4.lt(way, f32x4.splat(f32(LONGEST_PUSH - 1))), f32x4.lt(f32x4.mul(sumOfSizes(dxs, dys), f32x4.splat(f32(dt))), f32x4.splat(f32(SLOW - 0.01))));
      if (i32x4.bitmask(v128.andnot(areShort, v128.load(own_smoothRow + at))) == 15) {
        v128.store(own_pushed + at, f32x4.add(v128.load(own_pushed + at), v128.load(own_held + at)));
        v128.store(own_held + at, i32x4.splat(0));
        v128.store(own_startDx + at, dxs);
        v128.store(own_startDy + at, dys);
        v128.store(own_watched + at, i32x4.splat(0));
        i += 3;
        continue;
      }
    }
    const x = load<f32>(at_x + (row << 2)), y = load<f32>(at_y + (row << 2));
    const wayX = f64(x) - load<f32>(own_fromX + at), wayY = f64(y) - load<f32>(own_fromY + at);
    const most = LONGEST_PUSH + load<f32>(own_pushed + at);
    if (!(wayX * wayX + wayY * wayY <= most * most)) {
      store<f32>(own_fromX + at, x);
      store<f32>(own_fromY + at, y);
    }
    store<f32>(own_pushed + at, load<f32>(own_pushed + at) + load<f32>(own_held + at));
    store<f32>(own_held + at, 0);
    const dx: f32 = row < grouped ? load<f32>(speed_dx + (row << 2)) : 0;
    const dy: f32 = row < grouped ? load<f32>(speed_dy + (row << 2)) : 0;
    const watched = u32(load<i32>(own_smoothRow + at) < 0) | u32((f64(abs(dx)) + f64(abs(dy))) * dt > SLOW);
    store<f32>(own_startDx + at, dx);
    store<f32>(own_startDy + at, dy);
    store<u32>(own_watched + at, watched);
    store<u32>(own_todo + (listed << 2), i);
    listed += watched;
  }
  return listed;
}

// prettier-ignore
export function findMoved(
  count: u32, own_positionRow: usize, own_fromX: usize, own_fromY: usize, own_todo: usize, at_x: usize, at_y: usize,
): u32 {
  let listed: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = load<i32>(own_positionRow + (i << 2));
    if (row < 0) continue;
    if (areInRun(i, count, own_positionRow, 0x7fffffff) && i32x4.all_true(v128.and(
      f32x4.eq(v128.load(at_x + (row << 2)), v128.load(own_fromX + (i << 2))), f32x4.eq(v128.load(at_y + (row << 2)), v128.load(own_fromY + (i << 2))),
    ))) i += 3;
    else if (load<f32>(at_x + (row << 2)) != load<f32>(own_fromX + (i << 2)) || load<f32>(at_y + (row << 2)) != load<f32>(own_fromY + (i << 2)))
      store<u32>(own_todo + (listed++ << 2), i);
  }
  return listed;
}

export function findFlagged(count: u32, bit: u32, own_state: usize, own_todo: usize): u32 {
  let listed: u32 = 0;
  for (let i: u32 = 0; i < count; i += 4) {
    const flagged = i32x4.ne(v128.and(v128.load(own_state + (i << 2)), i32x4.splat(bit)), i32x4.splat(0));
    listed = listFour(own_todo, listed, i32x4.bitmask(flagged), i, count);
  }
  return listed;
}
