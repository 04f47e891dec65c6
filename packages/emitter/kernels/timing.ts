// The SIMD form of src/timing-kernel.ts.
import {
  all,
  both,
  doubles,
  gatherDoubles,
  gatherFloats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  listLanes,
  minus,
  secondsOf,
  setDoubles,
  within,
} from '@kinema/movement-core/kernels/lib/lanes';

export function allPlaced(count: u32, own_placed: usize): bool {
  let i: u32 = 0;
  for (; i + 4 <= count; i += 4) if (!i32x4.all_true(v128.load(own_placed + (i << 2)))) return false;
  for (; i < count; i++) if (!integerAt(own_placed, i)) return false;
  return true;
}

// prettier-ignore
export function recordStarts(
  from: u32, count: u32, grouped: u32, faced: bool,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize, own_startAngle: usize,
  own_positionRow: usize, own_facingRow: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize, facing_angle: usize,
): void {
  let i = from;
  do {
    const a = integerAt(own_positionRow, i);
    const b = integerAt(own_positionRow, i + 1);
    const placed = within(own_positionRow, i, 0x7fffffff);
    const moving = within(own_positionRow, i, grouped);
    setDoubles(own_startX, i, both(placed, gatherFloats(at_x, a, b)));
    setDoubles(own_startY, i, both(placed, gatherFloats(at_y, a, b)));
    setDoubles(own_startDx, i, both(moving, gatherFloats(speed_dx, a, b)));
    setDoubles(own_startDy, i, both(moving, gatherFloats(speed_dy, a, b)));
    let angle = all(0);
    if (faced) angle = both(within(own_facingRow, i, 0x7fffffff), gatherDoubles(facing_angle, integerAt(own_facingRow, i), integerAt(own_facingRow, i + 1)));
    setDoubles(own_startAngle, i, angle);
  } while ((i += 2) < count);
}

// prettier-ignore
export function coolDown(
  from: u32, count: u32, dt: f64, scaled: bool, triggered: bool, trigger: usize,
  own_delay: usize, own_startX: usize, own_rate: usize, own_todo: usize,
): u32 {
  let due: u32 = 0;
  let i = from;
  do {
    const seconds = secondsOf(dt, scaled, own_rate, i);
    const delay = doubles(own_delay, i);
    const started = f64x2.ne(doubles(own_startX, i), all(Infinity));
    let fires = both(started, f64x2.lt(delay, minus(seconds, all(1e-9))));
    if (triggered) fires = v128.andnot(fires, holds(trigger, i, 0));
    due = listLanes(own_todo, due, lanesOf(fires), i, count);
    keepDoubles(own_delay, i, v128.andnot(started, fires), both(f64x2.gt(delay, seconds), minus(delay, seconds)));
  } while ((i += 2) < count);
  return due;
}
