import {
  cached,
  i32,
  type Field,
  defineExtension,
  type ComponentType,
  type Contribution,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import { Beneath, Frames } from '../hierarchy/frames';
import { parentOf } from '../hierarchy/parent';

/** A displacement that adds to whatever else moves an entity. None of its functions may make a structural change. */
export interface Offset {
  /** Entities with this component have the offset. */
  readonly component: ComponentType;
  /** Moves one row on by `dt` seconds of its entity's clock. */
  advance(world: World, row: number, dt: number): void;
  /** Writes a row's present displacement to `out`, in the frame that its entity moves in. */
  displacement(world: World, row: number, out: Point): void;
  /** A faster way to advance every row by its clock. The component's fields must then include `offsetFields()`. */
  advanceAll?(world: World, dt: number): Displacements;
  /** @internal Does for every row what `advance` and `displacement` would, and adds the result to `Position` and to the position shown. */
  applyAll?(world: World, dt: number): void;
}

/** Three of an offset's columns. A row is displaced by `distance` pixels times (`x`, `y`). */
export interface Displacements {
  distance: Float32Array;
  x: Float32Array;
  y: Float32Array;
}

/** What `offsetFields()` gives. */
export type OffsetFields = Record<'positionRow' | 'beneathRow', Field<number, Int32Array, 'cached'>>;

/** The fields that the component of an offset with an `advanceAll` must include. */
export const offsetFields = (): OffsetFields => ({ positionRow: cached(i32()), beneathRow: cached(i32()) });

export const Offsets = defineExtension<Offset>('kinema/offsets');

/**
 * Drops the position beneath from an entity that no longer needs it, once `leaving` has gone. This must happen even if
 * something throws, since nothing would keep that position up to date.
 */
export function releaseBeneath(world: World, entity: Entity, leaving?: ComponentType): void {
  const needed = world
    .contributions(Offsets)
    .some(({ component }) => component.name !== leaving?.name && world.has(entity, component));
  if (!needed && !parentOf(world, entity)) world.remove(entity, Beneath);
}

/** Moves a displacement out of an entity's offsets and into the motion beneath, which then carries on from there. */
export function bake(world: World, entity: Entity, shift: Point): void {
  const frames = world.cache(Frames);
  frames.catchUp(entity);
  const offset = frames.offsetOf(entity, { x: 0, y: 0 });
  const at = frames.worldPosition(entity, { x: 0, y: 0 });
  frames.settleAt(entity, at, { x: offset.x - shift.x, y: offset.y - shift.y });
}

/** `leave` is told of the displacement that a removed offset had, or of minus that of a resumed one, and must keep the entity from jumping by it. */
export function contributeOffset(
  offset: Offset,
  leave: (world: World, entity: Entity, shift: Point) => void,
): Contribution {
  const { component } = offset;
  return Offsets.provide(offset, [
    {
      component,
      onAdd: (world, entity) => world.cache(Frames).keepBeneath(entity),
      onResume(world, entity) {
        const shift = { x: 0, y: 0 };
        offset.displacement(world, world.storage(component).rowOf(entity), shift);
        if (shift.x === 0 && shift.y === 0) return;
        leave(world, entity, { x: -shift.x, y: -shift.y });
      },
      onRemove(world, entity, cause) {
        if (cause === 'destroyed') return;
        const shift = { x: 0, y: 0 };
        try {
          offset.displacement(world, world.storage(component).rowOf(entity), shift);
          if (shift.x !== 0 || shift.y !== 0) leave(world, entity, shift);
        } finally {
          releaseBeneath(world, entity, component);
        }
      },
    },
  ]);
}
