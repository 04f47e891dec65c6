import { definePlugin } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { describe, expect, it } from 'vitest';
import { expectAt, run, worldWith } from '../../../test/support/worlds';
import { Facing, Knockback, knockbacks, Parent, Position, Stage, Velocity } from '../src';

const create = () => worldWith([linearMovement(), sineMovement(), knockbacks()]);

describe.each([
  ['loses a wave', (world, child) => world.remove(child, Wave)],
  ['gets a new wave', (world, child) => world.add(child, Wave({ amplitude: 0, frequency: 1 }))],
  ['has Parent.y set', (world, child) => world.set(child, Parent, { y: 0 })],
  [
    'has another field of Parent set',
    (world, child) => world.set(child, Parent, { onParentDeath: 'release' }),
  ],
  ['is released', (world, child) => world.remove(child, Parent)],
])('a child that %s before it has followed its parent', (_, touch) => {
  function family() {
    const world = create();
    const parent = world.spawn(Position(), Facing());
    const wave = Wave({ amplitude: 0.001, frequency: 1, angle: 0 });
    const child = world.spawn(Parent({ entity: parent, x: 10, y: 0, rotate: true }), wave, Facing());
    run(world, 0.5);
    return { world, parent, child };
  }

  it('keeps its teleport', () => {
    const { world, parent, child } = family();
    world.set(parent, Position, { x: 1000 });
    touch(world, child);
    run(world, 1);
    expectAt(world, child, 1010, 0);
  });

  it('keeps its turn', () => {
    const { world, parent, child } = family();
    world.set(parent, Facing, { angle: Math.PI / 2 });
    touch(world, child);
    run(world, 1);
    expectAt(world, child, 0, 10);
    expect(world.get(child, Facing).angle).toBeCloseTo(Math.PI / 2, 9);
  });
});

it('follows its parent on the axis that was not set', () => {
  const world = create();
  const parent = world.spawn(Position());
  const child = world.spawn(Parent({ entity: parent, x: 10, y: 0 }));
  world.set(parent, Position, { x: 1000, y: 1000 });
  world.set(child, Position, { y: 5 });
  run(world, 1);
  expectAt(world, child, 1010, 5);
});

it('keeps its place when its shove ends while a wall holds its parent', () => {
  const world = create();
  const parent = world.spawn(Position({ x: 100 }), Velocity({ dx: 600 }));
  const shove = Knockback({ speed: 100, duration: 0.2, angle: Math.PI / 2 });
  const child = world.spawn(Parent({ entity: parent, x: 0, y: 0 }), shove);
  const hold = { name: 'hold', stage: Stage.resolve, run: () => world.set(parent, Position, { x: 100 }) };
  world.use(definePlugin({ name: 'wall', systems: [hold] }));
  run(world, 1);
  expectAt(world, child, 100, 10);
});

describe('when the root has been moved', () => {
  function family() {
    const world = create();
    const root = world.spawn(Position());
    const child = world.spawn(Parent({ entity: root, x: 10, y: 0 }));
    const grandchild = world.spawn(Parent({ entity: child, x: 5, y: 0 }));
    world.set(root, Position, { x: 100 });
    return { world, child, grandchild };
  }

  it('releases a grandchild where it has been taken', () => {
    const { world, grandchild } = family();
    world.remove(grandchild, Parent);
    run(world, 0.1);
    expectAt(world, grandchild, 115, 0);
  });

  it('attaches a newcomer where it stands', () => {
    const { world, child } = family();
    const newcomer = world.spawn(Position({ x: 500 }), Parent({ entity: child }));
    run(world, 0.1);
    expectAt(world, newcomer, 500, 0);
  });
});
