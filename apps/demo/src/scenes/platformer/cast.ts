// What each type of object in the level becomes.
import { Collider } from '@kinema/collision';
import { defineComponent, definePrefab, enumOf } from '@kinema/ecs-core';
import type { LevelOptions } from '@kinema/formats';
import { Facing, Velocity } from '@kinema/movement-core';
import { Dash, Envelope, Jump, Momentum, WallJump, WallSlide } from '@kinema/movement-envelope';
import { Acceleration } from '@kinema/movement-linear';
import { defineTween, Tween, tweens } from '@kinema/movement-tween';
import { defineRoute, Patrol } from '@kinema/movement-waypoint';
import { Platform, Solid } from '@kinema/terrain';
import { Look, type Color, type Shape } from '../scene';

/** What a thing does to the hero who touches it. */
export const Role = defineComponent('Role', { is: enumOf(['walker', 'coin', 'checkpoint', 'goal']) });

const bob = defineTween(
  {
    component: 'Position',
    to: { y: -4 },
    relative: true,
    duration: 0.7,
    ease: 'easeInOutSine',
    yoyo: true,
    repeat: -1,
  },
  { plugins: [tweens()] },
);

const pickup = (
  is: 'coin' | 'checkpoint' | 'goal',
  shape: Shape,
  color: Color,
  size: number,
  radius: number,
) =>
  definePrefab(
    is,
    Role({ is }),
    Look({ shape, color, size }),
    Collider({ radius, layer: 'thing' }),
    Facing({ spin: 1.5 }),
    Tween({ tween: bob }),
  );

export const prefabs: LevelOptions['prefabs'] = {
  hero: definePrefab(
    'hero',
    Solid({ width: 20, height: 28 }),
    Envelope({
      attackInitial: 60,
      attackRate: 2200,
      attackPeak: 230,
      decayRate: 900,
      releaseRate: 2600,
      reverseRate: 4000,
    }),
    Jump({ height: 104, timeToApex: 0.36, fallMultiplier: 1.4, terminalSpeed: 620, airControl: 0.7 }),
    WallSlide({ speed: 110 }),
    WallJump({ speed: 250, height: 90 }),
    Dash({ speed: 640, duration: 0.15, cooldown: 0.2, keep: 0.35 }),
    Momentum(),
    Collider({ shape: 'box', width: 18, height: 28, hits: 'thing' }),
    Look({ shape: 'robot', color: 'cyan', size: 15 }),
  ),
  walker: definePrefab(
    'walker',
    Solid({ width: 24, height: 20, turnsAt: 'ledges' }),
    Velocity({ dx: -60 }),
    Acceleration({ ay: 1500 }),
    Role({ is: 'walker' }),
    Collider({ radius: 11, layer: 'thing' }),
    Look({ shape: 'saucer', color: 'rose', size: 13 }),
  ),
  lift: ({ points }) => [
    Platform({ width: 90, height: 15 }),
    Patrol({
      route: defineRoute({ mode: 'pingPong', points: points.map((point) => ({ ...point, pause: 0.8 })) }),
      speed: 130,
    }),
  ],
  coin: pickup('coin', 'dot', 'amber', 7, 12),
  checkpoint: pickup('checkpoint', 'snowflake', 'slate', 12, 60),
  goal: pickup('goal', 'snowflake', 'lime', 20, 24),
};
