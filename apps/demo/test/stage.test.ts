import { Collider } from '@kinema/collision';
import { createSyncTest } from '@kinema/ecs-core';
import { Frozen, MotionStopped, Position } from '@kinema/movement-core';
import { StateEntered } from '@kinema/movement-states';
import { describe, expect, it } from 'vitest';
import { record } from '../../../test/support/worlds';
import { Look } from '../src/scenes/scene';
import { autopilot } from '../src/scenes/stage/autopilot';
import { Game, HZ } from '../src/scenes/stage/game';
import { Rewind } from '../src/scenes/stage/rewind';
import { Armour } from '../src/scenes/stage/rules/armour';
import { Harm } from '../src/scenes/stage/rules/harm';
import { Health } from '../src/scenes/stage/rules/health';
import { Lives } from '../src/scenes/stage/rules/lives';
import { Bounty, Score } from '../src/scenes/stage/rules/score';
import { Shield } from '../src/scenes/stage/rules/shields';
import { RapidFire } from '../src/scenes/stage/rules/shooting';
import { thorough } from '../../../test/support/sizes';

const idle = { x: 0, y: 0, fire: false, launchPod: false };

function play(game, seconds, pilot = autopilot, afterStep = () => {}) {
  for (let i = 0; i < seconds * HZ && game.world.resource(Score).outcome === 'open'; i++) {
    game.control(pilot(game));
    game.world.step(1 / HZ);
    afterStep();
  }
  return game.world.resource(Score);
}

it.runIf(thorough)(
  'is won by the autopilot in two to three minutes, past every kind of enemy and power-up',
  () => {
    const game = new Game();
    const { world } = game;
    const [states, stopped, seen] = [record(world, StateEntered), record(world, MotionStopped), new Set()];
    world.onAdd(Look, (e) => seen.add(world.get(e, Look).shape));
    for (const type of [Shield, RapidFire, Frozen])
      world.onAdd(type, () => world.time < 100 && seen.add(type.name));
    const { outcome, points } = play(game, 180);
    expect([outcome, stopped]).toEqual(['victory', []]);
    expect(world.time).toBeGreaterThan(120);
    expect(points).toBeGreaterThan(30_000);
    expect(states.map(({ state }) => state)).toEqual([
      'entrance',
      'sweeping',
      'hunting',
      'blooming',
      'blooming.calm',
      'blooming.rage',
    ]);
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'saucer',
        'ship',
        'head',
        'link',
        'turret',
        'missile',
        'pod',
        'boss',
        'Shield',
        'RapidFire',
        'Frozen',
      ]),
    );
  },
);

it('is lost, life by life, by a pilot who does nothing', () => {
  const game = new Game();
  const lives = new Set();
  expect(
    play(
      game,
      180,
      () => idle,
      () => lives.add(game.world.get(game.player, Lives)?.left),
    ).outcome,
  ).toBe('defeat');
  expect([...lives]).toEqual([4, 3, 2, 1, undefined]);
});

it.runIf(thorough)('keeps no state that a snapshot misses, and rewinds to the same bits', () => {
  const game = new Game();
  const { world } = game;
  const rewind = new Rewind(world);
  const checksums = [];
  play(game, 24);
  play(game, 2, (game) => (rewind.remember(), (checksums[world.tick] = world.checksum()), autopilot(game)));
  for (const [count, tick] of [
    [1, 1558],
    [20, 1518],
    [999, 1440],
    [1, 1440],
  ]) {
    rewind.back(count);
    expect([world.tick, world.checksum()]).toEqual([tick, checksums[tick]]);
  }
  const sync = createSyncTest(world, { distance: 2, advance: () => play(game, 1 / HZ) });
  while (world.tick < 1558) sync.step();
  expect(world.checksum()).toBe(checksums[1558]);
});

describe('the rules', () => {
  function shotAt(...values) {
    const { world } = new Game();
    const victim = world.spawn(
      Position({ x: 700 }),
      Collider({ radius: 10, layer: 'enemy' }),
      Health({ full: 5 }),
      Bounty({ points: 70 }),
      ...values,
    );
    for (const damage of [2, 3])
      world.spawn(
        Position({ x: 715 }),
        Collider({ radius: 10, hits: 'enemy' }),
        Harm({ damage, spent: true }),
      );
    world.step(1 / HZ);
    return [world.get(victim, Health)?.lost, world.resource(Score).points];
  }

  it('compose: armour takes its share of each hit, a shield all of it, and a death pays', () => {
    expect([shotAt(Armour({ absorbs: 0.5 })), shotAt(Shield(), Armour()), shotAt()]).toEqual([
      [4, 0],
      [0, 0],
      [undefined, 70],
    ]);
  });

  it('double the rate of any gun that gains RapidFire, until that runs out', () => {
    const game = new Game();
    let shots = 0;
    game.world.onAdd(Harm, (e) => game.world.get(e, Harm).damage === 2 && shots++);
    game.world.add(game.player, RapidFire({ duration: 1.65 }));
    play(game, 3.38, () => ({ ...idle, fire: true }));
    expect(shots).toBe(20 + 10);
  });
});
