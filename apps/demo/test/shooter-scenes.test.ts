import { Shot } from '@kinema/emitter';
import { MotionStopped, Position, Velocity } from '@kinema/movement-core';
import { ScriptEmitted } from '@kinema/movement-script';
import { Orbit } from '@kinema/movement-steering';
import { describe, expect, it } from 'vitest';
import {
  expectAt,
  expectNear,
  gap,
  longestMove,
  rates,
  record,
  run,
  worldWith,
} from '../../../test/support/worlds';
import { freezeAll, Look } from '../src/scenes/scene';
import { boss } from '../src/scenes/shooter/boss';
import { everything } from '../src/scenes/shooter/freeze';
import { missiles } from '../src/scenes/shooter/missiles';
import { pod } from '../src/scenes/shooter/pod';
import { snake } from '../src/scenes/shooter/snake';
import { spellCard } from '../src/scenes/shooter/spell-card';
import { swoop } from '../src/scenes/shooter/swoop';
import { playsPages, shown, ticks, useDemo } from './browser';

function start(scenes, options) {
  const world = worldWith(swoop.plugins, options);
  for (const scene of scenes) scene.populate(world);
  world.on(MotionStopped, ({ message }) => expect.unreachable(message));
  return world;
}
const find = (world, look) =>
  [...world.view(Look)]
    .filter((e) => Object.entries(look).every(([key, value]) => world.get(e, Look)[key] === value))
    .sort((a, b) => a - b);

it.each(rates)('swoops ten ships, staggered and mirrored, at %d Hz', (hz) => {
  const world = start([swoop]);
  run(world, 2.2, hz);
  const [above, below] = ['amber', 'violet'].map((color) =>
    find(world, { color }).map((e) => world.get(e, Position)),
  );
  expect([above.length, below.length]).toEqual([5, 5]);
  for (let i = 0; i < 5; i++) {
    const { x, y } = swoop.guides[0].pointAt(300 * (2.2 - 0.25 * i));
    expect(Math.min(...above.map((at) => gap(at, { x, y })))).toBeLessThan(0.01);
    expect(Math.min(...below.map((at) => gap(at, { x, y: 600 - y })))).toBeLessThan(0.01);
  }
});

it("keeps the snake's links a fixed distance back along the head's trail, and closes up", () => {
  const world = start([snake]);
  const [head] = find(world, { color: 'rose' });
  const trail = [world.get(head, Position)];
  run(world, 12, 60, () => trail.unshift(world.get(head, Position)));
  const links = find(world, { color: 'lime' });
  expect(links).toHaveLength(13);
  links.forEach((link, i) => {
    let [left, k] = [30 * (i + 1), 0];
    while (left > gap(trail[k], trail[k + 1])) left -= gap(trail[k], trail[++k]);
    const share = left / gap(trail[k], trail[k + 1]);
    expectAt(
      world,
      link,
      ...['x', 'y'].map((axis) => trail[k][axis] + (trail[k + 1][axis] - trail[k][axis]) * share),
    );
  });
});

it('orbits, launches and recalls the pod with no jump', () => {
  const world = start([pod]);
  const [e] = world.view(Orbit);
  const player = world.get(e, Orbit).center;
  // At 1,000 Hz, a jump would stand out: the launch starts at 1,200 px/s.
  expect(longestMove(world, e, 4.5, 1000)).toBeLessThan(1.21);
  expect(gap(world.get(e, Position), world.get(player, Position))).toBeGreaterThan(400);
  expect(longestMove(world, e, 3, 1000)).toBeLessThan(1.21);
  expect(gap(world.get(e, Position), world.get(player, Position))).toBeCloseTo(60, 3);
});

it('flies the missiles straight once their target has died', () => {
  const world = start([missiles]);
  run(world, 3.9);
  const velocities = () => new Map([...world.view(Shot)].map((e) => [e, world.get(e, Velocity)]));
  const homing = velocities();
  run(world, 0.1);
  const last = velocities();
  run(world, 0.5);
  expect([...last].filter(([e, { dx }]) => dx !== homing.get(e).dx).length).toBeGreaterThan(10);
  expect(velocities().size).toBeGreaterThan(10);
  for (const [e, velocity] of velocities()) expect(velocity).toEqual(last.get(e));
});

it("breaks off the boss's move at each threshold, with its turrets attached", () => {
  const world = start([boss]);
  const events = record(world, ScriptEmitted);
  const [[e], turrets] = [find(world, { shape: 'boss' }), find(world, { shape: 'turret' })];
  run(world, 11, 60, (t) => {
    const { x, y } = world.get(e, Position);
    turrets.forEach((turret, i) => expectAt(world, turret, x - 10, y + (i ? 62 : -62)));
    // 200 px to the first corner, 320 down to the second, and back up until it is hurt.
    if (t === 4.8) expectAt(world, e, 780, 460 - (4.8 * 130 - 520));
  });
  expect(
    events.filter(({ name }) => name === 'phase').map(({ value, time }) => [value, Math.round(time * 60)]),
  ).toEqual([
    [2, 289],
    [3, 505],
  ]);
  expectAt(world, e, 600, 300, 0);
});

it.each(rates)('brakes, hangs, turns and splits the spell card at %d Hz', (hz) => {
  const world = start([spellCard]);
  run(world, 1.4, hz);
  const ring = [...world.view(Shot)];
  expect(ring).toHaveLength(24);
  const places = ring.map((_, i) => ({
    x: 620 + 192 * Math.cos((i * Math.PI) / 12),
    y: 300 + 192 * Math.sin((i * Math.PI) / 12),
  }));
  ring.forEach((e, i) => expectNear(world.get(e, Position), places[i]));
  run(world, 1.3, hz);
  expect(ring.some((e) => world.isAlive(e))).toBe(false);
  const shards = find(world, { color: 'lime' }).map((e) => world.get(e, Position));
  expect(shards).toHaveLength(72);
  for (const { x, y } of places) {
    const aim = Math.atan2(300 + 110 * Math.sin(1.8) - y, 150 - x);
    for (const turn of [-Math.PI / 9, 0, Math.PI / 9]) {
      const expected = {
        x: x + 105 * Math.cos(aim) + 42 * Math.cos(aim + turn),
        y: y + 105 * Math.sin(aim) + 42 * Math.sin(aim + turn),
      };
      // Aiming reacts to the player, who is seen up to a tick late.
      expect(Math.min(...shards.map((at) => gap(at, expected)))).toBeLessThan(20 / hz);
    }
  }
});

describe('all of them together', () => {
  const picture = (world) => [...world.view(Look)].sort((a, b) => a - b).map((e) => world.get(e, Position));

  it.each([0.6, 2.1, 5.3])('stop for a freeze at %d s, and carry on as if nothing had happened', (at) => {
    const [plain, frozen] = [start(everything), start(everything)];
    for (const world of [plain, frozen]) run(world, at);
    freezeAll(frozen, 3);
    run(frozen, 3);
    expect(picture(frozen)).toEqual(picture(plain));
    for (const world of [plain, frozen]) run(world, 5);
    expect(picture(frozen)).toHaveLength(picture(plain).length);
    const expected = picture(plain);
    picture(frozen).forEach((position, i) => expectNear(position, expected[i], 0.001));
  });

  it('give the same bits on both backends, and when rolled back at every tick', () => {
    const [simd, js] = [start(everything, { backend: 'simd' }), start(everything, { backend: 'js' })];
    for (let tick = 0; tick < 540; tick++) {
      const bytes = js.snapshot();
      js.step(1 / 7);
      js.restore(bytes);
      for (const world of [simd, js]) world.step(1 / 60);
      if (tick % 20 === 0) expect(js.checksum(), `tick ${tick}`).toBe(simd.checksum());
    }
  });
});

describe.runIf(playsPages)('the shooter page, in Chromium', () => {
  const open = useDemo();

  it('plays every scene', async () => {
    const page = await open('shooter');
    for (const name of ['Snake', 'Pod', 'Missiles', 'Boss', 'Spell card', 'Freeze', 'Swoop']) {
      await page.getByRole('link', { name }).click();
      await page.getByRole('heading', { name }).waitFor();
      await ticks(page, 5);
      const before = await shown(page);
      await ticks(page, 5);
      expect(await shown(page)).not.toEqual(before);
    }
  });
});
