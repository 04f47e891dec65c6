import { expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import { checkInvariants } from '../../../test/support/invariants';
import { createWorld, defineComponent, defineExtension, definePlugin, defineTag, f32 } from '../src';

function orderOf(...systemLists) {
  const log = [];
  const plugins = systemLists.map((systems, i) =>
    definePlugin({
      name: `p${i}`,
      systems: systems.map((system) => ({ ...system, run: () => log.push(system.name) })),
    }),
  );
  const orders = [plugins, [...plugins].reverse()].map((list) => {
    list.reduce((world, plugin) => world.use(plugin).use(plugin), createWorld()).step(1);
    return log.splice(0).join('');
  });
  expect(orders[0]).toBe(orders[1]);
  return orders[0];
}

it('sorts systems by stage, then before and after, then name', () => {
  expect(orderOf([{ name: 'c' }, { name: 'a', stage: 1 }], [{ name: 'b' }])).toBe('bca');
  expect(
    orderOf(
      [{ name: 'a', after: 'c' }, { name: 'b' }],
      [{ name: 'c' }, { name: 'd', before: ['b', 'absent'] }],
    ),
  ).toBe('cadb');
});

it('names the plugins of a cycle, and installs nothing', () => {
  const run = () => {};
  const world = createWorld().use(definePlugin({ name: 'one', systems: [{ name: 'a', after: 'b', run }] }));
  const cyclic = definePlugin({ name: 'two', systems: [{ name: 'b', after: 'a', run }] });
  const later = definePlugin({ name: 'two', systems: [{ name: 'b', stage: 5, run }] });
  expectRefused(world, 'ORDER_CYCLE', () => world.use(cyclic), /"one".*"two"/);
  expectRefused(world, 'ORDER_CYCLE', () => world.use(later), /"one".*"two"/);
  const selfish = { name: 'self', requires: [] };
  selfish.requires.push({ name: 'other', requires: [selfish] });
  expectRefused(world, 'ORDER_CYCLE', () => world.use(selfish), /self → other → self/);
});

it('lets explicit options win in either order, and refuses two sets', () => {
  const Value = defineExtension('value');
  const gravity = (options) =>
    definePlugin({ name: 'gravity', options, provides: [Value.provide(options?.g ?? 10)] });
  const game = definePlugin({ name: 'game', requires: [gravity()] });
  expect(
    createWorld()
      .use(game)
      .use(gravity({ g: 3 }))
      .contributions(Value),
  ).toEqual([3]);
  const world = createWorld()
    .use(gravity({ g: 3 }))
    .use(game)
    .use(gravity({ g: 3 }))
    .use(gravity({}));
  expect(world.contributions(Value)).toEqual([3]);
  const moon = definePlugin({ name: 'moon', requires: [gravity({ g: 1 })] });
  expectRefused(world, 'PLUGIN_CONFLICT', () => world.use(moon), /"gravity".*"moon"/);
  expectError('PLUGIN_CONFLICT', () =>
    createWorld()
      .use(gravity({ f: () => 1 }))
      .use(gravity({ f: () => 2 })),
  );
});

it('forms a group over entities that already exist, and refuses a second owner', () => {
  const [A, B, C] = [defineComponent('A', { v: f32() }), defineTag('B'), defineTag('C')];
  const world = createWorld();
  for (let v = 0; v < 9; v++) world.spawn(A({ v }), v % 3 ? C : B);
  world.use(definePlugin({ name: 'ab', groups: [[A, B]] }));
  checkInvariants(world);
  expect([...world.view(A, B).columns(A).v.subarray(0, world.view(B, A).size)]).toEqual([0, 3, 6]);
  expectRefused(
    world,
    'PLUGIN_CONFLICT',
    () => world.use(definePlugin({ name: 'ac', groups: [[A, C]] })),
    /"ab".*"ac"/,
  );
});

it('refuses a malformed plugin', () => {
  const run = () => {};
  const bad = [
    () => ({ name: 'x' }),
    {},
    { name: 'x', systems: [{ name: 's' }] },
    { name: 'x', systems: [{ name: 's', stage: undefined, run }] },
    { name: 'x', groups: [[]] },
  ];
  for (const plugin of bad) expectError('INVALID_DEFINITION', () => createWorld().use(plugin));
});

it('refuses a misspelt key of a plugin, a system or a hook, and a hook that is none', () => {
  const [run, Seen] = [() => {}, defineTag('Seen')];
  const define = (parts) => () => definePlugin({ name: 'game', ...parts });
  expectError('UNKNOWN_FIELD', define({ system: [] }), /"systems"/);
  expectError('UNKNOWN_FIELD', define({ systems: [{ name: 'a', afer: 'b', run }] }), /"after"/);
  expectError('INVALID_DEFINITION', define({ systems: [{ name: 'a', after: { name: 'b' }, run }] }));
  expectError('UNKNOWN_FIELD', define({ hooks: [{ component: Seen, onadd: run }] }), /"onAdd"/);
  expectError('INVALID_VALUE', () => createWorld().onAdd(Seen));
});

it('refuses two different plugins of one name, but takes two versions of one', () => {
  const game = (...names) =>
    definePlugin({ name: 'game', systems: names.map((name) => ({ name, run() {} })) });
  const world = createWorld().use(game('a'));
  expectRefused(world, 'PLUGIN_CONFLICT', () => world.use(game('b')), /two different plugins/);
  expect(world.use(game('a', 'b')).plugins).toHaveLength(1);
});
