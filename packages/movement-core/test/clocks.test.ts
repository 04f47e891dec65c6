import { definePlugin } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { describe, expect, it } from 'vitest';
import { backends, expectAt, rates, run, worldWith } from '../../../test/support/worlds';
import { deltaOf, Frozen, Lifetime, lifetimes, Parent, Position, Stage, TimeScale, Velocity } from '../src';

describe.each(backends)('clocks on %s', (backend) => {
  const create = (...more) => worldWith([linearMovement(), lifetimes(), ...more], { backend });
  const mover = (world, ...more) => world.spawn(Position(), Velocity({ dx: 100 }), ...more);

  it.each(rates)('runs a freeze out part-way through a tick at %d Hz', (hz) => {
    const world = create();
    const frozen = [0.01, 0.333, 0.5].map((duration) => mover(world, Frozen({ duration })));
    const [slow, forever, free] = [
      mover(world, Frozen({ duration: 0.333 }), TimeScale({ factor: 0.5 })),
      mover(world, Frozen()),
      mover(world),
    ];
    run(world, 0.5, hz);
    expect([...world.view(Frozen)]).toEqual([forever]);
    run(world, 0.5, hz);
    [99, 66.7, 50].forEach((x, i) => expectAt(world, frozen[i], x, 0));
    [
      [slow, 33.35],
      [forever, 0],
      [free, 100],
    ].forEach(([e, x]) => expectAt(world, e, x, 0));
  });

  it('passes both to children, who still ride a moving parent when frozen', () => {
    const world = create();
    const parent = mover(world, TimeScale({ factor: 2 }));
    const child = mover(world, Parent({ entity: parent }), TimeScale({ factor: 0.25 }));
    const still = mover(world, Parent({ entity: parent }), Frozen());
    const grandchild = mover(world, Parent({ entity: still }));
    world.step(1);
    expect([parent, child, still, grandchild].map((e) => deltaOf(world, e))).toEqual([2, 0.5, 0, 0]);
    [
      [child, 250],
      [still, 200],
      [grandchild, 200],
    ].forEach(([e, x]) => expectAt(world, e, x, 0));
    world.remove(child, Parent);
    world.step(1);
    expect(deltaOf(world, child)).toBe(0.25);
  });

  it('notices a factor however it is changed', () => {
    const world = create();
    const e = mover(world, TimeScale({ factor: 1 }));
    world.step(1);
    world.set(e, TimeScale, { factor: 2 });
    world.step(1);
    world.view(TimeScale).columns(TimeScale).factor[0] = 3;
    world.step(1);
    world.remove(e, TimeScale);
    world.step(1);
    expectAt(world, e, 700, 0);
  });

  it('takes exactly its duration when added during a step', () => {
    const hit = definePlugin({
      name: 'hit',
      systems: [
        {
          name: 'hit',
          stage: Stage.resolve,
          run: (w) => w.tick === 5 && w.add(e, Frozen({ duration: 0.25 })),
        },
      ],
    });
    const world = create(hit);
    const e = mover(world);
    run(world, 1);
    expectAt(world, e, 75, 0);
  });

  it("does not give a dead entity's clock to the next in its slot", () => {
    const world = create();
    const e = mover(world, Frozen());
    world.step(1);
    world.destroy(e);
    expect(deltaOf(world, mover(world))).toBe(1);
  });

  it.each(rates)("ends a lifetime on the entity's clock, on the right tick at %d Hz", (hz) => {
    const world = create();
    const e = mover(world, Lifetime({ duration: 1 }), TimeScale({ factor: 2 }), Frozen({ duration: 0.5 }));
    run(world, 1 - 1 / hz, hz);
    expect(world.isAlive(e)).toBe(true);
    world.step(1 / hz);
    expect(world.isAlive(e)).toBe(false);
  });
});
