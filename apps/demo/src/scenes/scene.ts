import { defineComponent, enumOf, f32, type Plugin, type World } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { Frozen, Parent } from '@kinema/movement-core';

export const WIDTH = 960;
export const HEIGHT = 600;

export const shapes = [
  'dot',
  'dart',
  'ship',
  'saucer',
  'boss',
  'turret',
  'link',
  'hero',
  'pod',
  'missile',
  'carrier',
  'head',
  'blast',
  'bubble',
  'shield',
  'snowflake',
  'chevrons',
  'robot',
] as const;
export type Shape = (typeof shapes)[number];

export const colors = ['white', 'cyan', 'amber', 'rose', 'lime', 'violet', 'slate', 'ice'] as const;
export type Color = (typeof colors)[number];

/** How the demo draws an entity. */
export const Look = defineComponent('Look', {
  shape: enumOf(shapes),
  color: enumOf(colors),
  /** Its radius, in pixels. */
  size: f32(12),
});

/** Fades an entity over the last seconds of its `Lifetime`, while it grows by `growth` times its size. */
export const Fade = defineComponent('Fade', { over: f32(1, { above: 0 }), growth: f32() });

/** Something to watch. It knows nothing of drawing, so tests run it too. */
export interface Scene {
  readonly title: string;
  readonly about: string;
  readonly plugins: readonly Plugin[];
  /** Paths to draw faintly behind it. */
  readonly guides?: readonly Path[];
  /** Seconds after which it starts again. */
  readonly length?: number;
  populate(world: World): void;
}

/** Children inherit their parent's clock, so only the roots need it. */
export function freezeAll(world: World, duration: number): void {
  for (const entity of world.view().exclude(Parent)) world.add(entity, Frozen({ duration }));
}
