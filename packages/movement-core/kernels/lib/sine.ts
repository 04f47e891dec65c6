// Four sines at once, with the bits of `sin32` in src/maths/sin32.ts, which explains the method. That is
// `sinNearZero32(reduce32(angle))`. In one loop the two make a chain too long for the processor to overlap its turns, so
// a kernel is quicker with a loop for each, over a block of rows.

/** The angle within a quarter turn of zero that has the same sine. */
export function reduce32(angle: v128): v128 {
  const rounder = f32x4.splat(12582912);
  const shifted = f32x4.add(f32x4.mul(angle, f32x4.splat(0.31830987334251404)), rounder);
  const halfTurns = f32x4.sub(shifted, rounder);
  let x = f32x4.sub(angle, f32x4.mul(halfTurns, f32x4.splat(3.140625)));
  x = f32x4.sub(x, f32x4.mul(halfTurns, f32x4.splat(0.0009675025939941406)));
  x = f32x4.sub(x, f32x4.mul(halfTurns, f32x4.splat(1.5099580252808664e-7)));
  // The lowest bit of `shifted` is the parity of the half turns: moved to the top, it flips the sign.
  return v128.xor(x, i32x4.shl(shifted, 31));
}

export function sinNearZero32(x: v128): v128 {
  const square = f32x4.mul(x, x);
  let sum = f32x4.add(
    f32x4.mul(square, f32x4.splat(0.00000259748958342243)),
    f32x4.splat(-0.00019805388001259416),
  );
  sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(0.008332999423146248));
  sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(-0.16666656732559204));
  return f32x4.add(f32x4.mul(f32x4.mul(square, x), sum), x);
}
