import { createRandom } from '@kinema/ecs-core';
import { gsap } from 'gsap';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { atan2, cos, ease, easeSlope, easingNames, exp, log, sin, sin32, wrapAngle } from '../src';

function worstError(count, errorAt) {
  const random = createRandom(1);
  let worst = 0;
  for (let i = 0; i < count; i++) worst = Math.max(worst, Math.abs(errorAt(() => random.range(-1, 1))));
  return worst;
}

it.each([1e-3, 4, 100, 1e6, 1e15])('has sin and cos within 1e-14 up to %d radians', (size) => {
  for (const [ours, theirs] of [
    [sin, Math.sin],
    [cos, Math.cos],
  ]) {
    expect(worstError(100_000, (draw) => ((x) => ours(x) - theirs(x))(draw() * size))).toBeLessThan(1e-14);
  }
});

it.each([4, 100, 25_000])('has a 32-bit sine within 1e-6 up to %d radians', (size) => {
  expect(
    worstError(300_000, (draw) => ((x) => sin32(x) - Math.sin(x))(Math.fround(draw() * size))),
  ).toBeLessThan(1e-6);
});

it('has atan2, exp and log within 1e-14', () => {
  expect(
    worstError(200_000, (draw) => ((y, x) => atan2(y, x) - Math.atan2(y, x))(draw() ** 3, draw() ** 3)),
  ).toBeLessThan(1e-14);
  expect(worstError(100_000, (draw) => ((x) => exp(x) / Math.exp(x) - 1)(draw() ** 3 * 700))).toBeLessThan(
    1e-14,
  );
  expect(
    worstError(100_000, (draw) => ((x) => log(x) / Math.log(x) - 1)(Math.exp(draw() ** 3 * 90) * 1.0001)),
  ).toBeLessThan(1e-14);
});

it('is exact on the axes', () => {
  expect([sin(0), cos(0), sin(Math.PI / 2), cos(Math.PI / 2), sin(Math.PI), cos(Math.PI)]).toEqual([
    0, 1, 1, 0, 0, -1,
  ]);
  expect([atan2(0, 0), atan2(0, -1), atan2(1, 0), atan2(-2, 2)]).toEqual([
    0,
    Math.PI,
    Math.PI / 2,
    -Math.PI / 4,
  ]);
  expect([exp(0), exp(-1e9), exp(1e9), log(1), log(0), wrapAngle(1)]).toEqual([
    1,
    0,
    Infinity,
    0,
    -Infinity,
    1,
  ]);
});

it.each(easingNames.slice(1))('has %s as GSAP or the usual formula does', (name) => {
  const [, way, family] = /ease(InOut|In|Out)(.*)/.exec(name);
  const inOut = way === 'InOut';
  const config =
    { Back: inOut ? '(2.5949095)' : '(1.70158)', Elastic: inOut ? '(1,0.45)' : '(1,0.3)' }[family] ?? '';
  // GSAP bends its expo to end smoothly, so that one is held to the plain formula.
  const expoIn = (t) => 2 ** (10 * t - 10);
  const expo = {
    In: expoIn,
    Out: (t) => 1 - expoIn(1 - t),
    InOut: (t) => (t < 0.5 ? expoIn(2 * t) / 2 : 1 - expoIn(2 - 2 * t) / 2),
  }[way];
  const reference =
    family === 'Expo'
      ? expo
      : gsap.parseEase(`${family.toLowerCase()}.${inOut ? 'inOut' : way.toLowerCase()}${config}`);
  expect([ease(name, 0), ease(name, 1)]).toEqual([0, 1]);
  for (let t = 0.013; t < 1; t += 0.02) {
    expect(ease(name, t)).toBeCloseTo(reference(t), 9);
    expect(easeSlope(name, t)).toBeCloseTo((reference(t + 1e-7) - reference(t - 1e-7)) / 2e-7, 3);
  }
  expect([0, 1].map((t) => Number.isFinite(easeSlope(name, t)))).toEqual([true, true]);
});

it('refuses an unknown easing', () => {
  expectError('INVALID_VALUE', () => ease('easeInQuadd', 0.5), /"easeInQuad"/);
});
