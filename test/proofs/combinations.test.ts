// The design's rules, held against every motion. Each expected place is that of the same motion alone, plus a formula.
import { defineComponent, definePlugin, f64 } from '@kinema/ecs-core';
import { Shot } from '@kinema/emitter';
import {
  advanceEntity,
  driverFields,
  Frozen,
  Parent,
  Position,
  provideDriver,
  provideOffset,
  push,
  Stage,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { Wave } from '@kinema/movement-sine';
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkInvariants } from '../support/invariants';
import { sized, thorough } from '../support/sizes';
import { backends, expectNear, gap, longestMove, rates, run, worldWith } from '../support/worlds';
import { motions, plugins } from './motions';

// A stranger's offset and drivers, written against the public extension points.
const Drift = defineComponent('Drift', { age: f64() });
const [Above, Below] = ['Above', 'Below'].map((name) => defineComponent(name, driverFields()));
const sinking = (component, priority) =>
  provideDriver({
    component,
    priority,
    advance: (_, body) => void Object.assign(body, { y: body.y + 10 * body.dt, dx: 0, dy: 10 }),
  });
const stranger = definePlugin({
  name: 'stranger',
  provides: [
    sinking(Above, 1000),
    sinking(Below, 1),
    provideOffset({
      component: Drift,
      advance: (world, row, dt) => void (world.storage(Drift).columns.age[row] += dt),
      displacement: (world, row, out) =>
        void Object.assign(out, { x: 12 * world.storage(Drift).columns.age[row], y: 0 }),
    }),
  ],
});

/** A world with one motion in it. `all` is the mover and its helpers, and `first` gives each of those more components. */
function start(
  motion,
  { backend, first = () => [], order = [...plugins, stranger], world = worldWith(order, { backend }) } = {},
) {
  const extra = first(world);
  const all = [];
  const spawn = (...values) => all[all.push(world.spawn(Position(), ...values, ...extra)) - 1];
  const e = spawn(...motion.values(spawn));
  const shots = () =>
    [...world.view(Shot)].filter((shot) => world.get(shot, Shot).emitter === e).sort((a, b) => a - b);
  return { world, e, all, places: () => [e, ...shots()].map((each) => world.get(each, Position)) };
}

function after(seconds, motion, options, hz = 60) {
  const scene = start(motion, options);
  run(scene.world, seconds, hz);
  return scene;
}

function expectPlaces(actual, expected, { x = 0, y = 0 } = {}) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((place, i) => expectNear(actual[i], { x: place.x + x, y: place.y + y }, 0.005));
}

it('covers every package of motions', () => {
  const others = ['ecs-core', 'movement-core', 'formats', 'cli', 'net'];
  const covered = motions.map(({ plugin }) => plugin);
  expect(readdirSync('packages').filter((name) => ![...others, ...covered].includes(name))).toEqual([]);
});

// A quick run gives each motion to one of the backends.
const cases = motions.flatMap((motion, index) =>
  sized([backends[index % 2]], backends).map((backend) => ({ ...motion, backend, index })),
);

describe.each(cases)('$name on $backend', (motion) => {
  const { backend, index } = motion;
  const alone = (seconds, hz) => after(seconds, motion, { backend }, hz).places();

  it('moves', () => expect(gap(alone(0.5)[0], alone(1.5)[0])).toBeGreaterThan(5));

  it('stands for a freeze, and then carries on as if there had been none', () => {
    const duration = motion.reacts ? 0.5 : 0.5123;
    const { world, all, places } = after(0.5, motion, { backend });
    const before = places();
    for (const each of all) world.add(each, Frozen({ duration }));
    run(world, 0.5, 60, () => expect(places()).toEqual(before));
    run(world, 0.5 + duration);
    expectPlaces(places(), alone(1.5));
  });

  it('runs on a scaled clock', () => {
    expectPlaces(
      after(3, motion, { backend, first: () => [TimeScale({ factor: 0.5 })] }, 30).places(),
      alone(1.5),
    );
  });

  it("rides a moving parent, and has that parent's clock", () => {
    let parent;
    const first = (world) => [
      Parent({
        entity: (parent = world.spawn(Position(), Velocity({ dx: 40, dy: -6 }), TimeScale({ factor: 2 }))),
      }),
    ];
    const { world, places } = after(0.75, motion, { backend, first }, 120);
    world.add(parent, Frozen());
    run(world, 0.3);
    expectPlaces(places(), alone(1.5), { x: 60, y: -9 });
  });

  it('rides that parent while it is frozen itself', () => {
    const { world, all, places } = after(0.5, motion, {
      backend,
      first: (world) => [Parent({ entity: world.spawn(Position(), Velocity({ dx: 40 })) })],
    });
    for (const each of all) world.add(each, Frozen());
    run(world, 1);
    expectPlaces(places(), alone(0.5), { x: 60 });
  });

  // Homing looks from where the entity is shown, so an offset rightly changes its aim.
  it.runIf(!['homing', 'targeting'].includes(motion.name))(
    'adds to an offset, and does not jump when that goes',
    () => {
      const { world, e, places } = start(motion, { backend });
      world.add(e, Drift());
      run(world, 1.5);
      expectPlaces(places(), alone(1.5), { x: 18 });
      world.remove(e, Drift);
      expect(longestMove(world, e, 1, 500)).toBeLessThan(0.5);
    },
  );

  it('gives way to a higher driver, and comes back with no jump', () => {
    const { world, e, places } = after(0.5, motion, { backend });
    const [before] = places();
    world.add(e, Above());
    run(world, 0.5);
    // An offset goes on adding to whichever driver has the entity.
    expectNear(places()[0], {
      x: motion.offset ? alone(1)[0].x : before.x,
      y: (motion.offset ? alone(1)[0].y : before.y) + 5,
    });
    world.remove(e, Above);
    expect(longestMove(world, e, 1, 500)).toBeLessThan(0.6);
  });

  it('moves little further in a tick than its speed allows, whatever it is combined with', () => {
    const jumps = [];
    const others = motions.filter((each) => each.name !== motion.name);
    for (const other of others.filter((_, i) => thorough || i % 6 === index % 6)) {
      const { world, e, places } = after(0.5, motion, { backend });
      const helper = (...values) => world.spawn(Position(), ...values);
      const added = other.values(helper);
      const changes = {
        'a wave with no angle': () => world.add(e, Wave({ amplitude: 20, frequency: 3 })),
        // These two begin in a place of their own, and that first placing is a teleport.
        [other.name]: () => ['path', 'SineWave'].includes(other.name) || world.add(e, ...added),
        'a parent': () =>
          world.add(e, Parent({ entity: helper(Velocity({ dx: 40 })), onParentDeath: 'release' })),
        'a push': () => push(world, e, 3, -2),
        'a freeze': () => world.add(e, Frozen({ duration: 0.21 })),
        "the parent's death": () => world.destroy(world.get(e, Parent).entity),
        [`the end of ${other.name}`]: () => added.forEach(({ component }) => world.remove(e, component)),
        'the end of the wave': () => world.remove(e, Wave),
      };
      for (const [name, change] of Object.entries(changes)) {
        change();
        let [last] = places();
        run(world, 0.4, 120, () => {
          const { dx, dy } = world.get(e, Velocity) ?? { dx: 0, dy: 0 };
          // Offsets, the parent and easing back may add this many pixels a second.
          const allowed = (Math.hypot(dx, dy) + 500) / 120;
          const moved = gap(last, (last = world.get(e, Position)));
          // An `expect` for each of these millions of ticks would take longer than they do.
          if (!(moved < Math.min(allowed, 8))) jumps.push(`${moved} px with ${other.name}, after ${name}`);
        });
      }
    }
    expect(jumps).toEqual([]);
  });

  it.runIf(motion.priority)('overrides linear movement, and each driver below it', () => {
    const lower = motions.filter(({ priority }) => priority < motion.priority);
    for (const values of [() => [Below()], ...lower.map((each) => each.values)]) {
      const { world, e, places } = start(motion, { backend });
      world.add(e, ...values((...more) => world.spawn(Position(), ...more)));
      run(world, 1.5);
      expectPlaces(places(), alone(1.5));
    }
  });

  it.runIf(!motion.reacts)('is in the same place at any tick rate', () => {
    for (const hz of [...rates, 7]) expectPlaces(alone(2.1, hz), alone(2.1));
  });

  it.runIf(!motion.follows)('can be advanced alone', () => {
    const { world, e, places } = start(motion, { backend });
    for (let tick = 0; tick < 90; tick++) advanceEntity(world, e, 1 / 60);
    expectNear(places()[0], alone(1.5)[0], 0.005);
  });

  it.each(Object.keys(Stage))(
    'can be destroyed in Stage.%s, with no harm to a neighbour or to the heir of its slot',
    (stage) => {
      let heirs = [];
      const reap = (world) => {
        if (world.tick !== 30) return;
        for (const each of victim.all) world.destroy(each);
        heirs = victim.all.map(() => world.spawn(Position({ x: 1, y: 2 }), Velocity()));
      };
      const reaper = definePlugin({
        name: 'reaper',
        systems: [{ name: 'reap', stage: Stage[stage], run: reap }],
      });
      const victim = start(motion, { backend, order: [...plugins, reaper] });
      const neighbour = after(1.5, motion, { world: victim.world });
      expectNear(neighbour.places()[0], alone(1.5)[0], 0);
      expect(heirs.map((heir) => victim.world.get(heir, Position))).toEqual(
        victim.all.map(() => ({ x: 1, y: 2 })),
      );
      checkInvariants(victim.world);
    },
  );

  it('gives the same bits in any order of use, on either backend', () => {
    const reversed = after(1, motion, { backend, order: [stranger, ...plugins.toReversed()] });
    expect(reversed.world.checksum()).toBe(after(1, motion, { backend: 'js' }).world.checksum());
  });
});
