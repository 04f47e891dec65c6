import type { Entity, World } from '@kinema/ecs-core';
import { Facing, Frozen, Lifetime, parentOf } from '@kinema/movement-core';
import { Fade, Look, type Color, type Shape } from '../scenes/scene';

/** One picture to draw. */
export interface Figure {
  shape: Shape;
  color: Color;
  /** The radius, in pixels. */
  size: number;
  x: number;
  y: number;
  angle: number;
  alpha: number;
}

const isFrozen = (world: World, entity: Entity): boolean =>
  entity !== 0 && (world.has(entity, Frozen) || isFrozen(world, parentOf(world, entity)));

/** How an entity with a `Look` appears at a place. */
export function figureOf(world: World, entity: Entity, { x, y }: { x: number; y: number }): Figure {
  const { shape, color, size } = world.get(entity, Look)!;
  const fade = world.get(entity, Fade);
  const alpha = fade ? Math.min((world.get(entity, Lifetime)?.duration ?? Infinity) / fade.over, 1) : 1;
  return {
    shape,
    color: isFrozen(world, entity) ? 'ice' : color,
    size: size * (1 + (fade?.growth ?? 0) * (1 - alpha * alpha)),
    x,
    y,
    angle: world.get(entity, Facing)?.angle ?? 0,
    alpha,
  };
}
