// `ease` of src/maths/easing.ts, with its bits, for values between 0 and 1 and any easing but `linear`. It uses the
// scratch lists from 20 on.
import { exponentials } from './exp';
import { all, both, integerAt, minus, over, pick, plus, least, times } from './lanes';
import { list } from './rows';
import { forSine, HALF_PI, sines, TAU, wrapped } from './trig';

const IN: u32 = 0;
const OUT: u32 = 1;

/** Where the "in" form of the family is to be evaluated. */
function folded(form: u32, t: v128): v128 {
  if (form == IN) return t;
  return form == OUT ? minus(all(1), t) : least(plus(t, t), minus(all(2), plus(t, t)));
}

function unfolded(form: u32, t: v128, value: v128): v128 {
  if (form == IN) return value;
  if (form == OUT) return minus(all(1), value);
  const half = times(value, all(0.5));
  return pick(f64x2.lt(t, all(0.5)), half, minus(all(1), half));
}

function bounceIn(t: v128): v128 {
  const x = times(all(2.75), minus(all(1), t));
  const first = f64x2.lt(x, all(1));
  const second = f64x2.lt(x, all(2));
  const third = f64x2.lt(x, all(2.5));
  const from = minus(x, v128.andnot(pick(second, all(1.5), pick(third, all(2.25), all(2.625))), first));
  const square = pick(first, all(1), pick(second, all(0.25), pick(third, all(0.0625), all(0.015625))));
  return minus(square, times(from, from));
}

/** The families that need no series. */
function plainIn(family: u32, form: u32, t: v128): v128 {
  const square = times(t, t);
  if (family == 0) return square;
  if (family == 1) return times(square, t);
  if (family == 2) return times(times(square, t), t);
  if (family == 3) return times(times(times(square, t), t), t);
  if (family == 6) return minus(all(1), f64x2.sqrt(minus(all(1), square)));
  if (family == 9) return bounceIn(t);
  return times(square, plus(t, times(all(form > OUT ? 1.70158 * 1.525 : 1.70158), minus(t, all(1)))));
}

/** Eases a list of values, of at most 1,536 bytes. @noinline */
export function eased(easing: u32, ts: usize, results: usize, bytes: usize): void {
  const family = (easing - 1) / 3;
  const form = (easing - 1) % 3;
  const first = list(20),
    second = list(23),
    third = list(26);
  let at: usize = 0;
  if (family == 4) {
    do
      v128.store(
        first + at,
        minus(all(HALF_PI), times(times(folded(form, v128.load(ts + at)), all(TAU)), all(0.25))),
      );
    while ((at += 16) < bytes);
    sines(first, results, bytes);
    at = 0;
    do v128.store(results + at, unfolded(form, v128.load(ts + at), minus(all(1), v128.load(results + at))));
    while ((at += 16) < bytes);
  } else if (family == 5 || family == 8) {
    do v128.store(first + at, times(all(6.931471805599453), minus(folded(form, v128.load(ts + at)), all(1))));
    while ((at += 16) < bytes);
    exponentials(first, second, results, bytes);
    if (family == 8) {
      at = 0;
      do {
        const periods = over(minus(folded(form, v128.load(ts + at)), all(1)), all(form > OUT ? 0.45 : 0.3));
        v128.store(first + at, forSine(wrapped(times(all(TAU), plus(all(0.25), periods)))));
      } while ((at += 16) < bytes);
      sines(first, third, bytes);
    }
    at = 0;
    do {
      const value =
        family == 8 ? times(v128.load(results + at), v128.load(third + at)) : v128.load(results + at);
      v128.store(results + at, unfolded(form, v128.load(ts + at), value));
    } while ((at += 16) < bytes);
  } else {
    do {
      const t = v128.load(ts + at);
      v128.store(results + at, unfolded(form, t, plainIn(family, form, folded(form, t))));
    } while ((at += 16) < bytes);
  }
}

/** Eases `count` groups of values, each of `size` bytes and with an easing of its own. An easing above 30 is passed over. */
export function easedGroups(easings: usize, count: u32, size: u32, ts: usize, results: usize): void {
  for (let first: u32 = 0, end: u32 = 0; first < count; first = end) {
    const easing = integerAt(easings, first);
    while (++end < count && integerAt(easings, end) == easing);
    if (easing <= 30) eased(easing, ts + first * size, results + first * size, (end - first) * size);
  }
}

/** The middle of the two values from which `easeSlope` takes its difference. */
export function slopeMiddle(t: v128): v128 {
  return least(f64x2.pmax(t, all(2e-6)), all(1 - 2e-6));
}

export function isEasable(t: v128): v128 {
  return both(f64x2.gt(t, all(0)), f64x2.lt(t, all(1)));
}
