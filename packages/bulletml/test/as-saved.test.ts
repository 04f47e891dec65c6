import { Position } from '@kinema/movement-core';
import { it } from 'vitest';
import { expectAt, run, worldWith } from '../../../test/support/worlds';
import { bulletML, BulletMLBullet, BulletMLEmitter, parseBulletML } from '../src';

/** Fires one bullet at a target straight to the right, and says where it should be after ten frames of flight. */
function expectBulletAt(text, x, y) {
  const world = worldWith([bulletML()]);
  const target = world.spawn(Position({ x: 500 }));
  world.spawn(Position(), BulletMLEmitter({ pattern: parseBulletML(text), target }));
  while (world.view(BulletMLBullet).size === 0) world.step(1 / 60);
  const [bullet] = world.view(BulletMLBullet);
  run(world, 5 / 60);
  const from = world.get(bullet, Position);
  run(world, 10 / 60);
  expectAt(world, bullet, from.x + x, from.y + y);
}

const top = (fire) => `<bulletml><action label="top"><fire>${fire}</fire></action></bulletml>`;

it('aims by an empty direction', () => {
  expectBulletAt(top('<direction type="aim"/><speed>2</speed><bullet/>'), 20, 0);
});

it('reads an accel that has a label', () => {
  const accel = '<accel label="drop"><vertical type="absolute">3</vertical><term>1</term></accel>';
  expectBulletAt(top(`<speed>2</speed><bullet><action>${accel}</action></bullet>`), 20, 30);
});

it('reads elements that have a prefix', () => {
  const text = top('<speed>2</speed><bullet/>').replace(/<(\/?)/g, '<$1b:');
  expectBulletAt(text.replace('>', ' xmlns:b="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">'), 20, 0);
});
