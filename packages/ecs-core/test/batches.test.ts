import {
  asset,
  bool,
  columnsOf,
  createWorld,
  defineComponent,
  defineEvent,
  definePrefab,
  defineTag,
  entity,
  enumOf,
  f32,
  f64,
  i32,
  prefabKind,
  text,
} from '@kinema/ecs-core';
import { describe, expect, it } from 'vitest';
import { expectRefused } from '../../../test/support/errors';
import { checkInvariants } from '../../../test/support/invariants';

const At = defineComponent('At', { x: f32(), y: f32(2) });
const Speed = defineComponent('Speed', { dx: f64(), gear: i32(1, { min: 0, max: 9 }) });
const Look = defineComponent('Look', {
  tint: enumOf(['red', 'blue']),
  lit: bool(),
  name: text(),
  of: entity(),
});
const Drops = defineComponent('Drops', { loot: asset(prefabKind) });
const Span = defineComponent('Span', { to: f32() }, { validate: ({ to }) => to < 0 && 'runs backwards' });
const Marked = defineTag('Marked');
const coin = definePrefab('coin', At());

const prefabs = {
  'a group': definePrefab('grouped', At({ y: 5 }), Speed({ gear: 3 })),
  'half a group': definePrefab('half', At(), Marked),
  'boxed fields': definePrefab('boxed', At(), Speed(), Look({ name: 'shot', tint: 'blue' })),
  'an asset': definePrefab('rich', At(), Drops({ loot: coin })),
};

/** A world with free slots, rows that are out of order, and a log of what its hooks hear. */
function worn(hooked) {
  const heard = [];
  const hooks = [
    {
      component: At,
      onAdd: (world, e) => heard.push(['add', e, world.get(e, At).x, world.view(At).size]),
      onRemove: (world, e) => heard.push(['remove', e, world.view(At).size]),
    },
  ];
  const world = createWorld().use({
    name: 'game',
    components: [At, Speed, Look, Drops, Marked],
    groups: [[At, Speed]],
    hooks: hooked ? hooks : [],
  });
  const old = Array.from({ length: 60 }, (_, x) =>
    world.spawn(At({ x }), ...(x % 3 ? [Speed({ dx: x })] : [])),
  );
  for (let i = 0; i < 20; i++) world.destroy(old[(i * 7) % 60]);
  return { world, heard };
}

function expectAlike(batch, single) {
  checkInvariants(batch.world);
  expect(Buffer.compare(batch.world.snapshot(), single.world.snapshot())).toBe(0);
  expect(batch.heard).toEqual(single.heard);
}

const cases = Object.keys(prefabs).flatMap((kind) =>
  [0, 3, 50, 2500].flatMap((count) => [false, true].map((hooked) => [kind, count, hooked])),
);

describe.each(cases)('a prefab with %s, %i times, hooks: %s', (kind, count, hooked) => {
  it('is spawned and destroyed as by single calls', () => {
    const [batch, single] = [worn(hooked), worn(hooked)];
    const x = Float64Array.from({ length: count }, (_, i) => i / 7);
    const born = batch.world.spawnMany(prefabs[kind], count, columnsOf(At, { x }));
    const { y } = prefabs[kind].source.At;
    expect([...born]).toEqual([...x].map((each) => single.world.spawn(prefabs[kind], At({ x: each, y }))));
    expectAlike(batch, single);

    // Some come twice, and 0 is no entity.
    const everyone = [...single.world.view(At)];
    const doomed = [0, ...everyone.map((_, i) => everyone[(i * i) % everyone.length])];
    batch.world.destroyMany(doomed);
    for (const each of doomed) single.world.destroy(each);
    expectAlike(batch, single);
    expect(batch.world.spawn()).toBe(single.world.spawn());
  });
});

describe('spawnMany', () => {
  it('takes a column, one value for all, or the prefab’s, for each field', () => {
    const { world } = worn(false);
    const tint = Array.from({ length: 10 }, (_, i) => (i % 2 ? 'red' : 'blue'));
    const born = world.spawnMany(prefabs['boxed fields'], 10, columnsOf(Look, { tint, lit: true }), Marked);
    expect(born).toBeInstanceOf(Float64Array);
    expect([...born].map((e) => world.get(e, Look))).toEqual(
      tint.map((each) => ({ tint: each, lit: true, name: 'shot', of: 0 })),
    );
    expect(world.view(Marked).size).toBe(10);
  });

  it('copies from a raw column, though making room moves it', () => {
    const { world } = worn(false);
    const view = world.view(At);
    const expected = [...view.columns(At).x.subarray(0, view.size)];
    const born = world.spawnMany(coin, view.size, columnsOf(At, { x: view.columns(At).x }));
    expect([...born].map((e) => world.get(e, At).x)).toEqual(expected);
  });

  it('calls a function for each entity before the next exists', () => {
    const world = createWorld();
    const seen = [];
    const born = world.spawnMany(coin, 10, (e, index) => seen.push([e, index, world.view(At).size]));
    expect(seen).toEqual([...born].map((e, i) => [e, i, i + 1]));
  });

  it.each([
    [/takes a prefab first/, (world) => world.spawnMany(At(), 3)],
    [/count/, (world) => world.spawnMany(coin, 1.5)],
    [/count/, (world) => world.spawnMany(coin, -1)],
    [/At\.x has 2 values, for 10/, (world) => world.spawnMany(coin, 10, columnsOf(At, { x: [1, 2] }))],
    [/At\.x\[9\]/, (world) => world.spawnMany(coin, 10, columnsOf(At, { x: [...Array(9).fill(0), NaN] }))],
    [
      /Speed\.gear\[1\]/,
      (world) => world.spawnMany(coin, 2, columnsOf(Speed, { gear: Int32Array.of(1, 10) })),
    ],
    [/At twice/, (world) => world.spawnMany(coin, 1, columnsOf(At, { x: [1] }), columnsOf(At, { y: [1] }))],
    [/At twice/, (world) => world.spawnMany(coin, 1, At({ y: 9 }), columnsOf(At, { x: [1] }))],
    [/At index 1: Span/, (world) => world.spawnMany(coin, 2, columnsOf(Span, { to: [1, -1] }))],
    [/columnsOf/, (world) => world.spawnMany(coin, 1, { x: [1] })],
    [/last argument/, (world) => world.spawnMany(coin, 1, () => {}, Marked)],
    [/Only spawnMany/, (world) => world.spawn(columnsOf(At, { x: [1] }))],
    [/not called/, () => columnsOf(At(), {})],
    [/a list at index 0/, (world) => world.destroyMany([[...world.view(At)]])],
    [/list or a view/, (world) => world.destroyMany(5)],
  ])('refuses what is wrong, and spawns nothing: %s', (message, call) => {
    const { world } = worn(false);
    expectRefused(world, 'INVALID_VALUE', () => call(world), message);
  });

  it('refuses a misspelt field', () => {
    const { world } = worn(false);
    expectRefused(world, 'UNKNOWN_FIELD', () => columnsOf(Speed, { gears: [1] }), /Did you mean/);
  });

  it('refuses more entities than a world can hold', () => {
    const { world } = worn(false);
    expectRefused(world, 'LIMIT_EXCEEDED', () => world.spawnMany(coin, 2 ** 31));
  });
});

describe('destroyMany', () => {
  it('takes a view', () => {
    const { world } = worn(false);
    const still = world.view(At).size - world.view(Speed).size;
    world.destroyMany(world.view(Speed));
    expect([world.view(At).size, world.view(Speed).size]).toEqual([still, 0]);
    checkInvariants(world);
  });

  it('may be called inside `each`, which then visits every survivor once', () => {
    const world = createWorld();
    const born = world.spawnMany(coin, 40);
    const visited = [];
    world.view(At).each((e) => {
      if (visited.push(e) === 1) world.destroyMany(born.filter((other) => other !== e).subarray(0, 20));
    });
    expect(visited.toSorted()).toEqual([...world.view(At)].sort());
    expect(visited).toHaveLength(20);
  });

  it('goes on after a hook throws, and then throws that', () => {
    const onRemove = () => {
      throw new Error('no');
    };
    const world = createWorld().use({ name: 'game', hooks: [{ component: At, onRemove }] });
    expect(() => world.destroyMany(world.spawnMany(coin, 20))).toThrow(/no/);
    expect(world.view(At).size).toBe(0);
  });
});

it('delivers a series of events in its place, and makes only those that someone listens to', () => {
  const [Heard, Unheard] = ['Heard', 'Unheard'].map((name) => defineEvent(name));
  const [world, made, heard] = [createWorld(), [], []];
  world.on(Heard, (n) => {
    heard.push(n);
    if (n === 2) world.on(Unheard, (late) => heard.push(-late));
    if (n === 0) throw new Error('on purpose');
  });
  world.emit(Heard, 'before');
  world.emitMany({ count: 5, typeAt: (i) => (i % 2 ? Unheard : Heard), payloadAt: (i) => (made.push(i), i) });
  world.emit(Heard, 'after');
  expect(() => world.flush()).toThrow('on purpose');
  expect([made, heard]).toEqual([
    [0, 2, 3, 4],
    ['before', 0, 2, -3, 4, 'after'],
  ]);
  expect(() => world.emitMany([])).toThrow('Expected a series of events');
});

it('gives a checksum later that is the one of the time when it was asked for', () => {
  const Count = defineComponent('Count', { n: f64() });
  const world = createWorld();
  const e = world.spawn(Count({ n: 1 }));
  const [now, later] = [world.checksum(), world.checksumLater()];
  world.set(e, Count, { n: 2 });
  expect([later(), later(), world.checksum() === now]).toEqual([now, now, false]);
});
