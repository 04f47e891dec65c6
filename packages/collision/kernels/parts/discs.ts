// What the parts of the grid kernel know of a disc: four floats, for x, y, its radius and its slot.

export const SURE: u32 = 1 << 22;
export const WIDER: f32 = 1.0001;
export const NARROWER: f32 = 0.9999;
export const FULL: u32 = 0x7fffffff;

export function lanesBelow(count: u32): u32 {
  return (1 << select<u32>(count, 4, count < 4)) - 1;
}

export function squareOf(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
}

export function within(square: v128, reach: v128, factor: f32): u32 {
  return i32x4.bitmask(f32x4.le(square, f32x4.mul(f32x4.mul(reach, reach), f32x4.splat(factor))));
}

export function note(pairs: usize, found: u32, slot: u32, other: u32, isSure: u32): void {
  store<u32>(pairs + (found << 3), slot, 4);
  store<u32>(pairs + (found << 3), other | (isSure * SURE), 8);
}

export function slotAt(disc: usize): u32 {
  return u32(i32(load<f32>(disc, 12)));
}

/** x and y of two discs. */
export function placesOf(discs: usize): v128 {
  return v128.load64_lane(discs, v128.load64_zero(discs), 1, 16);
}
