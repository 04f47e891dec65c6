// The 64-bit trigonometry of src/maths/trig.ts, with its bits. A series is one long chain of steps, each of which waits
// for the last. So these work on lists in the scratch space, a few steps in each loop, and the processor overlaps the
// loop's turns. `bytes` is the length of a list: a multiple of 16, and above 0.
import { all, both, lanesOf, least, minus, most, over, pick, plus, times } from './lanes';

export const PI: f64 = 3.141592653589793;
export const HALF_PI: f64 = 1.5707963267948966;
export const TAU: f64 = 6.283185307179586;

/** Where an angle is small enough for `wrapped`. A kernel leaves other rows to its twin. */
export function isTame(angle: v128): v128 {
  return f64x2.lt(f64x2.abs(angle), all(1e6));
}

/** `wrapAngle`, for tame angles. */
export function wrapped(angle: v128): v128 {
  const size = f64x2.abs(angle);
  const beyond = f64x2.gt(size, all(PI));
  if (lanesOf(beyond) == 0) return angle;
  let rest = size;
  if (lanesOf(f64x2.ge(size, all(TAU)))) {
    let turns = f64x2.floor(over(size, all(TAU)));
    rest = minus(minus(size, times(turns, all(6.283185243606567))), times(turns, all(6.357301884918343e-8)));
    const short = f64x2.lt(rest, all(0));
    turns = minus(turns, both(short, all(1)));
    rest = minus(plus(rest, both(short, all(TAU))), times(turns, all(2.4492935982947064e-16)));
  }
  rest = minus(rest, both(f64x2.gt(rest, all(PI)), all(TAU)));
  return v128.xor(rest, v128.xor(angle, size));
}

/** The angle within a quarter turn of zero whose sine is that of a wrapped angle. */
export function forSine(angle: v128): v128 {
  const size = f64x2.abs(angle);
  const sign = v128.xor(angle, size);
  return pick(f64x2.gt(size, all(HALF_PI)), minus(v128.or(all(PI), sign), angle), angle);
}

/** The same, for its cosine. */
export function forCosine(angle: v128): v128 {
  return minus(all(HALF_PI), f64x2.abs(angle));
}

/** One step of a series: 1 / `divisor` - `s` × `rest`. */
function term(divisor: f64, s: v128, rest: v128): v128 {
  return minus(all(1 / divisor), times(s, rest));
}

/** `sinNearZero` of each angle. @noinline */
export function sines(angles: usize, results: usize, bytes: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(angles + at);
    const s = times(x, x);
    const last = minus(all(1 / f64(355687428096000)), over(s, all(f64(355687428096000) * 342)));
    v128.store(results + at, term(6227020800, s, term(1307674368000, s, last)));
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const x = v128.load(angles + at);
    const s = times(x, x);
    v128.store(
      results + at,
      term(120, s, term(5040, s, term(362880, s, term(39916800, s, v128.load(results + at))))),
    );
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const x = v128.load(angles + at);
    const s = times(x, x);
    const sum = minus(x, times(times(x, s), term(6, s, v128.load(results + at))));
    const size = f64x2.abs(sum);
    const top = f64x2.gt(size, all(1 - 5e-16));
    v128.store(results + at, sum);
    if (lanesOf(top)) v128.store(results + at, pick(top, v128.or(all(1), v128.xor(sum, size)), sum));
  } while ((at += 16) < bytes);
}

function halved(tangent: v128): v128 {
  return over(tangent, plus(all(1), f64x2.sqrt(plus(all(1), times(tangent, tangent)))));
}

/** `atan2` of each pair of `ys` and `xs`. @noinline */
export function directions(xs: usize, ys: usize, results: usize, bytes: usize): void {
  let at: usize = 0;
  do {
    const across = f64x2.abs(v128.load(xs + at));
    const down = f64x2.abs(v128.load(ys + at));
    v128.store(results + at, halved(over(least(down, across), most(down, across))));
  } while ((at += 16) < bytes);
  at = 0;
  do v128.store(results + at, halved(v128.load(results + at)));
  while ((at += 16) < bytes);
  at = 0;
  do {
    const x = v128.load(results + at);
    const s = times(x, x);
    const tail = term(
      11,
      s,
      term(13, s, term(15, s, term(17, s, minus(all(1 / f64(19)), over(s, all(21)))))),
    );
    v128.store(
      results + at,
      times(times(all(4), x), term(1, s, term(3, s, term(5, s, term(7, s, term(9, s, tail)))))),
    );
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    const across = f64x2.abs(x);
    const down = f64x2.abs(y);
    const nearest = v128.load(results + at);
    const diagonal = both(f64x2.ne(down, all(0)), all(HALF_PI / 2));
    const steep = pick(f64x2.lt(down, across), nearest, minus(all(HALF_PI), nearest));
    const acute = pick(f64x2.eq(down, across), diagonal, steep);
    const angle = pick(f64x2.lt(x, all(0)), minus(all(PI), acute), acute);
    v128.store(results + at, pick(f64x2.lt(y, all(0)), f64x2.neg(angle), angle));
  } while ((at += 16) < bytes);
}
