import { expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import {
  asset,
  createWorld,
  defineAttachment,
  defineComponent,
  definePrefab,
  defineTag,
  f32,
  prefabKind,
} from '../src';

const Health = defineComponent('Health', { points: f32(100), armour: f32() });
const Enemy = defineTag('Enemy');
const Spawner = defineComponent('Spawner', { prefab: asset(prefabKind) });
const grunt = (points, name = 'grunt') => definePrefab(name, Health({ points, armour: 1 }), Enemy);

it('spawns a prefab, with values that replace its own', () => {
  const world = createWorld();
  let added = 0;
  world.onAdd(Health, () => added++);
  const [plain, strong] = [world.spawn(grunt(5)), world.spawn(grunt(5), Health({ points: 9 }))];
  expect([plain, strong].map((e) => world.get(e, Health))).toEqual([
    { points: 5, armour: 1 },
    { points: 9, armour: 0 },
  ]);
  expect([world.view(Enemy).size, added]).toEqual([2, 2]);
  expectError('INVALID_VALUE', () => definePrefab('p', defineAttachment('Sprite')({})));
});

it('knows an asset by its content', () => {
  expect(definePrefab('grunt', Enemy, grunt(1), Health({ armour: 1, points: 5 })).id).toBe(grunt(5).id);
  expect(grunt(6).id).not.toBe(grunt(5).id);
  const [a, b] = [
    createWorld().register(grunt(1, 'x'), grunt(2, 'y')),
    createWorld().register(grunt(7), grunt(2, 'y')),
  ];
  for (const world of [a, b])
    for (const prefab of [grunt(1, 'x'), grunt(2, 'y')]) world.spawn(Spawner({ prefab }));
  expect(a.checksum()).toBe(b.checksum());
});

it('points a name at the latest asset, and leaves entities with theirs', () => {
  const world = createWorld();
  const e = world.spawn(Spawner({ prefab: grunt(1) }));
  world.register(grunt(2));
  expect([world.asset('grunt').id, world.get(e, Spawner).prefab.id]).toEqual([grunt(2).id, grunt(1).id]);
});

it('frees only what is unused, even through another asset', () => {
  const world = createWorld();
  const e = world.spawn(Spawner({ prefab: definePrefab('nest', Spawner({ prefab: grunt(1) })) }));
  expectError('ASSET_IN_USE', () => world.unregister(grunt(1)), /grunt/);
  world.destroy(e);
  world.unregister(grunt(1));
  expect(world.asset('grunt')).toBeUndefined();
});

it('does not hoard assets that were used once', () => {
  const world = createWorld().register(grunt(-1, 'kept'));
  for (let i = 0; i < 3000; i++) world.destroy(world.spawn(Spawner({ prefab: grunt(i) })));
  expect(world.parts.assets.byId.size).toBeLessThan(300);
  expect(world.asset('kept')).toBeDefined();
});

it('refuses an asset that needs a missing plugin, or is none', () => {
  const world = createWorld();
  const prefab = definePrefab('p', defineTag('Needy', { plugin: 'acme' }));
  expectRefused(world, 'MISSING_PLUGIN', () => world.spawn(Spawner({ prefab })), /acme/);
  expectRefused(world, 'INVALID_VALUE', () => world.spawn(Spawner({ prefab: {} })), /prefab/);
  expectRefused(world, 'INVALID_VALUE', () => world.register({}));
});
