// The SIMD form of src/glide-kernel.ts.
import { easedGroups, slopeMiddle } from '@kinema/movement-core/kernels/lib/easing';
import {
  all,
  both,
  doubles,
  floats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  minus,
  over,
  plus,
  secondsOf,
  setDoubles,
  setInteger,
  times,
} from '@kinema/movement-core/kernels/lib/lanes';
import { list } from '@kinema/movement-core/kernels/lib/rows';
import { isRunning, isUntouched, neighbours, place } from '@kinema/movement-core/kernels/lib/turns';

/** Pairs of rows in a block. Each has four pairs of values to ease. */
const PAIRS: u32 = 24;
const ACCELERATING: u32 = 31;

// prettier-ignore
export function glide(
  from: u32, to: u32, dt: f64, scaled: bool, grouped: u32,
  own_glide: usize, own_elapsed: usize, own_duration: usize, own_waitAt: usize, own_waited: usize, own_waitFor: usize,
  own_wayX: usize, own_wayY: usize, own_fixX: usize, own_fixY: usize, own_coastX: usize, own_coastY: usize,
  own_status: usize, own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  own_rate: usize, own_positionRow: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  const rows = list(0), kinds = list(1), movings = list(2), ts = list(4), values = list(7);
  let k = from;
  for (let stopped = false; !stopped && k < to; ) {
    let pairs: u32 = 0;
    do {
      const i = integerAt(own_todo, k);
      const kind = integerAt(own_glide, i);
      const seconds = secondsOf(dt, scaled, own_rate, i);
      const running = both(neighbours(own_todo, k, to), isRunning(own_status, own_positionRow, i, grouped));
      const still = both(running, f64x2.eq(seconds, all(0)));
      const duration = doubles(own_duration, i);
      const horizon = plus(seconds, all(1e-9));
      let moving = both(v128.andnot(running, still), holds(own_glide, i, kind == 0 ? -1 : kind));
      moving = both(moving, f64x2.gt(minus(duration, doubles(own_elapsed, i)), horizon));
      moving = both(moving, isUntouched(own_exactX, own_exactY, own_startX, own_startY, i));
      const waits = load<u64>(own_waitAt + (i << 2)) != 0;
      if (waits) moving = both(moving, f64x2.gt(minus(doubles(own_waitFor, i), doubles(own_waited, i)), horizon));
      const coasting = both(f64x2.eq(doubles(own_coastX, i), doubles(own_exactDx, i)), f64x2.eq(doubles(own_coastY, i), doubles(own_exactDy, i)));
      if (lanesOf(coasting)) moving = v128.andnot(moving, v128.andnot(coasting, isUntouched(own_exactDx, own_exactDy, own_startDx, own_startDy, i)));
      const elapsed = plus(doubles(own_elapsed, i), seconds);
      if (kind != ACCELERATING) {
        const t = over(elapsed, duration);
        const before = over(minus(elapsed, seconds), duration);
        const middle = slopeMiddle(t);
        moving = both(moving, both(f64x2.gt(before, all(0)), f64x2.lt(t, all(1))));
        setDoubles(ts, 8 * pairs, t);
        setDoubles(ts, 8 * pairs + 2, before);
        setDoubles(ts, 8 * pairs + 4, plus(middle, all(1e-6)));
        setDoubles(ts, 8 * pairs + 6, minus(middle, all(1e-6)));
      }
      const lanes = lanesOf(v128.or(moving, still));
      stopped = !(lanes & 1);
      if (stopped) break;
      if (lanesOf(still)) place(still, own_positionRow, i, floats(own_startX, i), floats(own_startY, i), floats(own_startDx, i), floats(own_startDy, i), at_x, at_y, speed_dx, speed_dy);
      keepDoubles(own_elapsed, i, moving, elapsed);
      if (waits) keepDoubles(own_waited, i, moving, plus(doubles(own_waited, i), seconds));
      if (lanesOf(coasting)) {
        keepDoubles(own_coastX, i, both(moving, coasting), doubles(own_exactDx, i));
        keepDoubles(own_coastY, i, both(moving, coasting), doubles(own_exactDy, i));
      }
      setInteger(rows, pairs, i);
      setInteger(kinds, pairs, lanesOf(moving) ? kind : 99);
      setDoubles(movings, 2 * pairs, moving);
      k += 1 + (lanes >> 1);
    } while (++pairs < PAIRS && k < to);
    easedGroups(kinds, pairs, 64, ts, values);

    for (let p: u32 = 0; p < pairs; p++) {
      const i = integerAt(rows, p);
      const moving = doubles(movings, 2 * p);
      const seconds = secondsOf(dt, scaled, own_rate, i);
      const wayX = doubles(own_wayX, i);
      const wayY = doubles(own_wayY, i);
      let dx = doubles(own_coastX, i);
      let dy = doubles(own_coastY, i);
      let x = plus(doubles(own_exactX, i), times(dx, seconds));
      let y = plus(doubles(own_exactY, i), times(dy, seconds));
      if (integerAt(kinds, p) == ACCELERATING) {
        x = plus(x, times(times(times(wayX, seconds), seconds), all(0.5)));
        y = plus(y, times(times(times(wayY, seconds), seconds), all(0.5)));
        keepDoubles(own_coastX, i, moving, (dx = plus(dx, times(wayX, seconds))));
        keepDoubles(own_coastY, i, moving, (dy = plus(dy, times(wayY, seconds))));
        dx = plus(dx, all(0));
        dy = plus(dy, all(0));
      } else {
        const share = minus(doubles(values, 8 * p), doubles(values, 8 * p + 2));
        const rate = over(over(minus(doubles(values, 8 * p + 4), doubles(values, 8 * p + 6)), all(2e-6)), doubles(own_duration, i));
        x = plus(x, plus(times(wayX, share), times(doubles(own_fixX, i), seconds)));
        y = plus(y, plus(times(wayY, share), times(doubles(own_fixY, i), seconds)));
        dx = plus(plus(plus(times(wayX, rate), doubles(own_fixX, i)), all(0)), dx);
        dy = plus(plus(plus(times(wayY, rate), doubles(own_fixY, i)), all(0)), dy);
      }
      keepDoubles(own_exactX, i, moving, x);
      keepDoubles(own_exactY, i, moving, y);
      keepDoubles(own_exactDx, i, moving, dx);
      keepDoubles(own_exactDy, i, moving, dy);
      place(moving, own_positionRow, i, x, y, dx, dy, at_x, at_y, speed_dx, speed_dy);
    }
  }
  return k;
}
