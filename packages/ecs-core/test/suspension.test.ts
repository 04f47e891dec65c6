import { expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import {
  createWorld,
  defineAttachment,
  defineComponent,
  definePlugin,
  defineTag,
  f32,
  hidden,
  isSuspended,
  resume,
  suspend,
} from '../src';

const Fuse = defineComponent('Fuse', { power: f32(), burnt: hidden(f32()) });
const Lit = defineTag('Lit');

function start(hooks = {}) {
  const burn = (world) => world.storage(Fuse).columns.burnt.forEach((_, i, burnt) => burnt[i]++);
  const systems = [{ name: 'burn', run: burn }];
  const plugin = definePlugin({
    name: 'game',
    components: [Fuse],
    systems,
    hooks: [{ component: Fuse, ...hooks }],
  });
  const world = createWorld().use(plugin);
  const e = world.spawn(Fuse({ power: 2 }), Lit);
  world.step(1);
  return { world, e, plugin, burnt: (each = world) => each.storage(Fuse).columns.burnt[0] };
}

it('brings a component back with its progress, in another world too', () => {
  const { world, e, plugin, burnt } = start();
  for (const type of [Fuse, Lit]) suspend(world, e, type);
  expect([world.has(e, Fuse), world.has(e, Lit), isSuspended(world, e, Fuse)]).toEqual([false, false, true]);
  world.step(1);
  const copy = createWorld().use(plugin);
  copy.restore(world.snapshot());
  for (const each of [world, copy]) {
    expect([Fuse, Lit, Fuse].map((type) => resume(each, e, type))).toEqual([true, true, false]);
    expect([each.get(e, Fuse), burnt(each), each.has(e, Lit)]).toEqual([{ power: 2 }, 1, true]);
  }
});

it('lends a stand-in, and keeps the first component as the one to come back', () => {
  const { world, e, burnt } = start();
  for (const power of [5, 6]) suspend(world, e, Fuse, Fuse({ power }));
  expect([world.get(e, Fuse), burnt()]).toEqual([{ power: 6 }, 0]);
  resume(world, e, Fuse);
  expect([world.get(e, Fuse), burnt()]).toEqual([{ power: 2 }, 1]);
});

it('starts afresh a component whose plugin says that old progress would be false', () => {
  const { world, e, burnt } = start({ restarts: true });
  suspend(world, e, Fuse);
  resume(world, e, Fuse);
  expect([world.get(e, Fuse), burnt()]).toEqual([{ power: 2 }, 0]);
});

it('leaves nothing for the heir of a slot', () => {
  const { world, e } = start();
  suspend(world, e, Fuse);
  world.destroy(e);
  expect(resume(world, world.spawn(), Fuse)).toBe(false);
  expectError('DEAD_ENTITY', () => resume(world, e, Fuse));
});

it('refuses an attachment, and a stand-in of another component', () => {
  const { world, e } = start();
  expectRefused(world, 'INVALID_VALUE', () => suspend(world, e, defineAttachment('Sprite')), /Sprite/);
  expectRefused(world, 'INVALID_VALUE', () => suspend(world, e, Fuse, Lit), /Lit cannot stand in for Fuse/);
});

it('gives a component back when its last holder lets go, after a restore too', () => {
  const { world, e, plugin } = start();
  for (const holder of ['stun', 'pause', 'stun']) suspend(world, e, Fuse, undefined, holder);
  const copy = createWorld().use(plugin);
  copy.restore(world.snapshot());
  for (const each of [world, copy]) {
    const backs = [undefined, 'stun', 'stun', 'pause'].map((holder) => resume(each, e, Fuse, holder));
    expect([backs, each.get(e, Fuse)]).toEqual([[false, false, false, true], { power: 2 }]);
  }
  expectRefused(world, 'INVALID_VALUE', () => suspend(world, e, Fuse, undefined, 7), /holder/);
});
