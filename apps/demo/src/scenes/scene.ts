import { defineComponent, enumOf, f32, u32, type Plugin, type World } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { Frozen, Parent } from '@kinema/movement-core';

export const WIDTH = 960;
export const HEIGHT = 600;

export const shapes = ['dot', 'dart', 'ship', 'saucer', 'boss', 'turret', 'link'] as const;

/** How to draw an entity. It is plain data, so it can be in prefabs and snapshots. */
export const Look = defineComponent('Look', { shape: enumOf(shapes), color: u32(0xffffff), size: f32(12) });

export const colors = {
  cyan: 0x58d6ff,
  amber: 0xffc14d,
  rose: 0xff5c8a,
  lime: 0x9df26b,
  violet: 0xb48cff,
  white: 0xf2f6ff,
};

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
