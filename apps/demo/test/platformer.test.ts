import { createSyncTest } from '@kinema/ecs-core';
import { Contacts, Position, Velocity } from '@kinema/movement-core';
import { Jumped } from '@kinema/movement-envelope';
import { Platform, tileAt } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { thorough } from '../../../test/support/sizes';
import { backends, record } from '../../../test/support/worlds';
import { Role } from '../src/scenes/platformer/cast';
import { Characters } from '../src/scenes/characters';
import { Platformer, Progress } from '../src/scenes/platformer/game';
import { playsPages, shown, ticks, useDemo } from './browser';

const TILE = 30;

/** Yields a player's input for each tick, by what is on the screen. */
function* playThrough({ world, hero }) {
  const column = () => world.get(hero, Position).x / TILE;
  const row = () => world.get(hero, Position).y / TILE;
  const contacts = () => world.get(hero, Contacts);
  const [ferry, lift] = [...world.view(Platform)].sort(
    (a, b) => world.get(a, Position).x - world.get(b, Position).x,
  );
  function* until(isDone, input = () => ({})) {
    while (!isDone()) yield input();
  }
  function* hold(count, input) {
    for (let i = 0; i < count; i++) yield input;
  }
  const isThreatened = () =>
    [...world.view(Role)].some((thing) => {
      const { x, y } = world.get(thing, Position);
      return (
        world.get(thing, Role).is === 'walker' &&
        x / TILE > column() - 1 &&
        x / TILE < column() + 2.4 &&
        Math.abs(y / TILE - row()) < 4
      );
    });
  const runTo = (end) =>
    until(
      () => column() >= end,
      () => ({ x: 1, jump: isThreatened() }),
    );
  const isAt = (platform, x, y) => () =>
    Math.hypot(world.get(platform, Position).x - x * TILE, world.get(platform, Position).y - y * TILE) < 1;
  function* board(platform, from, to) {
    yield* until(() => !isAt(platform, ...from)());
    yield* until(isAt(platform, ...from));
    yield* runTo(from[0] - 0.5);
    yield* until(isAt(platform, ...to));
  }
  yield* runTo(34);
  yield* until(() => contacts().ground);
  yield* hold(20, { x: 1, dash: true });
  yield* runTo(41);
  yield* board(ferry, [43.5, 17.25], [54.5, 17.25]);
  yield* runTo(62);
  yield* board(lift, [64.5, 17.25], [64.5, 7.25]);
  yield* runTo(81.5);
  yield* until(() => contacts().ground);
  yield* hold(5, { y: 1, jump: true });
  yield* until(() => contacts().ground);
  yield* runTo(92.5);
  yield* hold(14, { x: 1, jump: true });
  for (let x = 1; row() > 5.5 || x < 0; x = -x) {
    yield* until(
      () => contacts().left || contacts().right,
      () => ({ x, jump: true }),
    );
    yield {};
    yield* hold(4, { x: -x, jump: true });
    if (x < 0 && row() < 8) break;
  }
  yield* hold(25, { x: 1, jump: true });
  yield* runTo(200);
}

function play(game, step = (input) => (game.control(input), game.world.step(1 / 60))) {
  for (const input of playThrough(game)) {
    step({ x: 0, y: 0, jump: false, dash: false, ...input });
    if (game.world.resource(Progress).wonAt >= 0 || game.world.time > 90) break;
  }
  return game.world.resource(Progress);
}

it('is played to its goal without a fall, with the same bits on either backend', () => {
  const checksums = backends.map((backend) => {
    const game = new Platformer({ backend });
    const jumps = record(game.world, Jumped);
    const { wonAt, falls, coins } = play(game);
    expect({ isWon: wonAt > 0, falls }, JSON.stringify(game.world.get(game.hero, Position))).toEqual({
      isWon: true,
      falls: 0,
    });
    expect(coins).toBeGreaterThan(1);
    expect(jumps.filter(({ from }) => from === 'wall').length).toBeGreaterThan(2);
    expect(tileAt(game.world, { x: 36.5 * TILE, y: 16.5 * TILE }).symbol).toBe('.');
    return game.world.checksum();
  });
  expect(checksums[0]).toBe(checksums[1]);
});

it.runIf(thorough)('keeps no state that a rewind misses', () => {
  const game = new Platformer();
  const sync = createSyncTest(game.world, {
    distance: 1,
    advance: (world, input) => (game.control(input), world.step(1 / 60)),
  });
  expect(play(game, (input) => sync.step(input)).wonAt).toBeGreaterThan(0);
});

it('breaks a brick with a head, and takes the hero back from the spikes', () => {
  const game = new Platformer();
  const { world, hero } = game;
  const hold = (input) =>
    Array.from(
      { length: 40 },
      () => (game.control({ x: 0, y: 0, jump: false, dash: false, ...input }), world.step(1 / 60)),
    );
  world.set(hero, Position, { x: 27.4 * TILE });
  hold({ jump: true });
  expect([27.5, 28.5].map((x) => tileAt(world, { x: x * TILE, y: 13.5 * TILE }).kind)).toEqual(['', 'brick']);
  world.set(hero, Position, { x: 54 * TILE });
  hold({});
  expect([world.resource(Progress).falls, world.get(hero, Position).x]).toEqual([1, 3 * TILE]);
});

it("keeps the character page's top-down hero between walls", () => {
  const scene = new Characters([
    { attackInitial: 99, attackPeak: 99 },
    { attackInitial: 99, attackPeak: 99 },
  ]);
  for (let tick = 0; tick < 300; tick++) {
    scene.control({ x: 1, y: tick < 100 ? -1 : 0, jump: false, run: false, attack: false });
    scene.world.step(1 / 60);
  }
  expect([scene.world.get(scene.hero, Position), scene.world.get(scene.hero, Velocity).dx]).toEqual([
    { x: 7 * 32 - 14, y: 256 + 32 + 14 },
    0,
  ]);
});

describe.runIf(playsPages)('the platformer page, in Chromium', () => {
  const open = useDemo();

  it('plays and rewinds with real key presses', async () => {
    const page = await open('platformer');
    const heroX = async () => (await shown(page)).find(({ shape }) => shape === 'robot').x;
    await page.keyboard.down('ArrowRight');
    await ticks(page, 20);
    await page.keyboard.up('ArrowRight');
    expect(await heroX()).toBeGreaterThan(130);
    await page.keyboard.down('r');
    await expect.poll(heroX, { timeout: 30_000 }).toBe(90);
  });
});
