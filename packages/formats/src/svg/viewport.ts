import { hypot } from '@kinema/movement-core';
import { NUMBER, type Matrix } from './matrix';

export interface Size {
  width: number;
  height: number;
}

/** What relative lengths go by: the viewport's size, and the font sizes of the element and of the root, in pixels. */
export interface Scale extends Size {
  font: number;
  rootFont: number;
}

/** Pixels to each unit. */
const units: Record<string, number> = {
  '': 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  q: 96 / 101.6,
  pt: 96 / 72,
  pc: 16,
};
const LENGTH = /* @__PURE__ */ new RegExp(`^(${NUMBER})([a-z]*|%)$`, 'i');

/** A length in user units, or NaN if it is none, or goes by a size that is not known. */
export function lengthOf(
  text: string,
  axis: 'x' | 'y' | 'both',
  { width, height, font, rootFont }: Scale,
): number {
  const [, number, given = '?'] = LENGTH.exec(text.trim()) ?? [];
  const unit = given.toLowerCase();
  const whole = axis === 'x' ? width : axis === 'y' ? height : hypot(width, height) / Math.SQRT2;
  if (unit === '%') return Number(number) && Number(number) * (whole / 100);
  return (
    Number(number) *
    (unit === 'em' ? font : unit === 'rem' ? rootFont : Object.hasOwn(units, unit) ? units[unit] : NaN)
  );
}

/** Fits a `viewBox` into a viewport as `preserveAspectRatio` says. */
export function fit([left, top, width, height]: readonly number[], into: Size, aspect = ''): Matrix {
  let [scaleX, scaleY] = [into.width / width, into.height / height];
  if (!aspect.includes('none'))
    scaleX = scaleY = aspect.includes('slice') ? Math.max(scaleX, scaleY) : Math.min(scaleX, scaleY);
  const share = (axis: string): number =>
    aspect.includes(`${axis}Min`) ? 0 : aspect.includes(`${axis}Max`) ? 1 : 0.5;
  return [
    scaleX,
    0,
    0,
    scaleY,
    (into.width - width * scaleX) * share('x') - left * scaleX,
    (into.height - height * scaleY) * share('Y') - top * scaleY,
  ];
}
