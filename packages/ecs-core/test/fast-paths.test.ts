import { cached, createWorld, defineComponent, defineTag, f64, i32, scratch, text } from '@kinema/ecs-core';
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
