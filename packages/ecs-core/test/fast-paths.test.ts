import {
  cached,
  createWorld,
  defineComponent,
  definePrefab,
  defineResource,
  defineTag,
  f64,
  i32,
  scratch,
  text,
} from '@kinema/ecs-core';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';

it('runs a system with onlyWith only while one of its components is in use', () => {
  const [A, B] = [defineTag('A'), defineTag('B')];
  const ticks = [];
  const system = { name: 'game', onlyWith: [A, B], run: (world) => ticks.push(world.tick) };
  const world = createWorld().use({ name: 'game', systems: [system] });
  world.step(1);
  const e = world.spawn(B);
  const { tick } = world;
  world.step(1);
  world.destroy(e);
  world.step(1);
  expect(ticks).toEqual([tick]);
});

it.each(['spawn', 'spawnMany', 'restore', 'an earlier system'])(
  'starts a system with onlyWith in the step in which its component first comes by %s',
  (way) => {
    const A = defineTag('A');
    let runs = 0;
    const systems = [
      { name: 'a', run: (world) => way === 'an earlier system' && world.tick === 1 && world.spawn(A) },
      { name: 'b', onlyWith: [A], run: () => runs++ },
    ];
    const [world, other] = [0, 1].map(() => createWorld().use({ name: 'game', components: [A], systems }));
    other.spawn(A);
    world.step(1);
    if (way === 'spawn') world.spawn(A);
    if (way === 'spawnMany') world.spawnMany(definePrefab('a', [A]), 100);
    if (way === 'restore') world.restore(other.snapshot());
    world.step(1);
    expect(runs).toBe(1);
  },
);

it('counts each system that has ended', () => {
  const seen = [];
  const systems = ['a', 'b'].map((name) => ({ name, run: (world) => seen.push(world.systemsRun) }));
  const world = createWorld().use({ name: 'game', systems });
  world.step(1);
  expect([...seen, world.systemsRun]).toEqual([0, 1, 2]);
});

it('refuses an onlyWith that is no list', () => {
  const systems = [{ name: 'game', onlyWith: defineTag('A'), run() {} }];
  expectError('INVALID_DEFINITION', () => createWorld().use({ name: 'game', systems }), /onlyWith/);
});

it('lets a plugin write back its progress before a snapshot or a checksum', () => {
  const Count = defineComponent('Count', { saved: f64(), running: cached(f64()) });
  const onSave = (world) => world.storage(Count).columns.saved.set(world.storage(Count).columns.running);
  const [world, other] = [1, 2].map(() => createWorld().use({ name: 'game', components: [Count], onSave }));
  const e = world.spawn(Count());
  const before = world.checksum();
  world.storage(Count).columns.running[0] = 4;
  expect(world.checksum()).not.toBe(before);
  world.storage(Count).columns.running[0] = 5;
  other.restore(world.snapshot());
  expect(other.get(e, Count).saved).toBe(5);
});

it('leaves a scratch column where it is when rows move, and out of the state', () => {
  const Item = defineComponent('Item', { n: i32(), list: scratch(i32()) });
  const world = createWorld();
  const [first] = [1, 2, 3].map((n) => world.spawn(Item({ n })));
  const before = world.checksum();
  const { columns } = world.storage(Item);
  columns.list.set([7, 8, 9]);
  expect(world.checksum()).toBe(before);
  world.destroy(first);
  expect([columns.n[0], ...columns.list.subarray(0, 3)]).toEqual([3, 7, 8, 9]);
  expectError('INVALID_DEFINITION', () => scratch(text()), /number/);
});

it.each([{ a: -0 }, { a: [Infinity] }, { a: { b: [1.5, 'é"', null, true], c: undefined } }])(
  'saves the resource %j exactly, whichever way it is written',
  (value) => {
    const Held = defineResource('Held', {});
    const world = createWorld();
    Object.assign(world.resource(Held), value);
    const saved = world.snapshot();
    world.resource(Held).a = 7;
    world.restore(saved);
    expect(world.resource(Held)).toEqual(value);
  },
);
