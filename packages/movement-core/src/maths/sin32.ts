// The sine that kernels use, in 32-bit arithmetic. kernels/lib/sine.ts is its SIMD form, and gives the same bits.

/** Adding 1.5 × 2²³ to a 32-bit float rounds it to a whole number. */
const ROUNDER = 12582912;

/** `sin32` for angles within a quarter turn of zero: a polynomial fitted by least squares on Chebyshev nodes. */
export function sinNearZero32(x: number): number {
  const f = Math.fround;
  const square = f(x * x);
  let sum = f(f(square * 0.00000259748958342243) + -0.00019805388001259416);
  sum = f(f(square * sum) + 0.008332999423146248);
  sum = f(f(square * sum) + -0.16666656732559204);
  return f(f(f(square * x) * sum) + x);
}

/**
 * The sine of a 32-bit angle: within 1e-6 up to 25,000 radians, and from there to 1e7 within the spacing of the
 * floats around the angle. Outside kernels and their twins, use `sin`.
 */
export function sin32(angle: number): number {
  const f = Math.fround;
  const halfTurns = f(f(angle * 0.31830987334251404) + ROUNDER) - ROUNDER;
  // π comes in three parts, the first two short enough that their multiples are exact.
  let x = f(angle - f(halfTurns * 3.140625));
  x = f(x - f(halfTurns * 0.0009675025939941406));
  x = f(x - f(halfTurns * 1.5099580252808664e-7));
  return sinNearZero32(halfTurns & 1 ? -x : x);
}
