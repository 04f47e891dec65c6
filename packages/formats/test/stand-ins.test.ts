import { createWorld, defineComponent, f32 } from '@kinema/ecs-core';
import { Position, provideGuard } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { readScene, sceneGrammar, spawnScene } from '../src';

const text = JSON.stringify({
  length: 12,
  standIns: {
    components: {
      Health: { full: 3, side: ['foe', 'friend'], rival: { type: 'entity' }, loot: { type: 'prefab' } },
      Boss: true,
    },
    guards: ['hurt'],
  },
  prefabs: { gem: { Position: {} } },
  machines: {
    mood: {
      initial: 'calm',
      states: {
        calm: { always: { guard: 'hurt', target: 'fleeing' } },
        fleeing: { add: { Velocity: { dx: 60 } } },
      },
    },
  },
  entities: [
    {
      id: 'boss',
      components: { Position: {}, Boss: true, Health: { full: 9 }, StateMachine: { machine: 'mood' } },
    },
  ],
});

function play(options) {
  const [world, warnings] = [createWorld(), []];
  const scene = readScene(text, { ...options, onWarning: ({ path }) => warnings.push(path) });
  const boss = spawnScene(world, scene).get('boss');
  for (let tick = 0; tick < 9; tick++) world.step(1 / 60);
  return { world, boss, warnings, hasFled: world.get(boss, Position).x > 0 };
}

it("plays a scene without its game's code, and warns that a guard is then never true", () => {
  expect(play({})).toMatchObject({ warnings: ['standIns.guards[0]'], hasFled: false });
});

it("takes the game's own components and guards in place of their stand-ins", () => {
  const Health = defineComponent('Health', { full: f32(1), lost: f32(2) });
  const plugins = [{ name: 'game', provides: [provideGuard('hurt', () => true)] }];
  const { world, boss, ...outcome } = play({ components: [Health], plugins });
  expect([world.get(boss, Health), outcome]).toEqual([
    { full: 9, lost: 2 },
    { warnings: [], hasFled: true },
  ]);
  expect(sceneGrammar({ components: [Health] }).components.get('Health')).toBe(Health);
});

it.each([
  ['"full":9', '"side":"fiend"', /Health.side cannot be "fiend"/],
  ['"full":3', '"full":null', /standIns.components.Health.full must be a default value/],
  ['"Boss":true}', '"Boss":true,"":true}', /cannot be defined/],
  ['["hurt"]', '["hurt",3]', /standIns.guards\[1\] must be/],
  ['"length":12', '"length":0', /length must be above 0/],
])('refuses %s written as %s', (right, wrong, message) =>
  expect(() => readScene(text.replace(right, wrong))).toThrow(message),
);
