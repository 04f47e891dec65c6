import {
  compareSnapshots,
  createRandom,
  createWorld,
  defineComponent,
  defineEvent,
  definePlugin,
  f32,
} from '@kinema/ecs-core';
import { Position, Stage, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { expectError, expectRefused } from '../support/errors';
import { checkInvariants, expectNoNaN } from '../support/invariants';
import { backends } from '../support/worlds';
import { emptyGauntlet, events, gauntlet, inputAt, play, plugins } from './gauntlet';
import { seeds, sized } from '../support/sizes';

afterEach(() => vi.restoreAllMocks() && vi.unstubAllGlobals());

class Mishap extends Error {}

/** A damaged world is usable if it runs on without an error, and as a sound copy of it does. */
function expectUsable(world) {
  checkInvariants(world);
  expectNoNaN(world);
  const copy = emptyGauntlet();
  world.flush();
  copy.restore(world.snapshot());
  expect(compareSnapshots(play(copy, 60).snapshot(), play(world, 60).snapshot())).toBeUndefined();
}

it.each(seeds(1, 2, 20))(
  'comes through systems, hooks and handlers that throw, with the bits of a world where none did (seed %d)',
  (seed) => {
    const random = createRandom(seed);
    let thrown = 0;
    const slip = () => {
      if (random.next() < 0.1) throw new Mishap(`number ${++thrown}`);
    };
    const stages = Object.values(Stage).flatMap((stage) => [stage - 0.6, stage + 0.1]);
    const slipping = (run) => [
      ...plugins,
      definePlugin({
        name: 'slipping',
        systems: stages.map((stage) => ({ name: `at ${stage}`, stage, run })),
      }),
    ];
    const [calm, world] = [
      gauntlet(
        { seed },
        slipping(() => {}),
      ),
      gauntlet({ seed }, slipping(slip)),
    ];
    for (const type of world.plugins.flatMap(({ components = [] }) => components)) {
      world.onAdd(type, slip);
      world.onRemove(type, slip);
    }
    for (const type of events) world.on(type, slip);
    while (world.tick < sized(600, 600, 3000)) {
      const [before, { dt }] = [thrown, inputAt(world.tick)];
      calm.step(dt);
      try {
        world.step(dt);
        expect(thrown).toBe(before);
      } catch (error) {
        expect(error).toEqual(new Mishap(`number ${before + 1}`));
      }
    }
    expect(thrown).toBeGreaterThan(1000);
    expect(compareSnapshots(calm.snapshot(), world.snapshot())).toBeUndefined();
    checkInvariants(world);
  },
);

it('finishes a change between steps, and the changes that its hooks make, before it throws', () => {
  const [calm, world] = [play(gauntlet(), 200), play(gauntlet(), 200)];
  for (const type of world.plugins.flatMap(({ components = [] }) => components)) {
    for (const watch of ['onAdd', 'onRemove']) {
      world[watch](type, () => {
        throw new Mishap();
      });
    }
  }
  for (const e of [...world.view(Position)].slice(0, 30).filter((e) => world.has(e, Position))) {
    if (!calm.isAlive(e)) continue;
    calm.destroy(e);
    expect(() => world.destroy(e)).toThrow(Mishap);
  }
  expect(compareSnapshots(calm.snapshot(), world.snapshot())).toBeUndefined();
});

describe.each(backends)('out of memory on %s', (backend) => {
  /** Makes the engine refuse memory whenever `fails()` says so, in each way in which a world asks for it. */
  function ration(fails) {
    const refuse = () => {
      if (fails()) throw new RangeError('Array buffer allocation failed');
    };
    const { grow } = WebAssembly.Memory.prototype;
    vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(function (pages) {
      refuse();
      return grow.call(this, pages);
    });
    const construct = (Type, args) => (
      typeof args[0] === 'number' && args[0] > 64 && refuse(),
      new Type(...args)
    );
    vi.stubGlobal('Int32Array', new Proxy(Int32Array, { construct }));
  }

  it('refuses a spawn, an add, a destroy or a restore, and changes nothing', () => {
    const Heavy = defineComponent('Heavy', Object.fromEntries([...'abcdefgh'].map((name) => [name, f32(1)])));
    const [world, large] = [0, 1].map(() => createWorld({ backend }).use(linearMovement()));
    const entities = Array.from({ length: 3000 }, () => world.spawn(Position(), Velocity({ dx: 1 })));
    for (let i = 0; i < 20_000; i++) large.spawn(Position(), Heavy());
    const bytes = large.snapshot();
    const acts = [
      () => world.spawn(Position(), Velocity()),
      (i) => world.add(entities[i], Heavy()),
      (i) => world.destroy(entities[i]),
      () => world.restore(bytes),
    ];
    for (const act of acts) {
      let [full, i] = [true, 0];
      ration(() => full);
      expectError(
        'LIMIT_EXCEEDED',
        () => {
          for (; i < 3000; i++) act(i);
        },
        /out of memory/,
      );
      full = false;
      expectRefused(world, 'LIMIT_EXCEEDED', () => {
        try {
          full = true;
          act(i);
        } finally {
          full = false;
        }
      });
      checkInvariants(world);
      act(i);
      vi.restoreAllMocks();
      vi.unstubAllGlobals();
    }
    expect(world.checksum()).toBe(large.checksum());
  });

  it.each(seeds(2, 4, 40))(
    'leaves a game usable, at whichever point of a step it happens (seed %d)',
    (seed) => {
      const [world, random] = [gauntlet({ backend, seed }), createRandom(seed)];
      let refusals = 0;
      ration(() => world.tick < 300 && random.next() < 0.5);
      for (let tries = 0; world.tick < 300 && tries < 1000; tries++) {
        try {
          play(world, 1);
        } catch (error) {
          expect(error.stack).toMatch(/allocation failed/);
          refusals++;
        }
      }
      expect(refusals).toBeGreaterThan(10);
      expectUsable(world);
    },
  );
});

it.each(['step', 'restore', 'flush'])(
  'refuses %s from a system, a handler or a hook, and finishes the step',
  (call) => {
    const Ping = defineEvent('Ping');
    const attempt = () => world[call](call === 'step' ? 1 : bytes);
    let inside = () => {};
    const world = createWorld()
      .use(linearMovement())
      .use(definePlugin({ name: 'nested', systems: [{ name: 'nested', run: () => inside() }] }));
    const e = world.spawn(Position(), Velocity({ dx: 1 }));
    const bytes = world.snapshot();
    world.on(Ping, attempt);
    world.onAdd(Position, attempt);
    for (inside of [attempt, () => world.emit(Ping), () => world.spawn(Position())])
      expectError('INSIDE_STEP', () => world.step(1));
    expectError('INSIDE_STEP', () => world.spawn(Position()), /hook/);
    expect([world.tick, world.get(e, Position).x]).toEqual([3, 3]);
    checkInvariants(world);
  },
);
