// The SIMD form of src/curve-kernel.ts.
import { exponentials, logarithms } from '@kinema/movement-core/kernels/lib/exp';
import {
  all,
  both,
  doubles,
  floats,
  gatherDoubles,
  gatherFloats,
  integerAt,
  keepDoubles,
  lanesOf,
  least,
  lengthOf,
  listLanes,
  minus,
  most,
  over,
  pick,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  setDoubles,
  setFloats,
  setInteger,
  times,
  within,
} from '@kinema/movement-core/kernels/lib/lanes';
import { BLOCK, list, runAt, scatterFour } from '@kinema/movement-core/kernels/lib/rows';
import {
  directions,
  forCosine,
  forSine,
  isTame,
  sines,
  wrapped,
} from '@kinema/movement-core/kernels/lib/trig';

/** The bits of `kinds`. */
const PUSHED = 1;
const DRAGGED = 2;
const LIMITED = 4;

function stepOf(dt: f64, scaled: bool, rate: usize, i: u32): v128 {
  return least(secondsOf(dt, scaled, rate, i), all(1e30));
}

/** A field of the component of one `kind`, or `absent` for an entity without it. The `lead` needs no map of rows. */
function fieldOf(kind: u32, kinds: u32, lead: u32, column: usize, rows: usize, i: u32, absent: v128): v128 {
  if (!(kinds & kind)) return absent;
  if (lead == kind) return floats(column, i);
  return pick(
    within(rows, i, 0x7fffffff),
    gatherFloats(column, integerAt(rows, i), integerAt(rows, i + 1)),
    absent,
  );
}

function dragFieldOf(lead: u32, column: usize, rows: usize, i: u32): v128 {
  return lead == DRAGGED
    ? doubles(column, i)
    : gatherDoubles(column, integerAt(rows, i), integerAt(rows, i + 1));
}

/** The share of a velocity that its limit leaves. */
function shareLeft(dx: v128, dy: v128, limit: v128): v128 {
  const speed = lengthOf(dx, dy);
  return pick(f64x2.gt(speed, limit), over(limit, speed), all(1));
}

/** `timeToLimit` before drag stretches it. It is NaN where nothing pulls. */
function alongToLimit(dx: v128, dy: v128, pullX: v128, pullY: v128, limit: v128): v128 {
  const pull = plus(times(pullX, pullX), times(pullY, pullY));
  const outward = plus(times(dx, pullX), times(dy, pullY));
  const room = most(minus(minus(times(limit, limit), times(dx, dx)), times(dy, dy)), all(0));
  return over(minus(f64x2.sqrt(plus(times(outward, outward), times(pull, room))), outward), pull);
}

/** Where a flight is sure to stay below its limit for the whole step. */
function isFree(dx: v128, dy: v128, ax: v128, ay: v128, drag: v128, limit: v128, seconds: v128): v128 {
  const open = f64x2.gt(limit, all(0));
  const pushed = both(v128.or(f64x2.ne(ax, all(0)), f64x2.ne(ay, all(0))), f64x2.lt(limit, all(Infinity)));
  if (lanesOf(pushed) == 0) return open;
  const along = alongToLimit(dx, dy, minus(ax, times(drag, dx)), minus(ay, times(drag, dy)), limit);
  return v128.andnot(open, v128.andnot(pushed, f64x2.gt(along, times(seconds, all(1.001)))));
}

/** The way that a flight covers along one axis. */
function wayOf(speed: v128, push: v128, reach: v128, area: v128): v128 {
  return plus(times(speed, reach), times(push, area));
}

function speedAfter(speed: v128, push: v128, drag: v128, reach: v128): v128 {
  return plus(speed, times(minus(push, times(drag, speed)), reach));
}

// prettier-ignore
export function findStaleDrags(
  count: u32, dt: f64, scaled: bool,
  drag_rate: usize, drag_clockRate: usize, drag_seenRate: usize, drag_seenSeconds: usize, drag_todo: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const sameRate = f64x2.eq(floats(drag_rate, i), floats(drag_seenRate, i));
    const same = both(sameRate, f64x2.eq(stepOf(dt, scaled, drag_clockRate, i), doubles(drag_seenSeconds, i)));
    left = listLanes(drag_todo, left, lanesOf(same) ^ 3, i, count);
  }
  return left;
}

/** Flies two rows that have one component alone, whose `kind` is known when this is compiled. `row` is theirs in `Position`. */
// prettier-ignore
function flyAlone(
  kind: u32, i: u32, row: u32, seconds: v128, nextX: usize, nextY: usize,
  pushX: usize, pushY: usize, rates: usize, reaches: usize, limits: usize,
  atX: usize, atY: usize, speedDx: usize, speedDy: usize,
): void {
  let dx = floats(speedDx, row);
  let dy = floats(speedDy, row);
  const ax = kind == PUSHED ? floats(pushX, i) : all(0);
  const ay = kind == PUSHED ? floats(pushY, i) : all(0);
  const drag = kind == DRAGGED ? floats(rates, i) : all(0);
  const reach = kind == DRAGGED ? pick(f64x2.gt(drag, all(0)), doubles(reaches, i), seconds) : seconds;
  // Where nothing pushes, the area is multiplied by zero.
  const area = kind == PUSHED ? times(times(seconds, seconds), all(0.5)) : all(0);
  if (kind == LIMITED) {
    const share = shareLeft(dx, dy, floats(limits, i));
    dx = times(dx, share);
    dy = times(dy, share);
  }
  setFloats(nextX, i, plus(floats(atX, row), wayOf(dx, ax, reach, area)));
  setFloats(nextY, i, plus(floats(atY, row), wayOf(dy, ay, reach, area)));
  setFloats(speedDx, row, speedAfter(dx, ax, drag, reach));
  setFloats(speedDy, row, speedAfter(dy, ay, drag, reach));
}

/** Streams rows from `i` on that are a run in `Position`, for as long as none has a limit of 0. Returns the row after them. */
// prettier-ignore
function flyRun(
  kind: u32, i: u32, end: u32, row: u32, seconds: v128, nextX: usize, nextY: usize,
  pushX: usize, pushY: usize, rates: usize, reaches: usize, limits: usize,
  atX: usize, atY: usize, speedDx: usize, speedDy: usize,
): u32 {
  do {
    if (kind == LIMITED && lanesOf(f64x2.gt(floats(limits, i), all(0))) != 3) break;
    flyAlone(kind, i, row, seconds, nextX, nextY, pushX, pushY, rates, reaches, limits, atX, atY, speedDx, speedDy);
    row += 2;
  } while ((i += 2) < end);
  return i;
}

// prettier-ignore
export function flyRows(
  from: u32, count: u32, dt: f64, scaled: bool, kinds: u32, lead: u32, grouped: u32,
  own_clockRate: usize, own_positionRow: usize, own_pushRow: usize, own_dragRow: usize, own_limitRow: usize,
  own_nextRow: usize, own_nextX: usize, own_nextY: usize, own_todo: usize,
  push_ax: usize, push_ay: usize, drag_rate: usize, drag_reach: usize, drag_area: usize, limit_speed: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  let left: u32 = 0;
  const streams = kinds == lead && !scaled && dt != 0;
  for (let i = from; i < count; i += 2) {
    const seconds = stepOf(dt, scaled, own_clockRate, i);
    const run = streams && i + 4 <= count ? u32(runAt(own_positionRow + (i << 2), (count - i) << 2, grouped)) >> 2 : 0;
    if (run) {
      const row = integerAt(own_positionRow, i);
      let end: u32;
      if (lead == PUSHED) end = flyRun(PUSHED, i, i + run, row, seconds, own_nextX, own_nextY, push_ax, push_ay, 0, 0, 0, at_x, at_y, speed_dx, speed_dy);
      else if (lead == DRAGGED) end = flyRun(DRAGGED, i, i + run, row, seconds, own_nextX, own_nextY, 0, 0, drag_rate, drag_reach, 0, at_x, at_y, speed_dx, speed_dy);
      else end = flyRun(LIMITED, i, i + run, row, seconds, own_nextX, own_nextY, 0, 0, 0, 0, limit_speed, at_x, at_y, speed_dx, speed_dy);
      memory.copy(own_nextRow + (i << 2), own_positionRow + (i << 2), (end - i) << 2);
      if (end > i) {
        i = end - 2;
        continue;
      }
    }
    const due = both(within(own_positionRow, i, grouped), f64x2.ne(seconds, all(0)));
    let lanes = lanesOf(due);
    let a = rowIf(lanes, own_positionRow, i, 0);
    let b = rowIf(lanes, own_positionRow, i, 1);
    let dx = gatherFloats(speed_dx, a, b);
    let dy = gatherFloats(speed_dy, a, b);
    const ax = fieldOf(PUSHED, kinds, lead, push_ax, own_pushRow, i, all(0));
    const ay = fieldOf(PUSHED, kinds, lead, push_ay, own_pushRow, i, all(0));
    const drag = fieldOf(DRAGGED, kinds, lead, drag_rate, own_dragRow, i, all(0));
    let reach = seconds;
    let area = times(times(seconds, seconds), all(0.5));
    if (kinds & DRAGGED) {
      reach = pick(f64x2.gt(drag, all(0)), dragFieldOf(lead, drag_reach, own_dragRow, i), reach);
      area = pick(f64x2.gt(drag, all(0)), dragFieldOf(lead, drag_area, own_dragRow, i), area);
    }
    if (kinds & LIMITED) {
      const limit = fieldOf(LIMITED, kinds, lead, limit_speed, own_limitRow, i, all(Infinity));
      const share = shareLeft(dx, dy, limit);
      dx = times(dx, share);
      dy = times(dy, share);
      const free = lanesOf(isFree(dx, dy, ax, ay, drag, limit, seconds));
      left = listLanes(own_todo, left, lanes & ~free, i, count);
      lanes &= free;
      a = rowIf(lanes, own_positionRow, i, 0);
      b = rowIf(lanes, own_positionRow, i, 1);
    }
    setInteger(own_nextRow, i, a);
    setInteger(own_nextRow, i + 1, b);
    setFloats(own_nextX, i, plus(gatherFloats(at_x, a, b), wayOf(dx, ax, reach, area)));
    setFloats(own_nextY, i, plus(gatherFloats(at_y, a, b), wayOf(dy, ay, reach, area)));
    scatterFloats(speed_dx, a, b, speedAfter(dx, ax, drag, reach));
    scatterFloats(speed_dy, a, b, speedAfter(dy, ay, drag, reach));
  }
  return left;
}

// prettier-ignore
export function slideRows(
  count: u32, dt: f64, scaled: bool, kinds: u32,
  own_clockRate: usize, own_positionRow: usize, own_dragRow: usize, own_limitRow: usize, own_ax: usize, own_ay: usize,
  own_nextRow: usize, own_nextX: usize, own_nextY: usize, own_todo: usize,
  limit_speed: usize, at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  const xs = list(0), ys = list(1), uxs = list(2), uys = list(3), limits = list(4), rests = list(5), radii = list(6);
  const befores = list(7), afters = list(8), powers = list(9), ratios = list(10), logs = list(11);
  const acrosses = list(12), downs = list(13), angles = list(14), spare = list(15);
  let left: u32 = 0;
  for (let first: u32 = 0; first < count; first += BLOCK) {
    const rows = min(count - first, BLOCK);
    const bytes = ((rows + 1) & ~1) << 3;
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = integerAt(own_todo, first + k);
      const j = integerAt(own_todo, first + min(k + 1, rows - 1));
      const a = integerAt(own_positionRow, i);
      const b = integerAt(own_positionRow, j);
      const seconds = least(scaled ? times(all(dt), gatherDoubles(own_clockRate, i, j)) : all(dt), all(1e30));
      const limit = gatherFloats(limit_speed, integerAt(own_limitRow, i), integerAt(own_limitRow, j));
      const ax = gatherFloats(own_ax, i, j);
      const ay = gatherFloats(own_ay, i, j);
      const share = shareLeft(gatherFloats(speed_dx, a, b), gatherFloats(speed_dy, a, b), limit);
      const dx = times(gatherFloats(speed_dx, a, b), share);
      const dy = times(gatherFloats(speed_dy, a, b), share);
      const free = least(seconds, alongToLimit(dx, dy, ax, ay, limit));
      const area = times(times(free, free), all(0.5));
      setDoubles(xs, k, plus(gatherFloats(at_x, a, b), wayOf(dx, ax, free, area)));
      setDoubles(ys, k, plus(gatherFloats(at_y, a, b), wayOf(dy, ay, free, area)));
      setDoubles(acrosses, k, speedAfter(dx, ax, all(0), free));
      setDoubles(downs, k, speedAfter(dy, ay, all(0), free));
      setDoubles(uxs, k, ax);
      setDoubles(uys, k, ay);
      setDoubles(limits, k, limit);
      setDoubles(rests, k, minus(seconds, free));
    }
    for (let k: u32 = 0; k < rows; k += 2) {
      const force = lengthOf(doubles(uxs, k), doubles(uys, k));
      const ux = over(doubles(uxs, k), force);
      const uy = over(doubles(uys, k), force);
      const dx = doubles(acrosses, k);
      const dy = doubles(downs, k);
      const limit = doubles(limits, k);
      setDoubles(uxs, k, ux);
      setDoubles(uys, k, uy);
      setDoubles(befores, k, over(minus(times(dy, ux), times(dx, uy)), plus(plus(limit, times(dx, ux)), times(dy, uy))));
      setDoubles(powers, k, over(times(f64x2.neg(force), doubles(rests, k)), limit));
      setDoubles(radii, k, over(times(limit, limit), force));
    }
    exponentials(powers, spare, afters, bytes);
    for (let k: u32 = 0; k < rows; k += 2) {
      const before = doubles(befores, k);
      const after = times(before, doubles(afters, k));
      setDoubles(afters, k, after);
      setDoubles(ratios, k, over(plus(all(1), times(after, after)), plus(all(1), times(before, before))));
      setDoubles(acrosses, k, plus(all(1), times(before, after)));
      setDoubles(downs, k, minus(before, after));
    }
    logarithms(ratios, spare, logs, bytes);
    directions(acrosses, downs, angles, bytes);
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = integerAt(own_todo, first + k);
      const j = integerAt(own_todo, first + min(k + 1, rows - 1));
      const limit = doubles(limits, k);
      const after = doubles(afters, k);
      const ux = doubles(uxs, k);
      const uy = doubles(uys, k);
      const inRange = both(f64x2.gt(doubles(powers, k), all(-20)), f64x2.gt(doubles(ratios, k), all(0.36)));
      let lanes = lanesOf(both(inRange, f64x2.gt(doubles(rests, k), all(0))));
      if (kinds & DRAGGED) lanes &= (integerAt(own_dragRow, i) >> 31) | ((integerAt(own_dragRow, j) >> 31) << 1);
      if (!(lanes & 1)) setInteger(own_todo, left++, i);
      if (!(lanes >> 1) && j != i) setInteger(own_todo, left++, j);
      const a = lanes & 1 ? integerAt(own_positionRow, i) : -1;
      const b = lanes >> 1 ? integerAt(own_positionRow, j) : -1;
      const along = plus(times(limit, doubles(rests, k)), times(doubles(radii, k), doubles(logs, k)));
      const across = times(times(all(2), doubles(radii, k)), doubles(angles, k));
      const whole = plus(all(1), times(after, after));
      const speedAlong = over(times(limit, minus(all(1), times(after, after))), whole);
      const speedAcross = over(times(times(limit, all(2)), after), whole);
      setInteger(own_nextRow, i, a);
      setInteger(own_nextRow, j, b);
      scatterFloats(own_nextX, i, j, plus(doubles(xs, k), minus(times(along, ux), times(across, uy))));
      scatterFloats(own_nextY, i, j, plus(doubles(ys, k), plus(times(along, uy), times(across, ux))));
      scatterFloats(speed_dx, a, b, minus(times(speedAlong, ux), times(speedAcross, uy)));
      scatterFloats(speed_dy, a, b, plus(times(speedAlong, uy), times(speedAcross, ux)));
    }
  }
  return left;
}

/** 1 - `square` / `n` × `rest`. */
function series(square: v128, n: f64, rest: v128): v128 {
  return minus(all(1), times(over(square, all(n)), rest));
}

// prettier-ignore
export function turnRows(
  from: u32, count: u32, dt: f64, scaled: bool, kinds: u32, lead: u32, grouped: u32,
  own_speed: usize, own_angle: usize, own_acceleration: usize, own_turnRate: usize, own_minSpeed: usize, own_maxSpeed: usize,
  own_driftX: usize, own_driftY: usize, own_lastDx: usize, own_lastDy: usize,
  own_clockRate: usize, own_positionRow: usize, own_pushRow: usize, own_dragRow: usize, own_limitRow: usize,
  own_nextRow: usize, own_nextX: usize, own_nextY: usize, own_todo: usize,
  push_ax: usize, push_ay: usize, drag_rate: usize, drag_reach: usize, drag_area: usize, limit_speed: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  // For each pair: the cosine and sine of the step's middle angle, and then those of its last.
  const angles = list(0), values = list(4);
  const halfAngles = list(8), halfValues = list(10);
  const readies = list(12), halves = list(13), speeds = list(14), gains = list(15), reacheds = list(16), lasts = list(17);
  let left: u32 = 0;
  for (let first = from; first < count; first += BLOCK) {
    const rows = min(count - first, BLOCK);
    const bytes = ((rows + 1) & ~1) << 3;
    let sharp = false;
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = first + k;
      const seconds = stepOf(dt, scaled, own_clockRate, i);
      const limit = fieldOf(LIMITED, kinds, lead, limit_speed, own_limitRow, i, all(Infinity));
      const gain = doubles(own_acceleration, i);
      const turnRate = doubles(own_turnRate, i);
      const angle = doubles(own_angle, i);
      const speed = least(most(doubles(own_speed, i), f64x2.neg(limit)), limit);
      let ready = isTame(plus(f64x2.abs(angle), f64x2.abs(times(turnRate, seconds))));
      // Where the speed changes all through the step. Otherwise it must not change at all.
      let changes = f64x2.ne(gain, all(0));
      if (lanesOf(changes)) {
        const goal = pick(f64x2.gt(gain, all(0)), least(doubles(own_maxSpeed, i), limit), most(doubles(own_minSpeed, i), f64x2.neg(limit)));
        const needed = over(minus(goal, speed), gain);
        ready = v128.andnot(ready, both(changes, both(f64x2.gt(needed, all(0)), f64x2.lt(needed, seconds))));
        changes = both(changes, f64x2.ge(needed, seconds));
      }
      const reached = plus(speed, times(gain, both(changes, seconds)));
      const half = times(times(turnRate, seconds), all(0.5));
      const middle = wrapped(plus(pick(changes, angle, plus(angle, times(turnRate, all(0)))), half));
      const last = wrapped(plus(angle, times(turnRate, seconds)));
      sharp |= lanesOf(f64x2.ge(times(half, half), all(1e-3))) != 0;
      setDoubles(angles, 4 * k, forCosine(middle));
      setDoubles(angles, 4 * k + 2, forSine(middle));
      setDoubles(angles, 4 * k + 4, forCosine(last));
      setDoubles(angles, 4 * k + 6, forSine(last));
      setDoubles(readies, k, ready);
      setDoubles(halves, k, half);
      setDoubles(speeds, k, pick(changes, speed, reached));
      setDoubles(gains, k, both(changes, gain));
      setDoubles(reacheds, k, reached);
      setDoubles(lasts, k, last);
    }
    sines(angles, values, 4 * bytes);
    if (sharp) {
      for (let k: u32 = 0; k < rows; k += 2) {
        const half = wrapped(doubles(halves, k));
        setDoubles(halfAngles, 2 * k, forCosine(half));
        setDoubles(halfAngles, 2 * k + 2, forSine(half));
      }
      sines(halfAngles, halfValues, 2 * bytes);
    }
    // The speeds become the way along the middle angle, and the gains the way across it.
    for (let k: u32 = 0; k < rows; k += 2) {
      const seconds = stepOf(dt, scaled, own_clockRate, first + k);
      const half = doubles(halves, k);
      const gain = doubles(gains, k);
      const square = times(half, half);
      const small = f64x2.lt(square, all(1e-3));
      let chord = series(square, 6, series(square, 20, minus(all(1), over(square, all(42)))));
      if (lanesOf(small) != 3) chord = pick(small, chord, over(doubles(halfValues, 2 * k + 2), half));
      setDoubles(speeds, k, times(times(plus(doubles(speeds, k), times(times(gain, seconds), all(0.5))), seconds), chord));
      // With no gain the way across is a zero, whose sign shows only beside an acceleration of -0.
      if (!(kinds & PUSHED) && lanesOf(f64x2.ne(gain, all(0))) == 0) continue;
      let bulge = times(over(half, all(3)), series(square, 10, minus(all(1), over(square, all(28)))));
      if (lanesOf(small) != 3) bulge = pick(small, bulge, over(minus(chord, doubles(halfValues, 2 * k)), half));
      setDoubles(gains, k, times(times(times(times(gain, seconds), seconds), bulge), all(0.5)));
    }
    for (let k: u32 = 0; k < rows; k += 2) {
      const i = first + k;
      const seconds = stepOf(dt, scaled, own_clockRate, i);
      const due = both(within(own_positionRow, i, grouped), f64x2.ne(seconds, all(0)));
      let a = rowIf(lanesOf(due), own_positionRow, i, 0);
      let b = rowIf(lanesOf(due), own_positionRow, i, 1);
      const lastDx = floats(own_lastDx, i);
      const lastDy = floats(own_lastDy, i);
      const kept = both(f64x2.eq(gatherFloats(speed_dx, a, b), lastDx), f64x2.eq(gatherFloats(speed_dy, a, b), lastDy));
      let ready = both(both(due, kept), doubles(readies, k));
      let dx = doubles(own_driftX, i);
      let dy = doubles(own_driftY, i);
      const ax = fieldOf(PUSHED, kinds, lead, push_ax, own_pushRow, i, all(0));
      const ay = fieldOf(PUSHED, kinds, lead, push_ay, own_pushRow, i, all(0));
      const drag = fieldOf(DRAGGED, kinds, lead, drag_rate, own_dragRow, i, all(0));
      let reach = seconds;
      let area = times(times(seconds, seconds), all(0.5));
      if (kinds & DRAGGED) {
        reach = pick(f64x2.gt(drag, all(0)), dragFieldOf(lead, drag_reach, own_dragRow, i), reach);
        area = pick(f64x2.gt(drag, all(0)), dragFieldOf(lead, drag_area, own_dragRow, i), area);
      }
      if (kinds & LIMITED) {
        const limit = fieldOf(LIMITED, kinds, lead, limit_speed, own_limitRow, i, all(Infinity));
        const share = shareLeft(dx, dy, limit);
        dx = times(dx, share);
        dy = times(dy, share);
        ready = both(ready, isFree(dx, dy, ax, ay, drag, limit, seconds));
      }
      const lanes = lanesOf(ready);
      left = listLanes(own_todo, left, lanesOf(due) & ~lanes, i, count);
      a = rowIf(lanes, own_positionRow, i, 0);
      b = rowIf(lanes, own_positionRow, i, 1);
      const along = doubles(speeds, k);
      const across = doubles(gains, k);
      const c = doubles(values, 4 * k);
      const s = doubles(values, 4 * k + 2);
      const x = plus(gatherFloats(at_x, a, b), minus(times(along, c), times(across, s)));
      const y = plus(gatherFloats(at_y, a, b), plus(times(along, s), times(across, c)));
      setInteger(own_nextRow, i, a);
      setInteger(own_nextRow, i + 1, b);
      setFloats(own_nextX, i, plus(x, wayOf(dx, ax, reach, area)));
      setFloats(own_nextY, i, plus(y, wayOf(dy, ay, reach, area)));
      dx = speedAfter(dx, ax, drag, reach);
      dy = speedAfter(dy, ay, drag, reach);
      keepDoubles(own_driftX, i, ready, dx);
      keepDoubles(own_driftY, i, ready, dy);
      keepDoubles(own_speed, i, ready, doubles(reacheds, k));
      keepDoubles(own_angle, i, ready, doubles(lasts, k));
      dx = plus(dx, times(doubles(reacheds, k), doubles(values, 4 * k + 4)));
      dy = plus(dy, times(doubles(reacheds, k), doubles(values, 4 * k + 6)));
      setFloats(own_lastDx, i, pick(ready, dx, lastDx));
      setFloats(own_lastDy, i, pick(ready, dy, lastDy));
      scatterFloats(speed_dx, a, b, dx);
      scatterFloats(speed_dy, a, b, dy);
    }
  }
  return left;
}

export function arrive(
  count: u32,
  own_nextRow: usize,
  own_nextX: usize,
  own_nextY: usize,
  at_x: usize,
  at_y: usize,
): void {
  for (let i = count; i & 3; i++) setInteger(own_nextRow, i, -1);
  const end: usize = count << 2;
  for (let at: usize = 0; at < end;) {
    const run = runAt(own_nextRow + at, end - at, 0x7fffffff);
    if (run >= 256) {
      memory.copy(at_x + (load<u32>(own_nextRow + at) << 2), own_nextX + at, run);
      memory.copy(at_y + (load<u32>(own_nextRow + at) << 2), own_nextY + at, run);
      at += run;
      continue;
    }
    const stop = at + max(run, 16);
    do {
      scatterFour(at_x, own_nextRow + at, run != 0, v128.load(own_nextX + at));
      scatterFour(at_y, own_nextRow + at, run != 0, v128.load(own_nextY + at));
    } while ((at += 16) < stop);
  }
}
