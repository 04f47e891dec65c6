import { compareSnapshots, createRandom, createSyncTest } from '@kinema/ecs-core';
import { MotionStopped } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { checkInvariants, expectNoNaN } from '../support/invariants';
import { advance, emptyGauntlet, events, gauntlet, Heard, inputAt, play, plugins } from './gauntlet';
import { seeds, sized, thorough } from '../support/sizes';

const expectSame = (a, b) => expect(compareSnapshots(a.snapshot(), b.snapshot())).toBeUndefined();

it.runIf(thorough)('has a game that uses every component and event of every plugin', () => {
  const world = gauntlet();
  const unused = new Set(world.plugins.flatMap(({ components = [] }) => components));
  play(world, 3000, () => unused.forEach((type) => world.view(type).size > 0 && unused.delete(type)));
  expect([...unused].map(({ name }) => name)).toEqual([]);
  const { counts } = world.resource(Heard);
  expect(events.map(({ name }) => name).filter((name) => !counts[name])).toEqual([]);
  expect(counts[MotionStopped.name]).toBeUndefined();
});

it.each(seeds(1, 1, 20))('passes the sync test, which rolls back at every tick (seed %d)', (seed) => {
  const world = gauntlet({ seed, backend: seed % 2 ? 'simd' : 'js' });
  const sync = createSyncTest(world, { advance, distance: 2 });
  const ticks = sized(60, 500, 3000);
  while (world.tick < ticks) sync.step(inputAt(world.tick));
  expectSame(play(gauntlet({ seed }), ticks), world);
});

it.each(seeds(1, 1, 20))(
  'carries on from any tick in a world with another past, backend and order of use (seed %d)',
  (seed) => {
    const random = createRandom(seed);
    const shuffled = plugins
      .map((plugin) => [random.next(), plugin])
      .sort(([a], [b]) => a - b)
      .map(([, plugin]) => plugin);
    const world = gauntlet({ seed, backend: 'simd' });
    let other = play(gauntlet({ seed: -seed, backend: 'js' }, shuffled), 200);
    while (world.tick < sized(200, 1200, 10_000)) {
      // Every so often it is a world with no past at all, whose caches are cold.
      if (random.next() < 0.2) other = emptyGauntlet({ backend: 'js' }, shuffled);
      other.restore(world.snapshot());
      const ticks = random.integer(1, 9);
      expectSame(play(world, ticks), play(other, ticks));
      play(other, random.integer(0, 3));
      expectNoNaN(world);
    }
    checkInvariants(other);
  },
);
