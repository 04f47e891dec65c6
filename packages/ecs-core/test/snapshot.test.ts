import { describe, expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import { checkInvariants } from '../../../test/support/invariants';
import {
  asset,
  cached,
  createWorld,
  defineAttachment,
  defineComponent,
  defineEvent,
  definePlugin,
  definePrefab,
  defineResource,
  defineTag,
  enumOf,
  f32,
  f64,
  list,
  optional,
  prefabKind,
  Restored,
  text,
} from '../src';

const Health = defineComponent('Health', {
  points: f32(100),
  mood: enumOf(['calm', 'angry']),
  note: optional(text()),
  history: list(),
  scratch: cached(f32()),
});
const Loot = defineComponent('Loot', { gold: f64(Infinity) });
const Spawner = defineComponent('Spawner', { prefab: asset(prefabKind) });
const Enemy = defineTag('Enemy');
const Score = defineResource('Score', { points: 0, best: [] });
const game = (options) => definePlugin({ name: 'game', options, components: [Health] });

function populate(backend) {
  const world = createWorld({ backend, seed: 3 }).use(game());
  const entities = Array.from({ length: 50 }, (_, i) =>
    world.spawn(Health({ points: i, note: i % 2 ? `ñ${i % 3}` : undefined })),
  );
  for (const e of entities.slice(10, 20)) world.destroy(e);
  world.add(entities[0], Enemy, Spawner({ prefab: definePrefab('chest', Loot(), Enemy) }));
  world.storage(Health).columns.history[0].push(0.1, -0, Infinity);
  Object.assign(world.resource(Score), { points: -0, best: [Infinity] });
  world.random().next();
  world.step(0.25);
  return { world, entities };
}

describe.each([
  ['simd', 'js'],
  ['js', 'simd'],
])('from %s to %s', (from, to) => {
  it('carries on in a new world with the same bits, handles and draws', () => {
    const { world, entities } = populate(from);
    const copy = createWorld({ backend: to, capacity: 999 }).use(game());
    copy.spawn(defineTag('Stray'));
    copy.restore(Buffer.concat([Buffer.alloc(3), world.snapshot()]).subarray(3));
    checkInvariants(copy);
    expect(copy.snapshot()).toEqual(world.snapshot());
    expect([copy.tick, copy.time, copy.resource(Score)]).toEqual([1, 0.25, { points: -0, best: [Infinity] }]);
    expect(copy.storage(Health).columns.history[0]).toEqual([0.1, -0, Infinity]);
    const next = (w) => [
      w.spawn(w.get(entities[0], Spawner).prefab),
      w.random().next(),
      w.random('new').next(),
      w.checksum(),
    ];
    expect(next(copy)).toEqual(next(world));
    expect([...copy.view(Loot)].map((e) => copy.get(e, Loot))).toEqual([{ gold: Infinity }]);
  });
});

it('has a checksum that sees all state, and no cache or mere look', () => {
  const { world, entities } = populate('js');
  const [bytes, before] = [world.snapshot(), world.checksum()];
  world.storage(Health).columns.scratch[0] = 5;
  world.random('unused');
  world.resource(defineResource('Unread', {}));
  expect(world.view(defineTag('Unseen')).size).toBe(0);
  expect(world.checksum()).toBe(before);
  const changes = [
    () => world.set(entities[1], Health, { points: 1.0000001 }),
    () => world.set(entities[1], Health, { note: 'other' }),
    () => world.storage(Health).columns.history[1].push(0),
    () => world.destroy(world.spawn()),
    () => world.random().next(),
    () => world.resource(Score).best.pop(),
    () => world.step(1),
  ];
  for (const change of changes) {
    change();
    expect(world.checksum()).not.toBe(before);
    world.restore(bytes);
    expect(world.checksum()).toBe(before);
  }
});

it('fires no hooks, drops pending events, emits Restored and hands back attachments', () => {
  const { world, entities } = populate('js');
  const [Sprite, Ping] = [defineAttachment('Sprite'), defineEvent('Ping')];
  const [bytes, before] = [world.snapshot(), world.checksum()];
  world.add(entities[0], Sprite('old'));
  expect(world.checksum()).toBe(before);
  const newcomer = world.spawn(Sprite('new'), Health());
  const log = [];
  world.onAdd(Health, () => log.push('add'));
  world.onRemove(Health, () => log.push('remove'));
  world.on(Ping, () => log.push('ping'));
  world.on(Restored, ({ orphans }) => log.push(orphans));
  world.emit(Ping);
  world.restore(bytes);
  world.step(1);
  expect(log).toEqual([[{ entity: newcomer, component: Sprite, object: 'new' }]]);
  expect(world.get(entities[0], Sprite)).toBe('old');
  checkInvariants(world);
});

it('migrates an older version of a component, in entities and in prefabs', () => {
  const old = createWorld();
  const e = old.spawn(Loot({ gold: 5 }), Spawner({ prefab: definePrefab('p', Loot({ gold: 7 })) }));
  const Loot2 = defineComponent(
    'Loot',
    { coins: f32(), gems: f32(1) },
    { version: 2, migrate: ({ gold }) => ({ coins: gold * 10 }) },
  );
  const world = createWorld().use(definePlugin({ name: 'loot', components: [Loot2] }));
  world.restore(old.snapshot());
  expect(world.get(e, Loot2)).toEqual({ coins: 50, gems: 1 });
  expect(world.get(world.spawn(world.get(e, Spawner).prefab), Loot2)).toEqual({ coins: 70, gems: 1 });
  old.use(definePlugin({ name: 'loot' }));
  expectRefused(old, 'BAD_SNAPSHOT', () => old.restore(world.snapshot()), /version 2 of Loot/);
});

it('refuses what it cannot open, with the cause', () => {
  const { world } = populate('simd');
  const bytes = world.snapshot();
  const changed = (at, value) => bytes.map((byte, i) => (i === at ? value : byte));
  world.step(1);
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore('text'), /Uint8Array/);
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(new Uint8Array(99)), /not a Kinema snapshot/);
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(changed(4, 9)), /format 9/);
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(bytes.subarray(0, 100)), /truncated/);
  for (let at = 0; at < bytes.length; at += 3)
    expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(changed(at, bytes[at] ^ 4)));
  expectError('MISSING_PLUGIN', () => createWorld().restore(bytes), /"game"/);
  expectError(
    'PLUGIN_CONFLICT',
    () =>
      createWorld()
        .use(game({ hard: true }))
        .restore(bytes),
    /hard/,
  );
  const other = createWorld().use(
    definePlugin({ name: 'game', components: [defineComponent('Health', { hp: f32() })] }),
  );
  expectRefused(other, 'BAD_SNAPSHOT', () => other.restore(bytes), /Health/);
  world.view(Health).each(() => expectError('INSIDE_STEP', () => world.restore(bytes)));
});

it('refuses to save a resource that is not plain data', () => {
  const world = createWorld();
  world.resource(Score).best = new Map();
  expectError('INVALID_VALUE', () => world.snapshot(), /Score/);
});

it('saves into a buffer that is large enough, and skips the seal when told to', () => {
  const { world } = populate('simd');
  const [sealed, before] = [world.snapshot(), world.checksum()];
  const { buffer } = new Uint8Array(sealed.length + 64).fill(255);
  expect(world.snapshot({ buffer })).toEqual(sealed);
  const quick = world.snapshot({ buffer, integrity: false });
  expect(quick.buffer).toBe(buffer);
  expect(world.snapshot({ buffer: new ArrayBuffer(8) })).toEqual(sealed);
  world.step(1);
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(quick), /integrity: false/);
  expectRefused(
    world,
    'BAD_SNAPSHOT',
    () => world.restore(quick.subarray(0, 99), { integrity: false }),
    /truncated/,
  );
  expectRefused(world, 'INVALID_VALUE', () => world.snapshot({ buffer: quick }), /\.buffer/);
  expectRefused(world, 'UNKNOWN_FIELD', () => world.restore(quick, { integrty: false }), /"integrity"/);
  world.restore(quick, { integrity: false });
  expect(world.checksum()).toBe(before);
});
