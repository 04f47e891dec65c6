import {
  defineComponent,
  defineExtension,
  f64,
  hidden,
  type Contribution,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import { TIME_EPSILON } from '../tick/time';
import { plugin } from '../plugin-name';
import { bake, contributeOffset, type Offset } from './offsets';

const BLEND_SECONDS = 0.5;

/** An offset that eases away to nothing, in place of a jump. */
export const Blend = defineComponent(
  'kinema/Blend',
  { x: hidden(f64()), y: hidden(f64()), age: hidden(f64()) },
  { plugin },
);

const blend: Offset = {
  component: Blend,
  advance(world, row, dt) {
    world.storage(Blend).columns.age[row] += dt;
  },
  displacement(world, row, out) {
    const { x, y, age } = world.storage(Blend).columns;
    const t = age[row] < BLEND_SECONDS - TIME_EPSILON ? age[row] / BLEND_SECONDS : 1;
    const share = 1 - t * t * (3 - 2 * t);
    out.x = x[row] * share;
    out.y = y[row] * share;
  },
};

export const blending = (): Contribution => contributeOffset(blend, bake);

/**
 * Hides a jump: displaces an entity by `shift`, in the frame that it moves in, and eases that away in 0.5 s.
 * From a driver's turn, `after` is the entity's seconds in this tick that came before the jump.
 */
export function blendOut(world: World, entity: Entity, shift: Point, after = 0): void {
  if (!world.has(entity, Blend)) world.add(entity, Blend());
  const blends = world.storage(Blend);
  const row = blends.rowOf(entity);
  const now = { x: 0, y: 0 };
  blend.displacement(world, row, now);
  blends.columns.x[row] = now.x + shift.x;
  blends.columns.y[row] = now.y + shift.y;
  blends.columns.age[row] = 0 - after;
}

export function removeFinishedBlends(world: World): void {
  const blends = world.storage(Blend);
  for (let row = blends.size - 1; row >= 0; row--) {
    if (blends.columns.age[row] >= BLEND_SECONDS - TIME_EPSILON) world.remove(blends.entityAt(row), Blend);
  }
}

/** Says whether an entity's motion sets its position outright, and so would undo a teleport. */
export type Anchor = (world: World, entity: Entity) => boolean;

/** The same, for a motion that may set only one axis and give way to drivers. It then names that axis. */
export type AxisAnchor = (world: World, entity: Entity) => boolean | 'x' | 'y';

export const Anchors = defineExtension<AxisAnchor>('kinema/anchors');

/** For a plugin's `provides`. An entity that is pushed or loses an offset while anchored eases back onto its motion. */
export const provideAnchor = (anchor: AxisAnchor): Contribution => Anchors.provide(anchor);

export const isAnchored = (world: World, entity: Entity): boolean =>
  world.contributions(Anchors).some((anchor) => anchor(world, entity));

/** For a plugin's `provides`: a new kind of offset. */
export const provideOffset = (offset: Offset): Contribution =>
  contributeOffset(offset, (world, entity, shift) => {
    (isAnchored(world, entity) ? blendOut : bake)(world, entity, shift);
  });
