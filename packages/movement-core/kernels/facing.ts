// The SIMD form of src/frames/facing-kernel.ts.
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
  listLanes,
  minus,
  over,
  pick,
  plus,
  rounded,
  secondsOf,
  setDoubles,
  setFloats,
  setInteger,
  times,
  within,
} from './lib/lanes';
import { BLOCK, gatherFour, isRun, list } from './lib/rows';
import { directions, isTame, TAU, wrapped } from './lib/trig';

const SPINNING_ROOTS = 0;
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

/** True if four rows already point along their velocities, so that no time can turn them. */
// prettier-ignore
function areAligned(
  at: usize, toward: usize, rows: usize, grouped: u32, dx: usize, dy: usize,
  seenDx: usize, seenDy: usize, heading: usize, angle: usize,
): bool {
  const run = isRun(rows + at, grouped);
  const steered = i32x4.eq(v128.load(toward + at), i32x4.splat(TOWARD_VELOCITY));
  const moving = i32x4.lt_u(v128.load(rows + at), i32x4.splat(grouped));
  const sameX = f32x4.eq(gatherFour(dx, rows + at, run), v128.load(seenDx + at));
  const sameY = f32x4.eq(gatherFour(dy, rows + at, run), v128.load(seenDy + at));
  const low = i32x4.eq(v128.load(heading + (at << 1)), v128.load(angle + (at << 1)));
  const high = i32x4.eq(v128.load(heading + (at << 1), 16), v128.load(angle + (at << 1), 16));
  return i32x4.bitmask(both(both(both(steered, moving), both(sameX, sameY)), both(low, high))) == 15;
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
  const firsts = list(0);
  const actives = list(1);
  const aimings = list(2);
  const xs = list(3);
  const ys = list(4);
  const found = list(5);
  let left: u32 = 0;
  for (let i = from; i < count; ) {
    // The first loop gathers a block of the pairs of rows that may turn, and the way that each is to face.
    let queued: u32 = 0;
    let unknown = false;
    for (; i < count && queued < BLOCK; i += 2) {
      if (pass == 1 && (i & 3) == 0 && areAligned(i << 2, own_toward, own_positionRow, grouped, speed_dx, speed_dy, own_seenDx, own_seenDy, own_heading, own_angle)) {
        i += 2;
        continue;
      }
      const spins = holds(own_toward, i, 0);
      let active = pass == SPINNING_ROOTS ? spins : v128.not(spins);
      if (pass == LEAVES) {
        active = within(own_linkRow, i, 0x7fffffff);
        if (lanesOf(active) == 0) continue;
        const inner = i64x2(
          -i64(integerAt(link_positionRow, integerAt(own_linkRow, i)) == u32(-2)),
          -i64(integerAt(link_positionRow, integerAt(own_linkRow, i + 1)) == u32(-2)),
        );
        active = v128.andnot(active, inner);
      } else if (linked) {
        active = v128.andnot(active, within(own_linkRow, i, 0x7fffffff));
      }
      if (lanesOf(active) == 0) continue;
      let aiming = all(0);
      if (pass != SPINNING_ROOTS) {
        const a = integerAt(own_positionRow, i);
        const b = integerAt(own_positionRow, i + 1);
        const along = both(holds(own_toward, i, TOWARD_VELOCITY), within(own_positionRow, i, grouped));
        let x = both(along, gatherFloats(speed_dx, a, b));
        let y = both(along, gatherFloats(speed_dy, a, b));
        let seeks = both(holds(own_toward, i, TOWARD_TARGET), within(own_positionRow, i, 0x7fffffff));
        const known = v128.andnot(both(f64x2.eq(x, floats(own_seenDx, i)), f64x2.eq(y, floats(own_seenDy, i))), seeks);
        if (lanesOf(seeks)) {
          const targetX = gatherDoubles(own_referentX, integerAt(own_reference, i), integerAt(own_reference, i + 1));
          const targetY = gatherDoubles(own_referentY, integerAt(own_reference, i), integerAt(own_reference, i + 1));
          seeks = both(seeks, f64x2.lt(targetX, all(Infinity)));
          x = pick(seeks, minus(targetX, gatherFloats(at_x, a, b)), x);
          y = pick(seeks, minus(targetY, gatherFloats(at_y, a, b)), y);
        }
        aiming = both(active, v128.or(f64x2.ne(x, all(0)), f64x2.ne(y, all(0))));
        unknown |= lanesOf(v128.andnot(aiming, known)) != 0;
        setDoubles(xs, queued, x);
        setDoubles(ys, queued, y);
      }
      setInteger(firsts, queued, i);
      setDoubles(actives, queued, active);
      setDoubles(aimings, queued, aiming);
      queued += 2;
    }
    if (unknown) directions(xs, ys, found, queued << 3);

    for (let k: u32 = 0; k < queued; k += 2) {
      const j = integerAt(firsts, k);
      const seconds = secondsOf(dt, scaled, own_rate, j);
      const angle = doubles(own_angle, j);
      const aiming = both(doubles(aimings, k), f64x2.gt(seconds, all(0)));
      let next = angle;
      if (lanesOf(aiming) != 3) next = plus(angle, times(doubles(own_spin, j), seconds));
      if (lanesOf(aiming)) {
        const along = both(aiming, holds(own_toward, j, TOWARD_VELOCITY));
        const heading = unknown ? doubles(found, k) : doubles(own_heading, j);
        if (unknown && lanesOf(along)) {
          setFloats(own_seenDx, j, pick(along, doubles(xs, k), all(Infinity)));
          setFloats(own_seenDy, j, doubles(ys, k));
          setDoubles(own_heading, j, heading);
        }
        let frame = all(0);
        if (pass == LEAVES) frame = both(along, gatherDoubles(link_frameAngle, integerAt(own_linkRow, j), integerAt(own_linkRow, j + 1)));
        const goal = plus(heading, frame);
        const reach = times(doubles(own_turnRate, j), seconds);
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
      const active = doubles(actives, k);
      const done = both(active, both(isTame(next), isTame(angle)));
      keepDoubles(own_angle, j, done, wrapped(next));
      left = listLanes(own_todo, left, lanesOf(v128.andnot(active, done)), j, count);
    }
  }
  return left;
}
