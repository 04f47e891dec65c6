import { createRandom, defineComponent, definePlugin, f64 } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { describe, expect, it } from 'vitest';
import { expectRefused } from '../../../test/support/errors';
import { backends, expectAt, expectNear, run, worldWith } from '../../../test/support/worlds';
import {
  childrenOf,
  Facing,
  Parent,
  Position,
  provideOffset,
  Stage,
  Velocity,
  worldPositionOf,
} from '../src';

/** A stranger's offset: it sinks at a steady speed. */
const Sink = defineComponent('Sink', { depth: f64() });
const sinking = definePlugin({
  name: 'sinking',
  provides: [
    provideOffset({
      component: Sink,
      advance: (world, row, dt) => (world.storage(Sink).columns.depth[row] += 10 * dt),
      displacement: (world, row, out) =>
        Object.assign(out, { x: 0, y: world.storage(Sink).columns.depth[row] }),
    }),
  ],
});
const inStage = (stage, action) =>
  definePlugin({ name: 'act', systems: [{ name: 'act', stage, run: (world) => action(world) }] });

describe.each(backends)('frames on %s', (backend) => {
  const create = (...more) => worldWith([linearMovement(), sinking, ...more], { backend });

  it('places a chain of any depth with no lag, and destroys it without recursion', () => {
    const world = create();
    const chain = Array.from({ length: 20_000 }, () => world.spawn(Position())).reverse();
    for (let i = 1; i < chain.length; i++) world.add(chain[i], Parent({ entity: chain[i - 1], x: 1, y: 0 }));
    world.add(chain[0], Velocity({ dy: 60 }));
    world.step(0.5);
    expectAt(world, chain.at(-1), 19_999, 30, 0);
    world.destroy(chain[0]);
    expect(world.view().size).toBe(0);
  });

  it('turns with the parent only when asked, through a child that has no Facing', () => {
    const world = create();
    const hub = world.spawn(Position({ x: 100, y: 100 }), Facing({ spin: Math.PI / 2 }));
    const arm = world.spawn(
      Position({ x: 150, y: 100 }),
      Velocity({ dx: 10 }),
      Parent({ entity: hub, rotate: true }),
    );
    const hand = world.spawn(Parent({ entity: arm, x: 5, y: 0, rotate: true }), Facing({ angle: 0.25 }));
    const upright = world.spawn(Parent({ entity: hub, x: 50, y: 0 }));
    run(world, 1);
    expectAt(world, arm, 100, 160);
    expectAt(world, hand, 100, 165);
    expectAt(world, upright, 150, 100);
    expect(world.get(hand, Facing).angle).toBeCloseTo(Math.PI / 2 + 0.25, 9);
    world.remove(arm, Parent);
    run(world, 1);
    expectAt(world, arm, 100, 170);
  });

  it.each([undefined, Stage.control, Stage.modify, Stage.resolve])(
    'keeps the world position through any change of parent, in stage %s',
    (stage) => {
      const random = createRandom(4);
      const pick = () => entities[random.integer(0, 7)];
      function shuffle(world) {
        const before = entities.map((e) => worldPositionOf(world, e));
        const [child, entity, rotate, choice] = [pick(), pick(), random.next() < 0.5, random.integer(0, 4)];
        if (choice === 0) world.remove(child, Parent);
        else if (choice === 1)
          world[world.has(child, Sink) ? 'remove' : 'add'](child, world.has(child, Sink) ? Sink : Sink());
        else if (entity < child && choice === 2 && world.has(child, Parent))
          world.set(child, Parent, { entity, rotate });
        else if (entity < child) world.add(child, Parent({ entity, rotate }));
        entities.forEach((e, i) => expectNear(worldPositionOf(world, e), before[i]));
      }
      const world = create(inStage(stage ?? 0, (w) => stage && shuffle(w)));
      const entities = Array.from({ length: 8 }, (_, i) =>
        world.spawn(Position({ x: i * 30, y: 99 - i * i }), Facing({ angle: i })),
      );
      for (let i = 0; i < 500; i++) {
        const before = entities.map((e) => world.get(e, Position));
        if (!stage) shuffle(world);
        world.step(1 / 60);
        // Only the offsets move anything: a sixth of a pixel a tick for each ancestor.
        entities.forEach((e, k) => expectNear(world.get(e, Position), before[k], 8 / 6));
      }
    },
  );

  it('carries on from a teleport, under an offset and a turned parent', () => {
    const world = create();
    const parent = world.spawn(Position({ x: 50 }), Velocity({ dx: 5 }), Facing({ angle: Math.PI / 2 }));
    const child = world.spawn(
      Parent({ entity: parent, x: 0, y: 0, rotate: true }),
      Velocity({ dx: 20 }),
      Sink(),
    );
    const root = world.spawn(Position(), Velocity({ dx: 20 }), Sink());
    run(world, 1);
    for (const e of [child, root]) world.set(e, Position, { x: 300, y: 300 });
    run(world, 1);
    expectAt(world, child, 295, 320);
    expectAt(world, root, 320, 310);
    world.remove(root, Sink);
    run(world, 1);
    expectAt(world, root, 340, 310);
  });

  it('shows the world position in control and resolve, and the one beneath in between', () => {
    const seen = [];
    const systems = [Stage.control, Stage.modify, Stage.resolve].map((stage) => ({
      name: `look${stage}`,
      stage,
      run: (w) => seen.push(w.get(child, Position).x),
    }));
    const world = create(definePlugin({ name: 'look', systems }));
    const child = world.spawn(Parent({ entity: world.spawn(Position({ x: 100 })), x: 7, y: 0 }));
    world.step(1);
    world.set(child, Parent, { x: 9 });
    expect([...seen, world.get(child, Position).x]).toEqual([107, 7, 107, 109]);
  });

  it('destroys or releases children, as each chose', () => {
    const world = create();
    const parent = world.spawn(Position({ x: 10 }));
    const doomed = world.spawn(Parent({ entity: parent, x: 1, y: 0 }));
    const [spared, deep] = [parent, doomed].map((entity) =>
      world.spawn(Parent({ entity, x: 2, y: 0, onParentDeath: 'release' })),
    );
    expect(childrenOf(world, parent)).toEqual([spared, doomed]);
    world.destroy(parent);
    world.step(1);
    expect([world.isAlive(doomed), world.view(Parent).size]).toEqual([false, 0]);
    expectAt(world, spared, 12, 0);
    expectAt(world, deep, 13, 0);
  });

  it('clears up a child that a hook gives to a dying parent', () => {
    const world = create();
    world.onRemove(Velocity, (entity) => world.spawn(Parent({ entity })));
    const parent = world.spawn(Position(), Velocity());
    world.spawn(Parent({ entity: parent }));
    world.destroy(parent);
    world.step(1);
    expect(world.view().size).toBe(0);
  });

  it('lands a teleport under a teleported grandparent, and faces a child with no lag', () => {
    const world = create();
    const root = world.spawn(Position());
    const middle = world.spawn(Parent({ entity: root, x: 10, y: 0 }));
    const leaf = world.spawn(Parent({ entity: middle, x: 10, y: 0 }));
    const turret = world.spawn(Position({ x: 210, y: -50 }), Facing({ toward: 'target', target: middle }));
    world.add(root, Position({ x: 100 }), Velocity({ dx: 100 }));
    world.set(leaf, Position, { x: 50 });
    world.step(1);
    expectAt(world, leaf, 150, 0, 0);
    expect(world.get(turret, Facing).angle).toBe(Math.PI / 2);
  });

  it('refuses a cycle and a dead parent', () => {
    const world = create();
    const a = world.spawn(Position());
    const b = world.spawn(Parent({ entity: a }));
    const c = world.spawn(Parent({ entity: b }));
    expectRefused(world, 'PARENT_CYCLE', () => world.add(a, Parent({ entity: c })));
    expectRefused(world, 'PARENT_CYCLE', () => world.set(c, Parent, { entity: c }));
    expectRefused(world, 'DEAD_ENTITY', () => world.spawn(Parent({ entity: 999 })));
  });

  it('faces the velocity or a target, the short way round', () => {
    const world = create();
    const flier = world.spawn(Position(), Velocity({ dy: -5 }), Facing({ toward: 'velocity' }));
    const target = world.spawn(Position({ x: -100, y: -100 }));
    const turret = world.spawn(Position(), Facing({ angle: 3, toward: 'target', target, turnRate: 0.5 }));
    run(world, 1);
    expect(world.get(turret, Facing).angle).toBeCloseTo(3.5 - 2 * Math.PI, 9);
    world.set(flier, Velocity, { dy: 0 });
    run(world, 2);
    expect(world.get(flier, Facing).angle).toBe(-Math.PI / 2);
    expect(world.get(turret, Facing).angle).toBeCloseTo((-3 * Math.PI) / 4, 9);
  });
});
