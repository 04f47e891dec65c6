// The SIMD form of src/trail-kernel.ts.
import {
  all,
  both,
  doubles,
  floats,
  gatherDoubles,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  listLanes,
  narrowed,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  within,
  pick,
} from '@kinema/movement-core/kernels/lib/lanes';

// prettier-ignore
export function hold(
  count: u32, dt: f64, scaled: bool, grouped: u32,
  own_status: usize, own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  own_turnTime: usize, own_rate: usize, own_positionRow: usize, own_reference: usize, own_referentX: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const seconds = secondsOf(dt, scaled, own_rate, i);
    const x = narrowed(doubles(own_exactX, i));
    const y = narrowed(doubles(own_exactY, i));
    const dx = floats(own_startDx, i);
    const dy = floats(own_startDy, i);
    const led = f64x2.eq(gatherDoubles(own_referentX, integerAt(own_reference, i), integerAt(own_reference, i + 1)), all(1));
    const placed = both(f64x2.eq(x, floats(own_startX, i)), f64x2.eq(y, floats(own_startY, i)));
    const paced = both(f64x2.eq(narrowed(doubles(own_exactDx, i)), dx), f64x2.eq(narrowed(doubles(own_exactDy, i)), dy));
    const running = both(holds(own_status, i, 1), within(own_positionRow, i, grouped));
    const still = f64x2.eq(seconds, all(0));
    const ready = both(running, v128.or(still, both(led, both(placed, paced))));
    const a = rowIf(lanesOf(ready), own_positionRow, i, 0);
    const b = rowIf(lanesOf(ready), own_positionRow, i, 1);
    left = listLanes(own_todo, left, lanesOf(ready) ^ 3, i, count);
    keepDoubles(own_turnTime, i, v128.andnot(ready, still), seconds);
    scatterFloats(at_x, a, b, pick(still, floats(own_startX, i), x));
    scatterFloats(at_y, a, b, pick(still, floats(own_startY, i), y));
    scatterFloats(speed_dx, a, b, plus(pick(still, dx, doubles(own_exactDx, i)), all(0)));
    scatterFloats(speed_dy, a, b, plus(pick(still, dy, doubles(own_exactDy, i)), all(0)));
  }
  return left;
}
