// A game's own saves, opened by a new world or by a later version of that game.
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import {
  asset,
  cached,
  compareSnapshots,
  createPlayback,
  createRecorder,
  createWorld,
  defineAttachment,
  defineComponent,
  definePlugin,
  definePrefab,
  defineResource,
  enumOf,
  f32,
  hidden,
  i32,
  later,
  optional,
  prefabKind,
  text,
} from '../src';

const Spawner = defineComponent('Spawner', { prefab: asset(prefabKind) });
const listing = (...components) => createWorld().use(definePlugin({ name: 'game', components }));

function reopened(world, into = createWorld()) {
  into.restore(world.snapshot());
  return into;
}

describe('a component that no plugin lists', () => {
  it('keeps its hidden defaults and its cached fields in a new world', () => {
    const Fuse = defineComponent('Fuse', {
      left: hidden(f32(5)),
      label: hidden(text()),
      mood: hidden(enumOf(['calm', 'angry'], 'angry')),
      scratch: cached(f32()),
      power: f32(1),
    });
    const world = createWorld();
    const gun = world.spawn(Spawner({ prefab: definePrefab('bomb', Fuse({ power: 2 })) }));
    const copy = reopened(world);
    const [bomb] = [world, copy].map((each) => each.spawn(each.get(gun, Spawner).prefab));
    expect(copy.get(bomb, Fuse)).toEqual({ power: 2 });
    expect(copy.storage(Fuse).columns.left[0]).toBe(5);
    expect(copy.checksum()).toBe(world.checksum());
  });

  it('migrates when the game first uses a newer version, in entities and in prefabs', () => {
    const Was = defineComponent('Loot', { gold: f32() });
    const old = createWorld();
    const chest = old.spawn(Was({ gold: 3 }), Spawner({ prefab: definePrefab('drop', Was({ gold: 4 })) }));
    const migrate = ({ gold }) => ({ coins: gold * 10 });
    const Loot = defineComponent('Loot', { coins: f32() }, { version: 2, migrate });
    const world = reopened(old);
    expect(world.get(chest, Loot)).toEqual({ coins: 30 });
    expect(world.get(world.spawn(world.get(chest, Spawner).prefab), Loot)).toEqual({ coins: 40 });
    expect(reopened(old, world).get(chest, Loot)).toEqual({ coins: 30 });
  });

  it('is free for another definition once a restore has taken its entities away', () => {
    const old = createWorld();
    old.spawn(defineComponent('Loot', { gold: f32() })());
    const world = reopened(createWorld(), reopened(old));
    const Loot = defineComponent('Loot', { gems: i32(7) });
    expect(world.get(world.spawn(Loot()), Loot)).toEqual({ gems: 7 });
  });
});

describe('a field that is added later', () => {
  const Was = defineComponent('Loot', { gold: f32() });
  const Loot = defineComponent('Loot', { gold: f32(), curse: later(optional(f32())) });

  it('changes no snapshot or checksum until it is used', () => {
    const [old, world] = [listing(Was), listing(Loot)];
    const chest = old.spawn(Was({ gold: 3 }));
    reopened(old, world);
    expect(world.get(chest, Loot)).toStrictEqual({ gold: 3 });
    expect(world.snapshot()).toEqual(old.snapshot());
    world.set(chest, Loot, { curse: 2 });
    expect(world.checksum()).not.toBe(old.checksum());
    expect(reopened(world, listing(Loot)).get(chest, Loot)).toEqual({ gold: 3, curse: 2 });
    expect(reopened(old, world).get(chest, Loot)).toStrictEqual({ gold: 3 });
  });

  it('must be optional or hidden', () => void expectError('INVALID_DEFINITION', () => later(f32())));
});

describe("a plugin's options", () => {
  const wind = (options, more) => createWorld().use(definePlugin({ name: 'wind', options, ...more }));
  const defaults = { gust: 3 };

  it('are the same whether a default is stated or left out', () => {
    for (const [saved, here] of [
      [{}, { gust: 3 }],
      [{ gust: 3 }, {}],
    ])
      expect(reopened(wind(saved, { defaults }), wind(here, { defaults })).tick).toBe(0);
    const world = wind({ gust: 4 }, { defaults });
    expectRefused(world, 'PLUGIN_CONFLICT', () => reopened(wind({}, { defaults }), world), /"gust":3/);
  });

  it('may gain one in a new version, and be migrated', () => {
    const old = wind({ knots: 2 });
    old.step(1);
    const next = { version: 2, migrate: ({ knots }) => ({ knots: undefined, speed: knots * 10 }) };
    expect(reopened(old, wind({ knots: 2, swirl: 1 }, { version: 2 })).tick).toBe(1);
    expect(reopened(old, wind({ speed: 20 }, next)).tick).toBe(1);
    expectError('PLUGIN_CONFLICT', () => reopened(old, wind({ speed: 30 }, next)));
    expectError('BAD_SNAPSHOT', () => reopened(wind({ speed: 20 }, next), old), /version 2 of the plugin/);
    const broken = { version: 2, migrate: () => null.options };
    expectError('INVALID_DEFINITION', () => reopened(old, wind({}, broken)), /migrate of "wind" threw/);
  });

  it('do not matter for a plugin that restore is told to go on without', () => {
    const [debug, world] = [wind({ gust: 1 }), createWorld()];
    debug.step(1);
    expectRefused(world, 'MISSING_PLUGIN', () => reopened(debug, world), /withoutPlugins: \["wind"\]/);
    world.restore(debug.snapshot(), { withoutPlugins: ['wind'] });
    expect(world.tick).toBe(1);
  });
});

describe('migrate', () => {
  const Was = defineComponent('Loot', { gold: f32(), gems: i32(), luck: hidden(f32(2)) });
  const old = createWorld();
  const chest = old.spawn(
    Was({ gold: 3, gems: 9 }),
    Spawner({ prefab: definePrefab('drop', Was({ gold: 4 })) }),
  );
  const renewed = (fields, options) => defineComponent('Loot', fields, { version: 2, ...options });
  const dropped = (world, Loot) => world.get(world.spawn(world.get(chest, Spawner).prefab), Loot);

  it('changes the fields that it returns, hidden ones too, and the rest carry over', () => {
    const Loot = renewed(
      { coins: f32(), gems: i32(), start: hidden(f32()) },
      { migrate: ({ gold, luck }) => ({ coins: gold * luck, start: gold }) },
    );
    const world = reopened(old, listing(Loot));
    expect([world.get(chest, Loot), world.storage(Loot).columns.start[0]]).toEqual([
      { coins: 6, gems: 9 },
      3,
    ]);
    expect(dropped(world, Loot)).toEqual({ coins: 8, gems: 0 });
  });

  it('runs on a prefab that reads the same as one of today', () => {
    const Loot = renewed(Was.fields, { migrate: ({ gold }) => ({ gold: gold * 100 }) });
    const world = reopened(old, listing(Loot).register(definePrefab('drop', Loot({ gold: 4 }))));
    expect(dropped(world, Loot).gold).toBe(400);
    expect(world.asset('drop').source.Loot.gold).toBe(4);
  });

  it.each([
    ['UNKNOWN_FIELD', { migrate: (stored) => ({ ...stored, coin: 1 }) }, /"coin".*"coins"/],
    ['INVALID_DEFINITION', { migrate: (stored) => stored.purse.gold }, /migrate of Loot threw: TypeError/],
    ['INVALID_VALUE', { validate: ({ gems }) => (gems > 5 ? 'has too many' : undefined) }, /too many/],
  ])('is loud about a mistake: %s', (code, options, message) => {
    const world = listing(renewed({ coins: f32(), gems: i32() }, options));
    expectRefused(world, code, () => reopened(old, world), message);
  });

  it('takes a value that 32 bits rounded past its bound', () => {
    const fields = { grip: f32(0.7, { min: 0.7 }), aim: f32(Math.PI, { max: Math.PI }) };
    const world = createWorld();
    const turret = world.spawn(defineComponent('Loot', fields)());
    const Loot = renewed({ ...fields, ammo: i32(5) });
    const values = reopened(world, listing(Loot)).get(turret, Loot);
    expect(values).toEqual({ grip: Math.fround(0.7), aim: Math.fround(Math.PI), ammo: 5 });
    expect(Loot(values).component).toBe(Loot);
    expectError('INVALID_VALUE', () => Loot({ grip: 0.6999999 }));
    expectError('INVALID_VALUE', () => renewed({ mass: f32(1, { above: 0 }) })({ mass: 1e-50 }));
  });

  it.each([0, 1.5, '2'])('has no version %j', (version) => {
    expectError('INVALID_DEFINITION', () => renewed({}, { version }));
    expectError('INVALID_DEFINITION', () => defineResource('Stats', {}, { version }));
  });
});

describe('a resource', () => {
  const Was = defineResource('Stats', { lives: 3, boss: 1 });
  function saved(change) {
    const world = createWorld();
    change(world.resource(Was));
    return world;
  }

  it('keeps its values under new defaults, and gains only the keys that are new', () => {
    const Stats = defineResource('Stats', { lives: 5, boss: 1, kills: 0 });
    expect(reopened(saved(() => {})).resource(Stats)).toEqual({ lives: 3, boss: 1, kills: 0 });
    expect(reopened(saved((stats) => delete stats.boss)).resource(Stats)).toEqual({ lives: 3, kills: 0 });
  });

  it('is migrated once, even if it was saved again unread, and is refused by an older game', () => {
    const Stats = defineResource(
      'Stats',
      { lives: 30 },
      { version: 2, migrate: ({ lives }) => ({ lives: lives * 10, boss: undefined }) },
    );
    const world = reopened(reopened(saved((stats) => stats.lives--)));
    expect([world.resource(Stats), reopened(world).resource(Stats)]).toStrictEqual([
      { lives: 20 },
      { lives: 20 },
    ]);
    expectError('RESOURCE_CONFLICT', () => reopened(world).resource(Was), /version 2/);
  });

  it('keeps the order of its keys, which does not count in a checksum', () => {
    const world = saved((stats) => Object.assign(stats, { lives: undefined, ammo: 1 }));
    const copy = reopened(world);
    for (const each of [world, copy]) each.resource(Was).lives = 7;
    expect(Object.keys(copy.resource(Was))).toEqual(['boss', 'ammo', 'lives']);
    expect(copy.checksum()).toBe(world.checksum());
  });

  it('is an object, given by its definition', () => {
    for (const initial of [3, []]) expectError('INVALID_DEFINITION', () => defineResource('Lives', initial));
    expectError('INVALID_VALUE', () => createWorld().resource('Stats'));
  });
});

it('plays a replay true in a game that has gained a plugin and changed a default', () => {
  const advance = (world) => world.step(1);
  const world = createWorld();
  world.spawn(defineComponent('Loot', { gold: f32(1) })());
  const recorder = createRecorder(world, { advance });
  recorder.step();
  const later = listing(defineComponent('Loot', { gold: f32(2) }));
  const playback = createPlayback(later, recorder.save(), { advance });
  playback.seek(1);
  expect(playback.divergedAt).toBeUndefined();
  expect(compareSnapshots(world.snapshot(), later.snapshot())).toBeUndefined();
});

it('tells apart snapshots that differ only in their fields, or in their time', () => {
  const [a, b] = [{ gold: f32() }, { coins: f32() }].map((fields) => {
    const world = createWorld();
    world.spawn(defineComponent('Loot', fields)());
    return world;
  });
  expect(a.checksum()).not.toBe(b.checksum());
  expect(compareSnapshots(a.snapshot(), b.snapshot())).toMatchObject({ field: 'fields of Loot' });
  a.step(1);
  b.step(2);
  expect(compareSnapshots(a.snapshot(), b.snapshot())).toMatchObject({ field: 'world.time', actual: 2 });
});

describe('attachments', () => {
  const Sprite = defineAttachment('Sprite');
  const Health = defineComponent('Health', { points: f32() });

  it("are all handed back on request, since another game's handles mean other things", () => {
    const [game, title] = [createWorld(), createWorld()];
    const hero = game.spawn(Health());
    const logo = title.spawn(Sprite('logo'));
    const { orphans } = title.restore(game.snapshot(), { keepAttachments: false });
    expect(orphans).toEqual([{ entity: logo, component: Sprite, object: 'logo' }]);
    expect([hero, title.has(hero, Sprite)]).toEqual([logo, false]);
  });

  it('do not decide the order of a view', () => {
    const world = createWorld();
    const [a, b] = [0, 1, 2].map(() => world.spawn(Health()));
    for (const entity of [b, a]) world.add(entity, Sprite('picture'));
    expect([...world.view(Sprite, Health)]).toEqual([a, b]);
  });
});
