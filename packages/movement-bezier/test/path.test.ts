import { createRandom } from '@kinema/ecs-core';
import { Bezier } from 'bezier-js';
import { expect, it } from 'vitest';
import { expectError, faultPaths } from '../../../test/support/errors';
import { expectNear, gap } from '../../../test/support/worlds';
import { chainPaths, cubicPath, definePath, linePath, quadraticPath, reversePath, splinePath } from '../src';

const points = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
const random = createRandom(8);
const curves = [
  points(0, 0, 0, 0, 300, 200, 300, 200),
  points(0, 0, 0, 0, 0, 0, 300, 200),
  points(0, 0, 300, 300, 0, 300, 300, 0),
  points(0, 0, 500, 0, -200, 0, 300, 0),
  points(0, 0, 400, 300, -400, 300, 0, 0),
  points(20_000, 20_000, 20_001, 20_000, 20_001, 20_001, 20_002, 20_001),
  ...Array.from({ length: 20 }, () => points(...Array.from({ length: 8 }, () => random.integer(0, 800)))),
];

it.each(curves.map((curve) => [curve]))('measures %j as a fine polyline of bezier-js does', (curve) => {
  const path = cubicPath(...curve);
  const fine = new Bezier(curve).getLUT(20_000);
  let along = 0;
  fine.forEach((point, i) => {
    along += i && gap(point, fine[i - 1]);
    if (i % 97 === 0) expectNear(path.pointAt(along), point, 0.01);
  });
  expect(path.length / along).toBeCloseTo(1, 5);
  expect([path.pointAt(-1), path.pointAt(path.length), path.pointAt(Infinity)]).toEqual([
    curve[0],
    curve[3],
    curve[3],
  ]);
});

it('makes lines, quadratics and chains', () => {
  const corner = linePath(points(0, 0, 30, 0, 30, 0, 30, 40), { markers: [{ name: 'turn', at: 3 / 7 }] });
  expect(corner.length).toBeCloseTo(70, 9);
  expectNear(corner.pointAt(31), { x: 30, y: 1 }, 1e-9);
  expectNear(corner.tangentAt(31), { x: 0, y: 1 }, 1e-9);
  expect(linePath(points(0, 0, 30, 0, 30, 40), { closed: true }).length).toBeCloseTo(120, 9);
  const arch = points(30, 50, 100, 200, 170, 50);
  expect(quadraticPath(...arch).length).toBeCloseTo(new Bezier(arch).length(), 4);
  const chain = chainPaths([corner, quadraticPath(...arch)]);
  expect(chain.length).toBeCloseTo(80 + new Bezier(arch).length(), 4);
  expect(chain.markers[0].at * chain.length).toBeCloseTo(30, 6);
});

it.each([false, true])('runs a spline smoothly through its points (closed: %s)', (closed) => {
  const through = points(0, 0, 100, 80, 100, 80, 110, 85, 400, -50, 250, 300);
  const { cubics } = splinePath(through, { closed });
  expect(cubics.map((cubic) => cubic[3])).toEqual([
    through[1],
    ...through.slice(3),
    ...(closed ? [through[0]] : []),
  ]);
  const heading = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);
  for (let i = closed ? 0 : 1; i < cubics.length; i++)
    expect(heading(cubics.at(i - 1)[2], cubics[i][0])).toBeCloseTo(heading(cubics[i][0], cubics[i][1]), 9);
});

it('takes a path of no length', () => {
  for (const path of [
    cubicPath(...points(5, 5, 5, 5, 5, 5, 5, 5)),
    splinePath(points(5, 5, 5, 5)),
    linePath(points(5, 5)),
  ]) {
    expect([path.length, path.pointAt(0), path.pointAt(-3), path.pointAt(3), path.tangentAt(0)]).toEqual([
      0,
      ...points(5, 5, 5, 5, 5, 5, 0, 0),
    ]);
  }
});

it('refuses bad data, and names the place', () => {
  expect(faultPaths(() => cubicPath({ x: 0, y: NaN }, { x: 0 }, [1, 2], { x: 0, y: 0 }))).toEqual([
    'points[0].y',
    'points[1].y',
    'points[2]',
  ]);
  expect(
    faultPaths(() => definePath({ points: points(0, 0, 1, 1), markers: [{ name: 'm', at: 2 }] })),
  ).toEqual(['markers[0].at', 'points']);
  expectError('INVALID_VALUE', () => linePath(points(0, 0)).pointAt(NaN));
  expectError('INVALID_VALUE', () => chainPaths([{}]));
});

it('reverses a path, and leaves its markers in their places', () => {
  const corners = [0, 90, 20, 70].map((x, i) => ({ x, y: 40 * i }));
  const path = splinePath(corners, { markers: [{ name: 'gate', at: 0.25 }] });
  const back = reversePath(path, { name: 'back' });
  for (const share of [0, 0.25, 0.6, 1])
    expectNear(back.pointAt(back.length * share), path.pointAt(path.length * (1 - share)), 0.05);
  expect([back.name, back.markers]).toEqual(['back', [{ name: 'gate', at: 0.75 }]]);
  expectError('INVALID_VALUE', () => reversePath(corners), /takes a path/);
});
