import { hypot, type Point } from '@kinema/movement-core';

/** A cubic Bézier curve's four control points. */
export type Cubic = readonly [Readonly<Point>, Readonly<Point>, Readonly<Point>, Readonly<Point>];

/** B(t) = u³p0 + 3u²t·p1 + 3ut²·p2 + t³p3, with u = 1 − t. */
export function pointOn([p0, p1, p2, p3]: Cubic, t: number): Point {
  const u = 1 - t;
  const [a, b, c, d] = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
  return { x: a * p0.x + b * p1.x + c * p2.x + d * p3.x, y: a * p0.y + b * p1.y + c * p2.y + d * p3.y };
}

/** B′(t). */
export function slopeOn(cubic: Cubic, t: number): Point {
  const a = 3 * (1 - t) * (1 - t);
  const b = 6 * (1 - t) * t;
  const c = 3 * t * t;
  return {
    x: a * (cubic[1].x - cubic[0].x) + b * (cubic[2].x - cubic[1].x) + c * (cubic[3].x - cubic[2].x),
    y: a * (cubic[1].y - cubic[0].y) + b * (cubic[2].y - cubic[1].y) + c * (cubic[3].y - cubic[2].y),
  };
}

export function speedOn(cubic: Cubic, t: number): number {
  const { x, y } = slopeOn(cubic, t);
  return hypot(x, y);
}

/** The arc length from t0 to t1, by five-point Gauss–Legendre quadrature. It is accurate on a short, smooth stretch. */
export function arcLength(cubic: Cubic, t0: number, t1: number): number {
  const middle = (t0 + t1) / 2;
  const half = (t1 - t0) / 2;
  const both = (node: number): number =>
    speedOn(cubic, middle - half * node) + speedOn(cubic, middle + half * node);
  return (
    half *
    ((128 / 225) * speedOn(cubic, middle) +
      0.47862867049936647 * both(0.5384693101056831) +
      0.23692688505618908 * both(0.906179845938664))
  );
}

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

export const distance = (a: Point, b: Point): number => hypot(b.x - a.x, b.y - a.y);
