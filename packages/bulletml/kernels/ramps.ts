// The SIMD form of src/ramps-kernel.ts.
import {
  all,
  both,
  doubles,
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
import { forCosine, forSine, isTame, PI, sines, wrapped } from '@kinema/movement-core/kernels/lib/trig';
import { isRunning, isUntouched, neighbours, place } from '@kinema/movement-core/kernels/lib/turns';

const PAIRS: u32 = 32;

/** A value in beat `now`: on its ramp if that has a start, and else as it is. */
function ramped(value: usize, start: usize, from: usize, slope: usize, i: u32, now: v128): v128 {
  const ramps = f64x2.lt(doubles(start, i), all(Infinity));
  if (lanesOf(ramps) == 0) return doubles(value, i);
  return pick(
    ramps,
    plus(doubles(from, i), times(doubles(slope, i), minus(now, doubles(start, i)))),
    doubles(value, i),
  );
}

// prettier-ignore
export function followRamps(
  count: u32, dt: f64, scaled: bool, grouped: u32,
  own_frame: usize, own_until: usize, own_quietUntil: usize, own_scale: usize, own_rotation: usize, own_cos: usize, own_sin: usize,
  own_direction: usize, own_directionStart: usize, own_directionFrom: usize, own_directionSlope: usize,
  own_speed: usize, own_speedStart: usize, own_speedFrom: usize, own_speedSlope: usize,
  own_driftX: usize, own_driftXStart: usize, own_driftXFrom: usize, own_driftXSlope: usize,
  own_driftY: usize, own_driftYStart: usize, own_driftYFrom: usize, own_driftYSlope: usize,
  own_status: usize, own_steady: usize, own_owed: usize,
  own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  own_rate: usize, own_positionRow: usize, own_todo: usize,
  at_x: usize, at_y: usize, velocity_dx: usize, velocity_dy: usize,
): u32 {
  const rows = list(0), readies = list(1), befores = list(2), afters = list(3), angles = list(4), values = list(6);
  let left: u32 = 0;
  for (let k: u32 = 0; k < count; ) {
    let pairs: u32 = 0;
    do {
      const i = integerAt(own_todo, k);
      const listed = neighbours(own_todo, k, count);
      const now = doubles(own_frame, i);
      const seconds = secondsOf(dt, scaled, own_rate, i);
      // The beat begins `before` seconds into the tick, and must be the only one that does.
      const due = minus(doubles(own_until, i), doubles(own_owed, i));
      const before = f64x2.max(due, all(0));
      const after = minus(seconds, before);
      const until = plus(minus(due, before), all(1 / f64(60)));
      const direction = ramped(own_direction, own_directionStart, own_directionFrom, own_directionSlope, i, now);
      const radians = over(times(direction, all(PI)), all(180));
      let ready = both(both(listed, f64x2.lt(now, doubles(own_quietUntil, i))), isRunning(own_status, own_positionRow, i, grouped));
      ready = both(ready, both(f64x2.lt(due, minus(seconds, all(1e-9))), f64x2.ge(until, minus(after, all(1e-9)))));
      ready = both(ready, both(f64x2.gt(seconds, all(0)), isTame(radians)));
      ready = both(ready, isUntouched(own_exactX, own_exactY, own_startX, own_startY, i));
      ready = both(ready, isUntouched(own_exactDx, own_exactDy, own_startDx, own_startDy, i));
      const refused = lanesOf(v128.andnot(listed, ready));
      k += 1 + (lanesOf(listed) >> 1);
      if (refused & 1) setInteger(own_todo, left++, i);
      if (refused >> 1) setInteger(own_todo, left++, i + 1);
      if (lanesOf(ready) == 0) continue;
      const angle = wrapped(both(ready, radians));
      keepDoubles(own_direction, i, ready, direction);
      keepDoubles(own_until, i, ready, minus(until, after));
      keepDoubles(own_steady, i, ready, plus(minus(until, after), all(2e-9)));
      keepDoubles(own_owed, i, ready, all(0));
      setInteger(rows, pairs, i);
      setDoubles(readies, 2 * pairs, ready);
      setDoubles(befores, 2 * pairs, before);
      setDoubles(afters, 2 * pairs, after);
      setDoubles(angles, 4 * pairs, forSine(angle));
      setDoubles(angles, 4 * pairs + 2, forCosine(angle));
      pairs++;
    } while (pairs < PAIRS && k < count);
    if (pairs == 0) continue;
    sines(angles, values, pairs << 5);

    for (let p: u32 = 0; p < pairs; p++) {
      const i = integerAt(rows, p);
      const ready = doubles(readies, 2 * p);
      const now = doubles(own_frame, i);
      const speed = ramped(own_speed, own_speedStart, own_speedFrom, own_speedSlope, i, now);
      const driftX = ramped(own_driftX, own_driftXStart, own_driftXFrom, own_driftXSlope, i, now);
      const driftY = ramped(own_driftY, own_driftYStart, own_driftYFrom, own_driftYSlope, i, now);
      keepDoubles(own_speed, i, ready, speed);
      keepDoubles(own_driftX, i, ready, driftX);
      keepDoubles(own_driftY, i, ready, driftY);
      keepDoubles(own_frame, i, ready, plus(now, all(1)));
      let dx = times(times(plus(times(doubles(values, 4 * p), speed), driftX), doubles(own_scale, i)), all(60));
      let dy = times(times(plus(times(f64x2.neg(doubles(values, 4 * p + 2)), speed), driftY), doubles(own_scale, i)), all(60));
      const turned = f64x2.ne(doubles(own_rotation, i), all(0));
      if (lanesOf(turned)) {
        const along = dx;
        dx = pick(turned, minus(times(along, doubles(own_cos, i)), times(dy, doubles(own_sin, i))), dx);
        dy = pick(turned, plus(times(along, doubles(own_sin, i)), times(dy, doubles(own_cos, i))), dy);
      }
      const x = plus(plus(doubles(own_exactX, i), times(doubles(own_exactDx, i), doubles(befores, 2 * p))), times(dx, doubles(afters, 2 * p)));
      const y = plus(plus(doubles(own_exactY, i), times(doubles(own_exactDy, i), doubles(befores, 2 * p))), times(dy, doubles(afters, 2 * p)));
      keepDoubles(own_exactX, i, ready, x);
      keepDoubles(own_exactY, i, ready, y);
      keepDoubles(own_exactDx, i, ready, dx);
      keepDoubles(own_exactDy, i, ready, dy);
      place(ready, own_positionRow, i, x, y, dx, dy, at_x, at_y, velocity_dx, velocity_dy);
    }
  }
  return left;
}
