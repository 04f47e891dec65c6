// The kinds of work of the benchmark's races, laid out so that they make a picture.
import { Collider, collisions } from '@kinema/collision';
import { columnsOf, createRandom, definePrefab, type ComponentColumns } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { cos, Position, sin, TAU, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { HEIGHT, WIDTH } from '../scene';
import type { Work } from './swarm';

const RIBBONS = 7;

const speck = definePrefab('speck');

/** A column with a value for each of `count` entities. */
const column = (count: number, valueOf: (index: number) => number): Float64Array =>
  Float64Array.from({ length: count }, (_, index) => valueOf(index));

/** Entities that fly out from the middle along the arms of a spiral. */
function burst(before: number, count: number): ComponentColumns[] {
  const random = createRandom(before);
  const speeds = column(count, () => random.range(4, 70));
  const angles = column(count, (i) => (TAU * (i % 5)) / 5 + speeds[i] / 14 + random.range(0, 0.5));
  const [dx, dy] = [cos, sin].map((part) => column(count, (i) => speeds[i] * part(angles[i])));
  const [x, y] = [column(count, (i) => WIDTH / 2 + 4 * dx[i]), column(count, (i) => HEIGHT / 2 + 4 * dy[i])];
  return [columnsOf(Position, { x, y }), columnsOf(Velocity, { dx, dy })];
}

const linear: Work = {
  about: 'Each entity has a velocity.',
  plugins: [linearMovement()],
  most: 2_000_000,
  spawn: (world, before, count) => world.spawnMany(speck, count, ...burst(before, count)),
};

const sine: Work = {
  about: 'Each entity has a velocity and a sine wave of its own.',
  plugins: [linearMovement(), sineMovement()],
  most: 2_000_000,
  spawn(world, before, count) {
    const random = createRandom(before);
    const ribbonOf = (i: number): number => (before + i) % RIBBONS;
    const [x, across] = [
      column(count, () => random.range(0, WIDTH)),
      column(count, () => random.range(-1, 1)),
    ];
    const dx = column(count, (i) => 40 + 14 * ribbonOf(i));
    const frequency = column(count, (i) => 0.5 + 0.17 * ribbonOf(i));
    // A newcomer falls in with the phase that its ribbon has come to.
    const along = (i: number): number =>
      ((x[i] - dx[i] * world.time) / WIDTH) * TAU * (1 + (ribbonOf(i) % 3));
    const sways = columnsOf(SineWave, {
      centerY: column(count, (i) => HEIGHT / 2 + 150 * sin(ribbonOf(i) * 2.4) + 26 * across[i]),
      amplitude: column(count, (i) => 85 + 25 * cos(3 * across[i])),
      frequency,
      phase: column(count, (i) => (along(i) + frequency[i] * world.time + 0.9 * across[i]) % TAU),
    });
    return world.spawnMany(speck, count, columnsOf(Position, { x }), columnsOf(Velocity, { dx }), sways);
  },
};

const wave: Work = {
  about: 'Each entity has a velocity, and a wave across its own direction.',
  plugins: [linearMovement(), sineMovement()],
  most: 2_000_000,
  spawn: (world, before, count) =>
    world.spawnMany(speck, count, ...burst(before, count), Wave({ amplitude: 40, frequency: 2 })),
};

const curves = Array.from({ length: 16 }, (_, i) => {
  const [a, b, c, d] = [0, 1, 2, 3].map((k) => ({
    x: (k * WIDTH) / 3,
    y: HEIGHT / 2 + (k % 3 ? 520 : 150) * sin(0.39 * i + 2.1 * k),
  }));
  return cubicPath(a, b, c, d);
});

/** Shares `count` entities among some variants. */
const shareOf = (count: number, variant: number, variants: number): number =>
  Math.floor((count + variant) / variants);

const paths: Work = {
  about: 'Each entity follows one of 16 curves at a constant speed of its own.',
  plugins: [bezierMovement()],
  most: 1_000_000,
  spawn(world, before, count) {
    const random = createRandom(before);
    return curves.flatMap((path, k) => {
      const between = (low: number, high: number): Float64Array =>
        column(shareOf(count, k, 16), () => random.range(low, high));
      const own = { duration: between(4, 10), progress: between(0, 1), offsetY: between(-9, 9) };
      const follower = definePrefab('follower', BezierPath({ path, duration: 1, end: 'loop' }));
      return [...world.spawnMany(follower, own.duration.length, columnsOf(BezierPath, own))];
    });
  },
};

/** Each flies round a square and rests at its corners. They differ in speed, so that they do not all turn in one tick. */
const rounds = Array.from({ length: 16 }, (_, i) => {
  const sides = [{ x: 160 }, { y: 160 }, { x: -160 }, { y: -160 }];
  const commands = sides.flatMap((by) => [
    { type: 'moveBy', ...by, speed: 60 + 7 * i },
    { type: 'wait', duration: 0.5 },
  ]);
  return defineScript({ commands: [{ type: 'loop', commands }] });
});

const scripts: Work = {
  about: 'Each entity runs a script: it flies round a square, and rests at the corners.',
  plugins: [scriptedMovement()],
  most: 250_000,
  spawn(world, before, count) {
    const random = createRandom(before);
    return rounds.flatMap((script, k) => {
      const angles = column(shareOf(count, k, 16), () => random.range(0, TAU));
      const radii = column(angles.length, () => random.range(150, 190));
      const x = angles.map((angle, i) => WIDTH / 2 - 80 + 1.8 * radii[i] * cos(angle));
      const y = angles.map((angle, i) => HEIGHT / 2 - 80 + radii[i] * sin(angle));
      return [...world.spawnMany(speck, x.length, columnsOf(Position, { x, y }), MovementScript({ script }))];
    });
  },
};

const mixed: Work = {
  about:
    'Of every hundred entities, 70 are linear, 20 have a sine wave, 9 follow a path and 1 runs a script.',
  plugins: [...sine.plugins, ...paths.plugins, ...scripts.plugins],
  most: 2_000_000,
  spawn(world, before, count) {
    const shares = [0.2, 0.09, 0.01].map((share) => Math.floor(share * count));
    const counts = [count - shares[0] - shares[1] - shares[2], ...shares];
    return [linear, sine, paths, scripts].flatMap((work, k) => [...work.spawn(world, before + k, counts[k])]);
  },
};

const circles: Work = {
  about: 'Each entity is a small moving circle, and is tested against all the others.',
  plugins: [linearMovement(), collisions()],
  most: 250_000,
  spawn: (world, before, count) =>
    world.spawnMany(
      speck,
      count,
      ...burst(before, count),
      Collider({ radius: 0.1, layer: 'ball', hits: 'ball' }),
    ),
};

export const works: Record<string, Work> = {
  'Sine waves': sine,
  Linear: linear,
  'Waves along a heading': wave,
  Paths: paths,
  Scripts: scripts,
  Mixed: mixed,
  'Touching circles': circles,
};
