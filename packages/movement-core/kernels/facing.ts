// The SIMD form of src/step/facing-kernel.ts. A game's rows are a mixture, so a pass first lists those that it may turn,
// with no branch for each, and then takes them two at a time.
import {
  all,
  both,
  doubles,
  gatherDoubles,
  gatherFloats,
  integerAt,
  lanesOf,
  minus,
  over,
  pick,
  plus,
  rounded,
  scatterDoubles,
  scatterFloats,
  setDoubles,
  setInteger,
  times,
} from './lib/lanes';
import { BLOCK, gatherFour, isRun, list } from './lib/rows';
import { directions, isTame, TAU, wrapped } from './lib/trig';

const SPINNING_ROOTS = 0;
const STEERED_ROOTS = 1;
const LEAVES = 2;
const TOWARD_VELOCITY = 1;
const TOWARD_TARGET = 2;

export function waysIn(count: u32, own_toward: usize): u32 {
  let found = i32x4.splat(0);
  let i: u32 = 0;
  for (; i + 4 <= count; i += 4) {
    // 0, 1 and 2 become 1, 2 and 4.
    const toward = v128.load(own_toward + (i << 2));
    found = v128.or(found, i32x4.max_u(i32x4.add(toward, toward), i32x4.splat(1)));
  }
  let ways = i32x4.extract_lane(found, 0) | i32x4.extract_lane(found, 1);
  ways |= i32x4.extract_lane(found, 2) | i32x4.extract_lane(found, 3);
  for (; i < count; i++) ways |= 1 << integerAt(own_toward, i);
  return ways;
}

/** Where four rows already point along their velocities, so that no time can turn them. */
// prettier-ignore
function areAligned(
  at: usize, toward: usize, rows: usize, grouped: u32, dx: usize, dy: usize,
  seenDx: usize, seenDy: usize, heading: usize, angle: usize,
): v128 {
  const run = isRun(rows + at, grouped);
  const steered = i32x4.eq(v128.load(toward + at), i32x4.splat(TOWARD_VELOCITY));
  const moving = i32x4.lt_u(v128.load(rows + at), i32x4.splat(grouped));
  const sameX = f32x4.eq(gatherFour(dx, rows + at, run), v128.load(seenDx + at));
  const sameY = f32x4.eq(gatherFour(dy, rows + at, run), v128.load(seenDy + at));
  const low = i64x2.eq(v128.load(heading + (at << 1)), v128.load(angle + (at << 1)));
  const high = i64x2.eq(v128.load(heading + (at << 1), 16), v128.load(angle + (at << 1), 16));
  return both(both(both(steered, moving), both(sameX, sameY)), v128.shuffle<i32>(low, high, 0, 2, 4, 6));
}

/** Two rows of a column of integers, each in both halves of a lane, so that comparing them gives a mask. */
function integers(column: usize, i: u32, j: u32): v128 {
  return v128.shuffle<i32>(
    v128.load32_zero(column + (i << 2)),
    v128.load32_zero(column + (j << 2)),
    0,
    0,
    4,
    4,
  );
}

// prettier-ignore
export function face(
  from: u32, count: u32, pass: u32, dt: f64, scaled: bool, linked: bool, grouped: u32,
  own_angle: usize, own_spin: usize, own_toward: usize, own_turnRate: usize, own_rate: usize,
  own_seenDx: usize, own_seenDy: usize, own_heading: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize,
  own_positionRow: usize, own_linkRow: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize, link_positionRow: usize, link_frameAngle: usize,
): u32 {
  const rows = list(0), alongs = list(1), aimings = list(2), xs = list(3), ys = list(4), found = list(5);
  const zero = i32x4.splat(0);
  let left: u32 = 0;
  for (let first = from; first < count; ) {
    let queued: u32 = 0;
    do {
      const at: usize = first << 2;
      const child = linked ? i32x4.ge_s(v128.load(own_linkRow + at), zero) : zero;
      const spins = i32x4.eq(v128.load(own_toward + at), zero);
      let active = pass == LEAVES ? child : v128.andnot(spins, child);
      if (pass == STEERED_ROOTS) {
        const aligned = areAligned(at, own_toward, own_positionRow, grouped, speed_dx, speed_dy, own_seenDx, own_seenDy, own_heading, own_angle);
        active = v128.not(v128.or(v128.or(spins, child), aligned));
      }
      const bits = u32(i32x4.bitmask(active));
      setInteger(rows, queued, first);
      setInteger(rows, (queued += bits & 1), first + 1);
      setInteger(rows, (queued += (bits >> 1) & 1), first + 2);
      setInteger(rows, (queued += (bits >> 2) & 1), first + 3);
      queued += bits >> 3;
    } while ((first += 4) < count && queued <= BLOCK - 4);
    while (queued > 0 && integerAt(rows, queued - 1) >= count) queued--;
    if (queued == 0) continue;
    // An odd row out shares a pair with itself.
    setInteger(rows, queued, integerAt(rows, queued - 1));

    let unknown = false;
    for (let k: u32 = 0; k < queued && pass != SPINNING_ROOTS; k += 2) {
      const i = integerAt(rows, k), j = integerAt(rows, k + 1);
      const a = integerAt(own_positionRow, i), b = integerAt(own_positionRow, j);
      const toward = integers(own_toward, i, j);
      const placed = integers(own_positionRow, i, j);
      const along = both(i32x4.eq(toward, i32x4.splat(TOWARD_VELOCITY)), i32x4.lt_u(placed, i32x4.splat(grouped)));
      let seeks = both(i32x4.eq(toward, i32x4.splat(TOWARD_TARGET)), i32x4.ge_s(placed, zero));
      let x = all(0), y = all(0), known = all(0);
      if (lanesOf(along)) {
        x = both(along, gatherFloats(speed_dx, a, b));
        y = both(along, gatherFloats(speed_dy, a, b));
        known = both(along, both(f64x2.eq(x, gatherFloats(own_seenDx, i, j)), f64x2.eq(y, gatherFloats(own_seenDy, i, j))));
      }
      if (lanesOf(seeks)) {
        const targetX = gatherDoubles(own_referentX, integerAt(own_reference, i), integerAt(own_reference, j));
        const targetY = gatherDoubles(own_referentY, integerAt(own_reference, i), integerAt(own_reference, j));
        seeks = both(seeks, f64x2.lt(targetX, all(Infinity)));
        x = pick(seeks, minus(targetX, gatherFloats(at_x, a, b)), x);
        y = pick(seeks, minus(targetY, gatherFloats(at_y, a, b)), y);
      }
      const aiming = v128.or(f64x2.ne(x, all(0)), f64x2.ne(y, all(0)));
      unknown |= lanesOf(v128.andnot(aiming, known)) != 0;
      setDoubles(xs, k, x);
      setDoubles(ys, k, y);
      setDoubles(alongs, k, along);
      setDoubles(aimings, k, aiming);
    }
    if (unknown) directions(xs, ys, found, ((queued + 1) & ~1) << 3);

    for (let k: u32 = 0; k < queued; k += 2) {
      const i = integerAt(rows, k), j = integerAt(rows, k + 1);
      const seconds = scaled ? times(all(dt), gatherDoubles(own_rate, i, j)) : all(dt);
      const angle = gatherDoubles(own_angle, i, j);
      const aiming = pass == SPINNING_ROOTS ? zero : both(doubles(aimings, k), f64x2.gt(seconds, all(0)));
      let next = angle;
      if (lanesOf(aiming) != 3) next = plus(angle, times(gatherDoubles(own_spin, i, j), seconds));
      if (lanesOf(aiming)) {
        const along = both(aiming, doubles(alongs, k));
        const heading = unknown ? doubles(found, k) : gatherDoubles(own_heading, i, j);
        if (unknown && lanesOf(along)) {
          scatterFloats(own_seenDx, i, j, pick(along, doubles(xs, k), all(Infinity)));
          scatterFloats(own_seenDy, i, j, doubles(ys, k));
          scatterDoubles(own_heading, i, j, heading);
        }
        let frame = all(0);
        if (pass == LEAVES) frame = both(along, gatherDoubles(link_frameAngle, integerAt(own_linkRow, i), integerAt(own_linkRow, j)));
        const goal = plus(heading, frame);
        const reach = times(gatherDoubles(own_turnRate, i, j), seconds);
        let aimed = goal;
        // Nothing is further than half a turn.
        if (lanesOf(f64x2.lt(reach, all(4)))) {
          const apart = minus(goal, angle);
          const miss = minus(apart, times(all(TAU), rounded(over(apart, all(TAU)))));
          const partly = plus(angle, pick(f64x2.lt(miss, all(0)), f64x2.neg(reach), reach));
          aimed = pick(f64x2.le(f64x2.abs(miss), reach), goal, partly);
        }
        next = pick(aiming, aimed, next);
      }
      // A child that has children of its own was turned before them.
      const inner = pass == LEAVES ? i32x4.eq(integers(link_positionRow, integerAt(own_linkRow, i), integerAt(own_linkRow, j)), i32x4.splat(-2)) : zero;
      const tame = both(isTame(next), isTame(angle));
      scatterDoubles(own_angle, i, j, pick(v128.andnot(tame, inner), wrapped(next), angle));
      const wild = lanesOf(v128.or(tame, inner)) ^ 3;
      if (wild & 1) setInteger(own_todo, left++, i);
      if (wild >> 1 && j != i) setInteger(own_todo, left++, j);
    }
  }
  return left;
}
