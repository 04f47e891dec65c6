// The SIMD form of src/slopes-kernel.ts.
import {
  all,
  both,
  doubles,
  floats,
  gatherFloats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  minus,
  pick,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  setFloats,
  setInteger,
  times,
  within,
} from '@kinema/movement-core/kernels/lib/lanes';
import { isRunning, isUntouched, neighbours, place } from '@kinema/movement-core/kernels/lib/turns';

// prettier-ignore
export function climb(
  count: u32, dt: f64, scaled: bool, grouped: u32,
  own_climb: usize, own_paused: usize, own_elapsed: usize, own_duration: usize, own_lapTime: usize,
  own_fromX: usize, own_fromY: usize, own_fromZ: usize, own_shownZ: usize, own_owed: usize,
  own_status: usize, own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize, own_startX: usize, own_startY: usize,
  own_rate: usize, own_positionRow: usize, own_heightRow: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize, height_z: usize,
): u32 {
  let left: u32 = 0;
  let k: u32 = 0;
  do {
    const i = integerAt(own_todo, k);
    const listed = neighbours(own_todo, k, count);
    const seconds = secondsOf(dt, scaled, own_rate, i);
    const rise = doubles(own_climb, i);
    const height = gatherFloats(height_z, integerAt(own_heightRow, i), integerAt(own_heightRow, i + (lanesOf(listed) >> 1)));
    let ready = both(both(listed, f64x2.ne(rise, all(0))), isRunning(own_status, own_positionRow, i, grouped));
    ready = both(ready, both(within(own_heightRow, i, 0x7fffffff), f64x2.eq(height, floats(own_shownZ, i))));
    ready = both(ready, both(holds(own_paused, i, 0), f64x2.eq(doubles(own_owed, i), all(0))));
    ready = both(ready, f64x2.gt(minus(doubles(own_duration, i), doubles(own_elapsed, i)), plus(seconds, all(1e-9))));
    ready = both(ready, both(f64x2.gt(seconds, all(0)), isUntouched(own_exactX, own_exactY, own_startX, own_startY, i)));
    const refused = lanesOf(v128.andnot(listed, ready));
    k += 1 + (lanesOf(listed) >> 1);
    if (refused & 1) setInteger(own_todo, left++, i);
    if (refused >> 1) setInteger(own_todo, left++, i + 1);
    if (lanesOf(ready) == 0) continue;
    const elapsed = plus(doubles(own_elapsed, i), seconds);
    const dx = doubles(own_exactDx, i);
    const dy = doubles(own_exactDy, i);
    const x = plus(doubles(own_fromX, i), times(dx, elapsed));
    const y = plus(doubles(own_fromY, i), times(dy, elapsed));
    const z = plus(doubles(own_fromZ, i), times(rise, elapsed));
    keepDoubles(own_elapsed, i, ready, elapsed);
    keepDoubles(own_lapTime, i, ready, plus(doubles(own_lapTime, i), seconds));
    keepDoubles(own_exactX, i, ready, x);
    keepDoubles(own_exactY, i, ready, y);
    setFloats(own_shownZ, i, pick(ready, z, floats(own_shownZ, i)));
    scatterFloats(height_z, rowIf(lanesOf(ready), own_heightRow, i, 0), rowIf(lanesOf(ready), own_heightRow, i, 1), z);
    place(ready, own_positionRow, i, x, y, dx, dy, at_x, at_y, speed_dx, speed_dy);
  } while (k < count);
  return left;
}
