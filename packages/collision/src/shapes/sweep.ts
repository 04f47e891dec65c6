// When two moving shapes meet. Each round moves time on by as much as cannot close the gap, and a little more.
import { Gap, locate, measure } from './gap';
import type { Way } from './way';

/** Pixels: the little more. A graze that is shallower than this can be missed. */
const SLIGHT = 1e-4;
/** Where something turns, a graze can be missed that is shallower than this share of the swing. */
const SWING_SHARE = 1 / 1024;
const MOST_ROUNDS = 20_000;

export class Meeting extends Gap {
  /** From 0 to 1. */
  moment = 0.5;
}

function measureAt(a: Way, b: Way, out: Meeting): void {
  a.pose(out);
  b.pose(out);
  measure(a.now, b.now, out);
}

/** Finds where two shapes meet at `out.moment`. */
export function locateAt(a: Way, b: Way, out: Meeting): void {
  if (out.moment === 1) return locate(a.end, b.end, out);
  a.pose(out);
  b.pose(out);
  locate(a.now, b.now, out);
}

/**
 * Whether two shapes touch at any moment of the tick. It leaves the first such moment in `out`, or with a `sense` of -1 the
 * last. With `exact` false, that is only some moment at which they touch.
 */
export function sweep(a: Way, b: Way, sense: 1 | -1, exact: boolean, out: Meeting): boolean {
  const byX = sense * (a.byX - b.byX);
  const byY = sense * (a.byY - b.byY);
  const swing = a.swing + b.swing;
  const thickness =
    a.end.radius + b.end.radius + Math.min(a.end.halfX, a.end.halfY) + Math.min(b.end.halfX, b.end.halfY);
  const slight = Math.max(SLIGHT, Math.min(swing * SWING_SHARE, thickness / 2));
  const last = sense > 0 ? 1 : 0;
  let apartAt = 1 - last;
  out.moment = apartAt;
  measureAt(a, b, out);
  if (out.distance <= 0) return true;
  for (let round = 0; out.distance > 0; round++) {
    if (out.moment === last) return false;
    const rate = swing - byX * out.normalX - byY * out.normalY;
    const sure = rate > 0 && round < MOST_ROUNDS ? (out.distance + slight) / rate : 1;
    apartAt = out.moment;
    out.moment = Math.min(Math.max(apartAt + sense * sure, 0), 1);
    measureAt(a, b, out);
  }
  if (!exact) return true;
  // False position, in which halving the other end's distance keeps a curve from slowing it.
  let touchAt = out.moment;
  let depth = out.distance;
  out.moment = apartAt;
  measureAt(a, b, out);
  let gap = out.distance;
  for (let round = 0; round < 24 && depth < -1e-9; round++) {
    out.moment = apartAt + ((touchAt - apartAt) * gap) / (gap - depth);
    measureAt(a, b, out);
    if (out.distance > 1e-9) {
      apartAt = out.moment;
      gap = out.distance;
      depth /= 2;
    } else {
      touchAt = out.moment;
      depth = out.distance;
      gap /= 2;
    }
  }
  out.moment = touchAt;
  return true;
}
