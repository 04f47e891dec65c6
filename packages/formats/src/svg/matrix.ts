import { cos, sin, type Point } from '@kinema/movement-core';

/** SVG's six numbers: x′ = a·x + c·y + e, and y′ = b·x + d·y + f. */
export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const apply = ([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point => ({
  x: a * x + c * y + e,
  y: b * x + d * y + f,
});

/** The last is applied first, as in a `transform` attribute. */
export const compose = (...matrices: Matrix[]): Matrix =>
  matrices.reduce(([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ]);

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

const radians = (degrees: number): number => (degrees / 180) * Math.PI;

export const rotation = (degrees: number): Matrix => [
  cos(radians(degrees)),
  sin(radians(degrees)),
  -sin(radians(degrees)),
  cos(radians(degrees)),
  0,
  0,
];

export const NUMBER = '[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d+)?';

/** A list of numbers, or `undefined` if there is anything else in it. */
export function numbersIn(text: string): number[] | undefined {
  const numbers: number[] = [];
  const rest = text.replace(new RegExp(NUMBER, 'g'), (number) => (numbers.push(Number(number)), ''));
  return /[^\s,]/.test(rest) ? undefined : numbers;
}

function matrixOf(name: string, n: number[]): Matrix | undefined {
  const slope = sin(radians(n[0])) / cos(radians(n[0]));
  switch (`${name} ${n.length}`) {
    case 'matrix 6':
      return n as unknown as Matrix;
    case 'translate 1':
    case 'translate 2':
      return translation(n[0], n[1] ?? 0);
    case 'scale 1':
    case 'scale 2':
      return [n[0], 0, 0, n[1] ?? n[0], 0, 0];
    case 'rotate 1':
      return rotation(n[0]);
    case 'rotate 3':
      return compose(translation(n[1], n[2]), rotation(n[0]), translation(-n[1], -n[2]));
    case 'skewX 1':
      return [1, 0, slope, 1, 0, 0];
    case 'skewY 1':
      return [1, slope, 0, 1, 0, 0];
    default:
      return undefined;
  }
}

/** Reads a `transform` attribute with Kinema's own trigonometry, so that a path is the same on every engine. */
export function parseTransform(text: string): Matrix | undefined {
  let result = IDENTITY;
  if (text.trim() === 'none') return result;
  const parts = text.split(')');
  if (/[^\s,]/.test(parts.pop()!)) return undefined;
  for (const part of parts) {
    const [name, list, ...rest] = part.split('(');
    const numbers = list !== undefined && rest.length === 0 && numbersIn(list);
    const matrix = numbers && matrixOf(name.replace(',', '').trim(), numbers);
    if (!matrix) return undefined;
    result = compose(result, matrix);
  }
  return result;
}
