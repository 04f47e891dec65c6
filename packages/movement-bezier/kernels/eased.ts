// The SIMD form of src/eased-kernel.ts.
import { easedGroups, eased, isEasable, slopeMiddle } from '@kinema/movement-core/kernels/lib/easing';
import {
  all,
  both,
  doubleAt,
  doubles,
  floats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  minus,
  over,
  pick,
  plus,
  secondsOf,
  setDoubles,
  setInteger,
  times,
} from '@kinema/movement-core/kernels/lib/lanes';
import { list } from '@kinema/movement-core/kernels/lib/rows';
import { isRunning, isUntouched, neighbours, place } from '@kinema/movement-core/kernels/lib/turns';
import { pieceAt } from './lib/table';

/** Pairs of rows in a block. Each has three pairs of values to ease. */
const PAIRS: u32 = 32;

/** `Track.sample`: writes x and y of the point to `out`, and then those of its slope. */
function sample(tables: usize, table: usize, hint: usize, u: f64, out: usize): void {
  const inside = u > 0 && u < 1;
  const end: f64 = u < 1 ? 0 : 1;
  const piece = pieceAt(tables, table, hint, inside ? u : end);
  const v = f64x2.splat((inside ? u : end) - load<f64>(piece));
  const cubic = times(v128.load(piece, 16), v);
  const square = plus(cubic, v128.load(piece, 32));
  const linear = plus(times(square, v), v128.load(piece, 48));
  const slope = plus(times(plus(cubic, square), v), linear);
  v128.store(out, slope, 16);
  if (inside) v128.store(out, plus(times(linear, v), v128.load(piece, 64)));
  else
    v128.store(
      out,
      plus(v128.load(tables + (load<u32>(table) << 3) - (u < 1 ? 32 : 16)), times(slope, all(u - end))),
    );
}

function markerCount(tables: usize, table: usize, i: u32): f64 {
  return doubleAt(tables, integerAt(table, i) - 5);
}

/** True if a marker lies from one share of a path to another, ends included. */
function meetsMarker(tables: usize, table: usize, i: u32, from: f64, to: f64): bool {
  const count = u32(markerCount(tables, table, i));
  for (let k: u32 = 0; k < count; k++) {
    const at = doubleAt(tables, integerAt(table, i) - 6 - k);
    if (at >= min(from, to) && at <= max(from, to)) return true;
  }
  return false;
}

// prettier-ignore
export function followEased(
  from: u32, to: u32, dt: f64, scaled: bool, marked: bool, grouped: u32, tables: usize,
  own_ease: usize, own_relative: usize, own_anchored: usize, own_returning: usize,
  own_progress: usize, own_pace: usize, own_limit: usize, own_table: usize, own_hint: usize,
  own_xx: usize, own_xy: usize, own_yx: usize, own_yy: usize, own_originX: usize, own_originY: usize,
  own_status: usize, own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  own_rate: usize, own_positionRow: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  const indexes = list(0), easings = list(1), movings = list(2), stills = list(3), ts = list(4), values = list(7);
  const ends = list(10), endValues = list(12), samples = list(14);
  let k = from;
  for (let stopped = false; !stopped && k < to; ) {
    let pairs: u32 = 0;
    do {
      const i = integerAt(own_todo, k);
      const easing = integerAt(own_ease, i);
      const seconds = secondsOf(dt, scaled, own_rate, i);
      const progress = doubles(own_progress, i);
      const pace = doubles(own_pace, i);
      const next = plus(progress, times(pace, seconds));
      const running = both(neighbours(own_todo, k, to), isRunning(own_status, own_positionRow, i, grouped));
      const still = both(running, f64x2.eq(seconds, all(0)));
      const remaining = pick(holds(own_returning, i, 0), minus(all(1), progress), progress);
      let moving = both(v128.andnot(running, still), holds(own_ease, i, easing == 0 ? -1 : easing));
      moving = both(moving, f64x2.gt(remaining, times(times(f64x2.abs(pace), plus(seconds, all(2e-9))), all(1.000001))));
      moving = both(moving, isEasable(next));
      if (load<u64>(own_relative + (i << 2)) | load<u64>(own_anchored + (i << 2))) {
        const kept = isUntouched(own_exactX, own_exactY, own_startX, own_startY, i);
        moving = both(moving, pick(holds(own_anchored, i, 0), holds(own_relative, i, 0), kept));
      }
      if (marked) {
        const lead = times(pace, all(1e-9));
        setDoubles(ends, 4 * pairs, plus(progress, lead));
        setDoubles(ends, 4 * pairs + 2, plus(next, lead));
        moving = both(moving, both(isEasable(plus(progress, lead)), isEasable(plus(next, lead))));
      }
      const lanes = lanesOf(v128.or(moving, still));
      stopped = !(lanes & 1);
      if (stopped) break;
      const middle = slopeMiddle(next);
      setInteger(indexes, pairs, k);
      setInteger(easings, pairs, lanesOf(moving) ? easing : 99);
      setDoubles(movings, 2 * pairs, moving);
      setDoubles(stills, 2 * pairs, still);
      setDoubles(ts, 6 * pairs, pick(moving, next, all(0.5)));
      setDoubles(ts, 6 * pairs + 2, plus(middle, all(1e-6)));
      setDoubles(ts, 6 * pairs + 4, minus(middle, all(1e-6)));
      k += 1 + (lanes >> 1);
    } while (++pairs < PAIRS && k < to);
    easedGroups(easings, pairs, 48, ts, values);

    for (let p: u32 = 0; p < pairs; p++) {
      const i = integerAt(own_todo, integerAt(indexes, p));
      let moving = doubles(movings, 2 * p);
      const still = doubles(stills, 2 * p);
      let lanes = lanesOf(moving);
      let last = false;
      if (marked && lanes && ((lanes & 1 && markerCount(tables, own_table, i) > 0) || (lanes >> 1 && markerCount(tables, own_table, i + 1) > 0))) {
        eased(integerAt(easings, p), ends + 32 * p, endValues, 32);
        if (lanes & 1 && meetsMarker(tables, own_table, i, doubleAt(endValues, 0), doubleAt(endValues, 2))) return integerAt(indexes, p);
        last = lanes >> 1 && meetsMarker(tables, own_table, i + 1, doubleAt(endValues, 1), doubleAt(endValues, 3));
        if (last) moving = both(moving, i64x2(-1, 0));
        lanes = lanesOf(moving);
      }
      if (lanesOf(still)) place(still, own_positionRow, i, floats(own_startX, i), floats(own_startY, i), floats(own_startDx, i), floats(own_startDy, i), at_x, at_y, speed_dx, speed_dy);
      if (lanes & 1) sample(tables, own_table + (i << 2), own_hint + (i << 2), doubleAt(values, 6 * p), samples);
      if (lanes >> 1) sample(tables, own_table + (i << 2) + 4, own_hint + (i << 2) + 4, doubleAt(values, 6 * p + 1), samples + 32);
      const pointX = v128.shuffle<f64>(v128.load(samples), v128.load(samples, 32), 0, 2);
      const pointY = v128.shuffle<f64>(v128.load(samples), v128.load(samples, 32), 1, 3);
      const slopeX = v128.shuffle<f64>(v128.load(samples, 16), v128.load(samples, 48), 0, 2);
      const slopeY = v128.shuffle<f64>(v128.load(samples, 16), v128.load(samples, 48), 1, 3);
      const rate = times(doubles(own_pace, i), over(minus(doubles(values, 6 * p + 2), doubles(values, 6 * p + 4)), all(2e-6)));
      const xx = doubles(own_xx, i), xy = doubles(own_xy, i), yx = doubles(own_yx, i), yy = doubles(own_yy, i);
      const x = plus(plus(times(xx, pointX), times(yx, pointY)), doubles(own_originX, i));
      const y = plus(plus(times(xy, pointX), times(yy, pointY)), doubles(own_originY, i));
      const dx = times(plus(times(xx, slopeX), times(yx, slopeY)), rate);
      const dy = times(plus(times(xy, slopeX), times(yy, slopeY)), rate);
      keepDoubles(own_progress, i, moving, doubles(ts, 6 * p));
      keepDoubles(own_limit, i, moving, doubles(ts, 6 * p));
      keepDoubles(own_exactX, i, moving, x);
      keepDoubles(own_exactY, i, moving, y);
      keepDoubles(own_exactDx, i, moving, dx);
      keepDoubles(own_exactDy, i, moving, dy);
      place(moving, own_positionRow, i, x, y, dx, dy, at_x, at_y, speed_dx, speed_dy);
      if (last) return integerAt(indexes, p) + 1;
    }
  }
  return k;
}
