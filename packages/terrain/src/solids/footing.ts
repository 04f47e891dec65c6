import type { Mover } from './mover';

/** Pixels between the places where the ground is felt for. */
const SPACING = 2;

/**
 * Whether there is ground to walk on for `distance` pixels beyond the solid's side, to the left for a `sign` of -1. It follows slopes
 * and steps. The probe is left with another size.
 */
export function hasFooting({ probe, touch, stepHeight }: Mover, sign: number, distance: number): boolean {
  const { pieces, skin } = probe;
  const { halfX, halfY } = pieces;
  const front = probe.x + sign * (halfX + Math.max(distance, 4 * skin));
  const span = Math.abs(front - probe.x) + halfX;
  const steps = Math.min(Math.ceil(span / SPACING), 512);
  const most = stepHeight + (span / steps) * Math.max(touch.maxSlope, 0) + 4 * skin;
  let y = probe.y + halfY;
  pieces.halfX = pieces.halfY = 2 * skin;
  pieces.forget();
  const feel = (x: number): boolean => {
    probe.x = x;
    probe.y = y - most;
    return probe.go(0, 2 * most);
  };
  if (distance <= SPACING && feel(front)) return true;
  // On a way down, only its heel is on the ground. So the ground is followed from there.
  let isFound = false;
  for (let step = 0; step <= steps; step++) {
    if (feel(front - sign * (span - 4 * skin) * (1 - step / steps))) [isFound, y] = [true, probe.y];
    else if (isFound) {
      // A wall is no drop.
      probe.y = y - most;
      touch.find();
      return touch.inside !== undefined;
    }
  }
  return isFound;
}
