// The SIMD form of src/drivers/coast-kernel.ts.
import {
  all,
  both,
  doubles,
  floats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  listLanes,
  minus,
  narrowed,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  setDoubles,
  setFloats,
  times,
  within,
} from './lib/lanes';

function isUntouched(exact: v128, start: v128): v128 {
  return f64x2.eq(narrowed(exact), start);
}

// prettier-ignore
export function coast(
  count: u32, dt: f64, scaled: bool,
  own_rate: usize, own_status: usize, own_steady: usize, own_owed: usize, own_positionRow: usize, own_todo: usize,
  own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  grouped: u32, at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const seconds = secondsOf(dt, scaled, own_rate, i);
    const steady = doubles(own_steady, i);
    let ready = f64x2.gt(steady, plus(seconds, all(1e-9)));
    if (lanesOf(ready) == 0) {
      left = listLanes(own_todo, left, 3, i, count);
      continue;
    }
    const x = doubles(own_exactX, i);
    const y = doubles(own_exactY, i);
    const dx = doubles(own_exactDx, i);
    const dy = doubles(own_exactDy, i);
    const startDx = floats(own_startDx, i);
    const startDy = floats(own_startDy, i);
    ready = both(ready, both(holds(own_status, i, 1), within(own_positionRow, i, grouped)));
    ready = both(ready, both(isUntouched(x, floats(own_startX, i)), isUntouched(y, floats(own_startY, i))));
    ready = both(ready, both(isUntouched(dx, startDx), isUntouched(dy, startDy)));
    const lanes = lanesOf(ready);
    const nextX = plus(x, times(dx, seconds));
    const nextY = plus(y, times(dy, seconds));
    const row = integerAt(own_positionRow, i);
    if (lanes == 3 && integerAt(own_positionRow, i + 1) == row + 1) {
      setDoubles(own_steady, i, minus(steady, seconds));
      setDoubles(own_owed, i, plus(doubles(own_owed, i), seconds));
      setDoubles(own_exactX, i, nextX);
      setDoubles(own_exactY, i, nextY);
      setFloats(at_x, row, nextX);
      setFloats(at_y, row, nextY);
      store<u64>(speed_dx + (row << 2), load<u64>(own_startDx + (i << 2)));
      store<u64>(speed_dy + (row << 2), load<u64>(own_startDy + (i << 2)));
      continue;
    }
    left = listLanes(own_todo, left, lanes ^ 3, i, count);
    const a = rowIf(lanes, own_positionRow, i, 0);
    const b = rowIf(lanes, own_positionRow, i, 1);
    keepDoubles(own_steady, i, ready, minus(steady, seconds));
    keepDoubles(own_owed, i, ready, plus(doubles(own_owed, i), seconds));
    keepDoubles(own_exactX, i, ready, nextX);
    keepDoubles(own_exactY, i, ready, nextY);
    scatterFloats(at_x, a, b, nextX);
    scatterFloats(at_y, a, b, nextY);
    scatterFloats(speed_dx, a, b, startDx);
    scatterFloats(speed_dy, a, b, startDy);
  }
  return left;
}
