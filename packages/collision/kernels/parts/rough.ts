// A disc's rough place is its x and y in 16 bits each, wrapped round. Four fit in a vector, and one instruction squares their
// distances. Two discs that are near have rough places that are near, so these can rule a pair out.
import { placesOf } from './discs';

/** The units of a rough place to a cell. */
export const FINENESS: f32 = 64;

/** The two rough coordinates of two discs, in the low halves of the lanes. Adding 1.5 × 2²³ leaves a whole number there. */
function roughOf(discs: usize, units: v128): v128 {
  const scaled = f32x4.mul(placesOf(discs), units);
  const wraps = f32x4.floor(f32x4.mul(scaled, f32x4.splat(1.0 / 65536)));
  return f32x4.add(f32x4.sub(scaled, f32x4.mul(wraps, f32x4.splat(65536))), f32x4.splat(12582912));
}

/** `units` is how many go to a pixel. */
export function roughen(discs: usize, count: u32, units: f32, rough: usize): void {
  const scale = f32x4.splat(units);
  const end = rough + (count << 2);
  do {
    v128.store(
      rough,
      v128.shuffle<i16>(roughOf(discs, scale), roughOf(discs + 32, scale), 0, 2, 4, 6, 8, 10, 12, 14),
    );
    discs += 64;
  } while ((rough += 16) < end);
}

/** A bit for each of four rough places whose square of the distance from `place` is below `widest`. */
export function nearIn(rough: usize, place: v128, widest: v128): u32 {
  const apart = i16x8.sub(v128.load(rough), place);
  return i32x4.bitmask(i32x4.gt_s(widest, i32x4.dot_i16x8_s(apart, apart)));
}
