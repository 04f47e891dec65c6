import { MotionStopped, Position } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { thorough } from '../../../test/support/sizes';
import { record, run, worldWith } from '../../../test/support/worlds';
import { bulletML, BulletMLBullet, BulletMLEmitter, parseBulletML } from '../src';

const fire = '<fire><bulletRef label="cell"/></fire>';
const pattern = parseBulletML(`<bulletml><action label="top">${fire}</action>
  <bullet label="cell"><action><wait>5</wait>${fire}${fire}<vanish/></action></bullet></bulletml>`);

it.runIf(thorough).each([
  [{}, 100_000],
  [{ maxChained: 50 }, 50],
])('stops bullets that double without end (%j)', (options, most) => {
  const world = worldWith([bulletML(options)]);
  const stops = record(world, MotionStopped);
  world.spawn(Position(), BulletMLEmitter({ pattern }));
  run(world, 4, 60, () => expect(world.view(BulletMLBullet).size).toBeLessThanOrEqual(most));
  expect(stops[0]).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(/maxChained/) });
  expect(stops.length).toBeLessThan(30);
});
