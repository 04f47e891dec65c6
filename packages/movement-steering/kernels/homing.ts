// The SIMD form of src/homing-kernel.ts.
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
  least,
  listLanes,
  minus,
  most,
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
import { directions, forCosine, forSine, sines } from '@kinema/movement-core/kernels/lib/trig';

// prettier-ignore
export function steerRows(
  count: u32, dt: f64, scaled: bool, grouped: u32,
  own_target: usize, own_turnRate: usize, own_delay: usize, own_duration: usize, own_rate: usize, own_positionRow: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize, own_todo: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
): u32 {
  const rows = list(0), reaches = list(1), dots = list(2), crosses = list(3), misses = list(4);
  const angles = list(5), values = list(7);
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; ) {
    let queued: u32 = 0;
    for (; i < count && queued < BLOCK; i += 2) {
      const seconds = secondsOf(dt, scaled, own_rate, i);
      const delay = doubles(own_delay, i);
      const past = minus(seconds, delay);
      const armed = least(both(f64x2.gt(past, all(1e-9)), past), doubles(own_duration, i));
      const duration = minus(doubles(own_duration, i), armed);
      const targetX = gatherDoubles(own_referentX, integerAt(own_reference, i), integerAt(own_reference, i + 1));
      const named = f64x2.ne(doubles(own_target, i), all(0));
      const lost = v128.andnot(named, f64x2.lt(targetX, all(Infinity)));
      const due = f64x2.ne(seconds, all(0));
      const rare = v128.or(v128.or(lost, f64x2.le(duration, all(1e-9))), holds(own_positionRow, i, -2));
      const ready = v128.andnot(due, rare);
      left = listLanes(own_todo, left, lanesOf(both(due, rare)), i, count);
      keepDoubles(own_delay, i, ready, f64x2.max(minus(delay, seconds), all(0)));
      keepDoubles(own_duration, i, ready, duration);
      const lanes = lanesOf(both(both(ready, named), both(f64x2.ne(armed, all(0)), within(own_positionRow, i, grouped))));
      if (lanes == 0) continue;
      const a = rowIf(lanes, own_positionRow, i, 0);
      const b = rowIf(lanes, own_positionRow, i, 1);
      const targetY = gatherDoubles(own_referentY, integerAt(own_reference, i), integerAt(own_reference, i + 1));
      const towardX = minus(targetX, gatherFloats(at_x, a, b));
      const towardY = minus(targetY, gatherFloats(at_y, a, b));
      const dx = gatherFloats(speed_dx, a, b);
      const dy = gatherFloats(speed_dy, a, b);
      setInteger(rows, queued, a);
      setInteger(rows, queued + 1, b);
      setDoubles(reaches, queued, times(doubles(own_turnRate, i), armed));
      setDoubles(crosses, queued, minus(times(dx, towardY), times(dy, towardX)));
      setDoubles(dots, queued, plus(times(dx, towardX), times(dy, towardY)));
      queued += 2;
    }
    if (queued == 0) continue;
    directions(dots, crosses, misses, queued << 3);
    for (let k: u32 = 0; k < queued; k += 2) {
      const angle = least(most(doubles(misses, k), f64x2.neg(doubles(reaches, k))), doubles(reaches, k));
      setDoubles(angles, 2 * k, forCosine(angle));
      setDoubles(angles, 2 * k + 2, forSine(angle));
    }
    sines(angles, values, queued << 4);
    for (let k: u32 = 0; k < queued; k += 2) {
      const a = integerAt(rows, k);
      const b = integerAt(rows, k + 1);
      const c = doubles(values, 2 * k);
      const s = doubles(values, 2 * k + 2);
      const dx = gatherFloats(speed_dx, a, b);
      const dy = gatherFloats(speed_dy, a, b);
      scatterFloats(speed_dx, a, b, minus(times(dx, c), times(dy, s)));
      scatterFloats(speed_dy, a, b, plus(times(dx, s), times(dy, c)));
    }
  }
  return left;
}
