import { createRandom } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, splinePath } from '@kinema/movement-bezier';
import { Frozen, Parent, Position, TimeScale, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { expect, it } from 'vitest';
import { expectError } from './support/errors';
import { checkInvariants } from './support/invariants';
import { worldWith } from './support/worlds';
import { seeds } from './support/sizes';

/** Spawns, changes and destroys at random, so that kernels meet every count, order and mix of rows. */
function churn(world, random) {
  const number = (size) => (random.next() < 0.1 ? 0 : random.range(-size, size));
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const flip = () => random.next() < 0.5;
  const term = (n) => ({
    [`shape${n}`]: pick(['sine', 'triangle', 'sawtooth', 'square']),
    [`amplitude${n}`]: number(50),
    [`frequency${n}`]: number(30),
    [`phase${n}`]: number(1000),
  });
  const makers = [
    () => Position({ x: number(900), y: number(900) }),
    () => Velocity({ dx: number(300), dy: number(300) }),
    () =>
      SineWave({
        centerY: number(300),
        amplitude: number(50),
        frequency: number(30),
        phase: number(1e5),
        time: number(99),
      }),
    () =>
      Wave({
        ...term(''),
        ...(flip() && term(pick([2, 3, 4]))),
        angle: flip() ? number(4) : undefined,
        fadeIn: flip() ? random.next() : 0,
      }),
    () =>
      BezierPath({
        path: splinePath(
          [0, 1, 2].map(() => ({ x: number(400), y: number(400) })),
          { markers: [{ name: 'm', at: random.next() }] },
        ),
        duration: random.range(0, 2),
        end: pick(['stop', 'loop', 'pingPong', 'continue']),
        relative: flip(),
        constantSpeed: flip(),
        rotation: flip() ? number(3) : 0,
      }),
    () =>
      MovementScript({
        script: defineScript({
          commands: [
            { type: 'moveTo', x: number(99), y: number(99), speed: 500 },
            { type: 'wait', duration: 0.3 },
          ],
        }),
      }),
    () => Frozen({ duration: random.range(0, 0.3) }),
    () => TimeScale({ factor: random.range(0, 3) }),
  ];
  const living = [...world.view()];
  const values = makers.filter(flip).map((make) => make());
  const spawned = Array.from({ length: pick([1, 1, 2, 9, 22]) }, () => world.spawn(...values));
  if (living.length === 0) return;
  world.add(pick(living), pick(makers)());
  world.remove(pick(living), pick([Position, Velocity, SineWave, Wave, BezierPath, TimeScale, Parent]));
  if (flip()) world.add(spawned[0], Parent({ entity: pick(living) }));
  for (let i = 0; i < living.length / 40; i++) world.destroy(pick(living));
}

it.each(seeds(1, 3))(
  'gives the same bits from every kernel and its twin, in any order of use (seed %d)',
  (seed) => {
    const plugins = [sineMovement(), bezierMovement(), scriptedMovement()];
    const worlds = [
      worldWith(plugins, { backend: 'simd' }),
      worldWith([...plugins].reverse(), { backend: 'js', capacity: 50 }),
    ];
    const randoms = worlds.map(() => createRandom(seed));
    for (let tick = 0; tick < 400; tick++) {
      worlds.forEach((world, i) => {
        churn(world, randoms[i]);
        world.step(randoms[i].range(0.001, 0.05));
      });
      // A restore throws the caches away, so any state that hid in one would show.
      if (tick % 7 === 0) {
        const bytes = worlds[1].snapshot();
        worlds[1] = worldWith(plugins, { backend: 'js' });
        worlds[1].restore(bytes);
      }
      expect(worlds[1].checksum(), `tick ${tick}`).toBe(worlds[0].checksum());
    }
    checkInvariants(worlds[0]);
    worlds[0].view(Position).each((_, { x, y }) => expect(Number.isFinite(x + y)).toBe(true));
  },
);

it("refuses to hand a kernel an array that is not in the world's memory", () => {
  const world = worldWith([sineMovement()]);
  world.spawn(Position(), SineWave());
  world.storage(SineWave).columns.time = new Float32Array(4);
  expectError('STALE_ACCESS', () => world.step(1));
});
