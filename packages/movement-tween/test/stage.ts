import { defineComponent, f32, f64, i32, text } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { TweenEnded, tweens } from '@kinema/movement-tween';
import { record, worldWith } from '../../../test/support/worlds';

export const Look = defineComponent('Look', {
  alpha: f32(1, { min: 0, max: 1 }),
  size: f64(),
  turn: f64(0, { angle: true }),
  score: i32(),
  label: text(),
});

export function stage(plugins = [], backend) {
  const world = worldWith([linearMovement(), tweens(), ...plugins], { backend });
  const e = world.spawn(Look());
  return { world, e, look: (entity = e) => world.get(entity, Look), ends: record(world, TweenEnded) };
}
