// The exponential and the logarithm of src/maths/exp.ts, with their bits, over part of their range. See trig.ts for
// why a series takes several loops.
import { all, both, minus, over, plus, rounded, times } from './lanes';

const LN2_HEAD: f64 = 0.693145751953125;
const LN2_REST: f64 = 1.4286068203094173e-6;

function twosIn(x: v128): v128 {
  return rounded(times(x, all(1.4426950408889634)));
}

function step(sum: v128, rest: v128, n: f64): v128 {
  return plus(all(1), over(times(sum, rest), all(n)));
}

/** The same for a power of two, by whose inverse a product is exact. */
function quickStep(sum: v128, rest: v128, n: f64): v128 {
  return plus(all(1), times(times(sum, rest), all(1 / n)));
}

/** `exp` of each of `xs`, which are from -20 to 20. `rests` is working space. @noinline */
export function exponentials(xs: usize, rests: usize, results: usize, bytes: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(xs + at);
    const twos = twosIn(x);
    const rest = minus(minus(x, times(twos, all(LN2_HEAD))), times(twos, all(LN2_REST)));
    v128.store(rests + at, rest);
    v128.store(results + at, step(step(all(1), rest, 13), rest, 12));
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const rest = v128.load(rests + at);
    v128.store(
      results + at,
      quickStep(step(step(step(v128.load(results + at), rest, 11), rest, 10), rest, 9), rest, 8),
    );
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const rest = v128.load(rests + at);
    v128.store(
      results + at,
      quickStep(step(step(step(v128.load(results + at), rest, 7), rest, 6), rest, 5), rest, 4),
    );
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const rest = v128.load(rests + at);
    const sum = plus(all(1), times(quickStep(step(v128.load(results + at), rest, 3), rest, 2), rest));
    // Added to 2⁵², a whole number stands in the lowest bits, from where it is moved to the exponent.
    const power = i64x2.shl(plus(twosIn(v128.load(xs + at)), all(4503599627371519)), 52);
    v128.store(results + at, times(sum, power));
  } while ((at += 16) < bytes);
}

function term(n: f64, sum: v128, z: v128): v128 {
  return plus(all(1 / n), times(times(sum, z), z));
}

/** `log` of each of `xs`, which are from 0.36 to 1.41. `zs` is working space. @noinline */
export function logarithms(xs: usize, zs: usize, results: usize, bytes: usize): void {
  const rootHalf = all(0.7071067811865476);
  let at: usize = 0;
  do {
    let x = v128.load(xs + at);
    x = plus(x, both(f64x2.lt(x, rootHalf), x));
    const z = over(minus(x, all(1)), plus(x, all(1)));
    v128.store(zs + at, z);
    v128.store(results + at, term(15, term(17, term(19, all(1 / f64(21)), z), z), z));
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const z = v128.load(zs + at);
    v128.store(results + at, term(7, term(9, term(11, term(13, v128.load(results + at), z), z), z), z));
  } while ((at += 16) < bytes);
  at = 0;
  do {
    const z = v128.load(zs + at);
    const sum = term(1, term(3, term(5, v128.load(results + at), z), z), z);
    const twos = both(f64x2.lt(v128.load(xs + at), rootHalf), all(-1));
    v128.store(
      results + at,
      plus(times(twos, all(LN2_HEAD)), plus(times(twos, all(LN2_REST)), times(times(all(2), z), sum))),
    );
  } while ((at += 16) < bytes);
}
