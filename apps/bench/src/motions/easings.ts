// The easings as they are commonly written, with the platform's own functions.
import type { Easing } from '@kinema/movement-core';

type Curve = (t: number) => number;

function bounceOut(t: number): number {
  if (t < 1 / 2.75) return 7.5625 * t * t;
  if (t < 2 / 2.75) return 7.5625 * (t -= 1.5 / 2.75) * t + 0.75;
  return t < 2.5 / 2.75
    ? 7.5625 * (t -= 2.25 / 2.75) * t + 0.9375
    : 7.5625 * (t -= 2.625 / 2.75) * t + 0.984375;
}

const back = (c: number) => (t: number) => t * t * ((c + 1) * t - c);
const elastic = (period: number) => (t: number) =>
  Math.exp(10 * Math.LN2 * (t - 1)) * Math.cos((2 * Math.PI * (t - 1)) / period);

/** Each family's "in" form, and the one that is half of its "in-out" form if that differs. */
const families: Record<string, [Curve, Curve?]> = {
  Quad: [(t) => t * t],
  Cubic: [(t) => t * t * t],
  Quart: [(t) => t * t * t * t],
  Quint: [(t) => t * t * t * t * t],
  Sine: [(t) => 1 - Math.cos((t * Math.PI) / 2)],
  Expo: [(t) => Math.exp(10 * Math.LN2 * (t - 1))],
  Circ: [(t) => 1 - Math.sqrt(1 - t * t)],
  Back: [back(1.70158), back(1.70158 * 1.525)],
  Elastic: [elastic(0.3), elastic(0.45)],
  Bounce: [(t) => 1 - bounceOut(1 - t)],
};

export function curveOf(easing: Easing): Curve {
  if (easing === 'linear') return (t) => t;
  if (easing === 'easeInOutSine') return (t) => (1 - Math.cos(Math.PI * t)) / 2;
  const [, form, family] = /^ease(InOut|In|Out)(\w+)$/.exec(easing)!;
  const [whole, half = whole] = families[family];
  if (form === 'In') return whole;
  return form === 'Out'
    ? (t) => 1 - whole(1 - t)
    : (t) => (t < 0.5 ? half(2 * t) / 2 : 1 - half(2 - 2 * t) / 2);
}
