import { bulletML, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { definePrefab } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { Dice, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { expect, it } from 'vitest';
import { run, worldWith } from '../support/worlds';

const prefab = definePrefab('shot', Velocity({ dx: 100 }));
const spray = { prefab, pattern: 'random', count: 2, speedSpread: 30 };
const looping = (...commands) =>
  MovementScript({
    script: defineScript({ commands: [{ type: 'loop', commands }] }, { plugins: [emitters()] }),
  });

it.each([
  ['scripts', (duration) => looping({ type: 'moveBy', x: { random: [-100, 100] }, duration })],
  ['guns', (interval) => Shootable({ ...spray, interval })],
  ['scripts that fire', (duration) => looping({ type: 'fire', ...spray }, { type: 'wait', duration })],
  [
    'BulletML patterns',
    (seconds) =>
      BulletMLEmitter({
        pattern: parseBulletML(`<bulletml><action label="top"><repeat><times>9</times><action>
          <fire><direction type="absolute">$rand * 360</direction><bullet><action>
            <wait>7</wait><changeSpeed><speed>$rand * 3</speed><term>5</term></changeSpeed>
          </action></bullet></fire>
          <wait>${Math.round(seconds * 60)}</wait>
        </action></repeat></action></bulletml>`),
      }),
  ],
])('gives several random %s the same places at any tick rate, and others with another seed', (_, make) => {
  function places(hz, seed) {
    const world = worldWith([scriptedMovement(), emitters(), bulletML()], { seed });
    for (const seconds of [0.13, 0.11]) world.spawn(Position(), make(seconds));
    run(world, 2, hz);
    return [...world.view(Position)].map((entity) => world.get(entity, Position).x).sort((a, b) => a - b);
  }
  const near = places(20, 1).map((x) => expect.closeTo(x, 1));
  expect(places(144, 1)).toEqual(near);
  expect(places(144, 2)).not.toEqual(near);
});

it('rolls evenly, with no tie between one roll and the next', () => {
  const dice = new Dice();
  const counts = new Array(36).fill(0);
  for (let i = 0; i < 36_000; i++) counts[dice.integer(0, 5) * 6 + dice.integer(0, 5)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
  // With 35 degrees of freedom, chance passes 66.6 once in a thousand times.
  expect(chiSquared).toBeLessThan(66.6);
});
