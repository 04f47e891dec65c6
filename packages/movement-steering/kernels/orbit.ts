// The SIMD form of src/orbit-kernel.ts.
import {
  all,
  both,
  doubles,
  floats,
  gatherDoubles,
  gatherFloats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  lengthOf,
  listLanes,
  minus,
  narrowed,
  over,
  pick,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  setDoubles,
  setInteger,
  times,
  within,
} from '@kinema/movement-core/kernels/lib/lanes';
import { BLOCK, list } from '@kinema/movement-core/kernels/lib/rows';
import { forCosine, forSine, isTame, sines, wrapped } from '@kinema/movement-core/kernels/lib/trig';

/** One axis of the middle. It is infinite along x if the centre is gone. */
function middleOf(centered: bool, referents: usize, reference: usize, offset: usize, i: u32): v128 {
  const center = centered
    ? gatherDoubles(referents, integerAt(reference, i), integerAt(reference, i + 1))
    : all(0);
  return plus(center, floats(offset, i));
}

/** The share of the miss that is left, and how fast that shrinks before it is divided by `joinTime`. */
function missLeft(t: v128): v128 {
  return minus(all(1), times(times(t, t), minus(all(3), times(all(2), t))));
}

function missRate(miss: v128, t: v128, joinTime: v128): v128 {
  return over(times(times(times(miss, all(6)), t), minus(all(1), t)), joinTime);
}

// prettier-ignore
export function recordMiddles(
  count: u32, centered: bool,
  own_centerX: usize, own_centerY: usize, own_middleX: usize, own_middleY: usize, own_turnTime: usize, own_plainRow: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize, own_todo: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const x = middleOf(centered, own_referentX, own_reference, own_centerX, i);
    const rare = holds(own_plainRow, i, -2);
    const found = v128.andnot(f64x2.lt(x, all(Infinity)), rare);
    setDoubles(own_turnTime, i, all(-1));
    keepDoubles(own_middleX, i, found, x);
    keepDoubles(own_middleY, i, found, middleOf(centered, own_referentY, own_reference, own_centerY, i));
    left = listLanes(own_todo, left, lanesOf(rare), i, count);
  }
  return left;
}

// prettier-ignore
export function circle(
  count: u32, dt: f64, scaled: bool, centered: bool, grouped: u32,
  own_radius: usize, own_angle: usize, own_turnRate: usize, own_middleX: usize, own_middleY: usize, own_adrift: usize,
  own_joinTime: usize, own_joined: usize, own_missX: usize, own_missY: usize, own_turnTime: usize,
  own_status: usize, own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_startX: usize, own_startY: usize, own_startDx: usize, own_startDy: usize,
  own_seenAngle: usize, own_cos: usize, own_sin: usize, own_rate: usize, own_positionRow: usize,
  own_reference: usize, own_referentX: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  const readies = list(0), angles = list(1), values = list(3);
  let left: u32 = 0;
  for (let first: u32 = 0; first < count; first += BLOCK) {
    const rows = min(count - first, BLOCK);
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = first + k;
      const seconds = secondsOf(dt, scaled, own_rate, i);
      const next = plus(doubles(own_angle, i), times(doubles(own_turnRate, i), seconds));
      const startX = floats(own_startX, i);
      const startY = floats(own_startY, i);
      const running = both(holds(own_status, i, 1), within(own_positionRow, i, grouped));
      const still = both(running, f64x2.eq(seconds, all(0)));
      const untouched = both(f64x2.eq(narrowed(doubles(own_exactX, i)), startX), f64x2.eq(narrowed(doubles(own_exactY, i)), startY));
      let ready = both(both(v128.andnot(running, still), untouched), both(holds(own_adrift, i, 0), isTame(next)));
      if (centered) {
        const centerX = gatherDoubles(own_referentX, integerAt(own_reference, i), integerAt(own_reference, i + 1));
        ready = both(ready, f64x2.lt(centerX, all(Infinity)));
      }
      if (lanesOf(still)) {
        const a = rowIf(lanesOf(still), own_positionRow, i, 0);
        const b = rowIf(lanesOf(still), own_positionRow, i, 1);
        scatterFloats(at_x, a, b, startX);
        scatterFloats(at_y, a, b, startY);
        scatterFloats(speed_dx, a, b, plus(floats(own_startDx, i), all(0)));
        scatterFloats(speed_dy, a, b, plus(floats(own_startDy, i), all(0)));
      }
      left = listLanes(own_todo, left, lanesOf(v128.or(ready, still)) ^ 3, i, count);
      const angle = wrapped(both(ready, next));
      keepDoubles(own_angle, i, ready, angle);
      keepDoubles(own_turnTime, i, ready, seconds);
      keepDoubles(own_joined, i, ready, plus(doubles(own_joined, i), seconds));
      setDoubles(own_seenAngle, i, angle);
      setDoubles(readies, k, ready);
      setDoubles(angles, 2 * k, forCosine(angle));
      setDoubles(angles, 2 * k + 2, forSine(angle));
    }
    sines(angles, values, ((rows + 1) & ~1) << 4);
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = first + k;
      const ready = doubles(readies, k);
      const armX = times(doubles(own_radius, i), doubles(values, 2 * k));
      const armY = times(doubles(own_radius, i), doubles(values, 2 * k + 2));
      setDoubles(own_cos, i, doubles(values, 2 * k));
      setDoubles(own_sin, i, doubles(values, 2 * k + 2));
      let x = plus(doubles(own_middleX, i), armX);
      let y = plus(doubles(own_middleY, i), armY);
      let dx = times(f64x2.neg(armY), doubles(own_turnRate, i));
      let dy = times(armX, doubles(own_turnRate, i));
      const joinTime = doubles(own_joinTime, i);
      const joining = f64x2.lt(doubles(own_joined, i), joinTime);
      if (lanesOf(joining)) {
        const t = over(doubles(own_joined, i), joinTime);
        x = pick(joining, plus(x, times(doubles(own_missX, i), missLeft(t))), x);
        y = pick(joining, plus(y, times(doubles(own_missY, i), missLeft(t))), y);
        dx = pick(joining, minus(dx, missRate(doubles(own_missX, i), t, joinTime)), dx);
        dy = pick(joining, minus(dy, missRate(doubles(own_missY, i), t, joinTime)), dy);
      }
      const a = rowIf(lanesOf(ready), own_positionRow, i, 0);
      const b = rowIf(lanesOf(ready), own_positionRow, i, 1);
      keepDoubles(own_exactX, i, ready, x);
      keepDoubles(own_exactY, i, ready, y);
      keepDoubles(own_exactDx, i, ready, dx);
      keepDoubles(own_exactDy, i, ready, dy);
      scatterFloats(at_x, a, b, x);
      scatterFloats(at_y, a, b, y);
      scatterFloats(speed_dx, a, b, plus(dx, all(0)));
      scatterFloats(speed_dy, a, b, plus(dy, all(0)));
    }
  }
  return left;
}

// prettier-ignore
export function recenter(
  count: u32, pass: i32, centered: bool, displaced: bool, grouped: u32,
  own_centerX: usize, own_centerY: usize, own_radius: usize, own_angle: usize, own_turnRate: usize,
  own_middleX: usize, own_middleY: usize, own_adrift: usize,
  own_joinTime: usize, own_joined: usize, own_missX: usize, own_missY: usize, own_turnTime: usize,
  own_exactX: usize, own_exactY: usize, own_exactDx: usize, own_exactDy: usize,
  own_seenAngle: usize, own_cos: usize, own_sin: usize, own_plainRow: usize, own_beneathRow: usize, own_placedIn: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
  beneath_x: usize, beneath_y: usize, beneath_shownX: usize, beneath_shownY: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const middleX = middleOf(centered, own_referentX, own_reference, own_centerX, i);
    const middleY = middleOf(centered, own_referentY, own_reference, own_centerY, i);
    const movedX = minus(middleX, doubles(own_middleX, i));
    const movedY = minus(middleY, doubles(own_middleY, i));
    const seconds = doubles(own_turnTime, i);
    const due = v128.andnot(f64x2.lt(middleX, all(Infinity)), holds(own_placedIn, i, pass));
    const plain = both(due, within(own_plainRow, i, grouped));
    const idle = both(plain, f64x2.lt(seconds, all(0)));
    const ready = both(plain, both(f64x2.gt(seconds, all(0)), f64x2.eq(doubles(own_angle, i), doubles(own_seenAngle, i))));
    if (lanesOf(idle)) {
      const adrift = lanesOf(both(idle, f64x2.gt(lengthOf(movedX, movedY), all(0.01))));
      if (adrift & 1) setInteger(own_adrift, i, 1);
      if (adrift >> 1) setInteger(own_adrift, i + 1, 1);
    }
    left = listLanes(own_todo, left, lanesOf(v128.andnot(due, v128.or(idle, ready))), i, count);
    const armX = times(doubles(own_radius, i), doubles(own_cos, i));
    const armY = times(doubles(own_radius, i), doubles(own_sin, i));
    let x = plus(middleX, armX);
    let y = plus(middleY, armY);
    let dx = times(f64x2.neg(armY), doubles(own_turnRate, i));
    let dy = times(armX, doubles(own_turnRate, i));
    const joinTime = doubles(own_joinTime, i);
    const joining = f64x2.lt(doubles(own_joined, i), joinTime);
    if (lanesOf(joining)) {
      const t = over(doubles(own_joined, i), joinTime);
      x = pick(joining, plus(x, times(doubles(own_missX, i), missLeft(t))), x);
      y = pick(joining, plus(y, times(doubles(own_missY, i), missLeft(t))), y);
      dx = pick(joining, minus(dx, missRate(doubles(own_missX, i), t, joinTime)), dx);
      dy = pick(joining, minus(dy, missRate(doubles(own_missY, i), t, joinTime)), dy);
    }
    dx = plus(plus(dx, over(movedX, seconds)), all(0));
    dy = plus(plus(dy, over(movedY, seconds)), all(0));
    keepDoubles(own_middleX, i, ready, middleX);
    keepDoubles(own_middleY, i, ready, middleY);
    keepDoubles(own_exactX, i, ready, x);
    keepDoubles(own_exactY, i, ready, y);
    keepDoubles(own_exactDx, i, ready, dx);
    keepDoubles(own_exactDy, i, ready, dy);
    const a = rowIf(lanesOf(ready), own_plainRow, i, 0);
    const b = rowIf(lanesOf(ready), own_plainRow, i, 1);
    const offset = displaced ? both(ready, within(own_beneathRow, i, 0x7fffffff)) : all(0);
    if (lanesOf(offset)) {
      const c = rowIf(lanesOf(offset), own_beneathRow, i, 0);
      const d = rowIf(lanesOf(offset), own_beneathRow, i, 1);
      const shownX = pick(offset, plus(x, minus(gatherFloats(at_x, a, b), gatherFloats(beneath_x, c, d))), x);
      const shownY = pick(offset, plus(y, minus(gatherFloats(at_y, a, b), gatherFloats(beneath_y, c, d))), y);
      scatterFloats(beneath_x, c, d, x);
      scatterFloats(beneath_y, c, d, y);
      scatterFloats(beneath_shownX, c, d, (x = shownX));
      scatterFloats(beneath_shownY, c, d, (y = shownY));
    }
    scatterFloats(at_x, a, b, x);
    scatterFloats(at_y, a, b, y);
    scatterFloats(speed_dx, a, b, dx);
    scatterFloats(speed_dy, a, b, dy);
  }
  return left;
}

// prettier-ignore
export function findShifted(
  count: u32, centered: bool,
  own_centerX: usize, own_centerY: usize, own_middleX: usize, own_middleY: usize, own_turnTime: usize, own_plainRow: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize, own_todo: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const x = f64x2.abs(minus(middleOf(centered, own_referentX, own_reference, own_centerX, i), doubles(own_middleX, i)));
    const y = f64x2.abs(minus(middleOf(centered, own_referentY, own_reference, own_centerY, i), doubles(own_middleY, i)));
    const shifted = v128.or(f64x2.gt(plus(x, y), all(0.005)), holds(own_plainRow, i, -2));
    if (lanesOf(shifted)) left = listLanes(own_todo, left, lanesOf(both(shifted, f64x2.ge(doubles(own_turnTime, i), all(0)))), i, count);
  }
  return left;
}
