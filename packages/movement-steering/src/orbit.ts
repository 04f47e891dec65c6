import {
  bool,
  defineComponent,
  entity,
  f32,
  f64,
  hidden,
  i32,
  optional,
  scratch,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { plugin } from './plugin-name';
import { joiningFields } from './joining';

/** Circles an entity or a point. */
export const Orbit = defineComponent(
  'Orbit',
  {
    /** The entity to circle. If it dies, the orbit ends and its entity flies off along the tangent. */
    center: entity(),
    /** Pixels from that entity to the middle, along x; without one, the middle's own x. */
    centerX: f32(),
    /** The same along y. */
    centerY: f32(),
    /** Pixels. Left out, it is the distance at which the entity stands. */
    radius: optional(f64(0, { min: 0 })),
    /** Radians a second; positive is clockwise on screen. */
    turnRate: f64(Math.PI, { angle: true, wraps: false }),
    /** Where on the circle it is, in radians clockwise from the right. Given at the start, the entity is put there at once; left out, it eases in. */
    angle: optional(f64(0, { angle: true })),
    /** Seconds that it takes to ease in from where it stands, at the start and after a teleport or an interruption. */
    joinTime: f64(0.5, { min: 0 }),
    ...joiningFields,
    /** The middle when this tick began, in the entity's frame. */
    middleX: hidden(f64()),
    middleY: hidden(f64()),
    /** Set when the entity has stood still while the middle moved on, or the circle was changed. */
    adrift: hidden(bool()),
    /** The tick in which the circle was last changed. */
    tunedAt: hidden(f64(-2)),
    /** An angle, with its cosine and sine. */
    seenAngle: scratch(f64()),
    cos: scratch(f64(1)),
    sin: scratch(f64()),
    beneathRow: scratch(i32()),
    /** The number of the last pass that placed it out of turn. */
    placedIn: scratch(i32()),
  },
  { plugin },
);

/** After a `set`: makes the entity ease into its new circle. */
export function retune(world: World, subject: Entity, before: Record<string, unknown>, given: object): void {
  if (Object.keys(given).every((name) => name === 'turnRate')) return;
  const orbits = world.storage(Orbit);
  const { adrift, tunedAt, center, radius, angle } = orbits.columns;
  const row = orbits.rowOf(subject);
  // Changes in one tick after another are a tween. Easing into each afresh would all but stop it.
  const sameKind = center[row] === before.center && radius[row] + angle[row] < Infinity;
  if (!sameKind || tunedAt[row] < world.tick - 1) adrift[row] = 1;
  tunedAt[row] = world.tick;
}
