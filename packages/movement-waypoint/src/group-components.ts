// A spawn group is an entity of its own that walks the route. Its members keep their places about it, so no member
// is needed for the rest to go on.
import {
  bool,
  cached,
  defineComponent,
  entity,
  f32,
  f64,
  hidden,
  i32,
  list,
  optional,
  required,
  scratch,
} from '@kinema/ecs-core';
import { coastingFields } from '@kinema/movement-core';
import { plugin } from './plugin-name';

/** Beside `Patrol`, makes an entity a group, about which its members keep their places. */
export const PatrolGroup = defineComponent(
  'PatrolGroup',
  {
    /** Pixels along the route from each member to the next, in the order in which they joined. */
    spacing: f64(0, { min: 0 }),
    /** Pixels a second, on top of the group's own, at which a member gets back to its place. By default, the patrol's speed. */
    catchUpSpeed: optional(f64(0, { above: 0 })),
    /** x, y and z of the corners that it has passed, oldest first. */
    crumbs: list(),
    joiners: hidden(f64()),
    /** Whether its patrol has had a turn in this tick, and whether that found it teleported. */
    moved: cached(bool()),
    jumped: cached(bool()),
  },
  { plugin },
);

/** Keeps an entity in its place in a group. It is a driver with a patrol's priority. */
export const GroupMember = defineComponent(
  'GroupMember',
  {
    /** The entity that has the `PatrolGroup`. */
    group: required(entity()),
    /** Its place in the formation, in pixels along the world's x. */
    offsetX: f32(),
    /** Its place in the formation, in pixels along the world's y. */
    offsetY: f32(),
    ...coastingFields(),
    rank: hidden(f64()),
    /** Its index among the living when it was last placed, or -1 if it has been moved since; and how far off it was. */
    index: hidden(f64(-1)),
    missX: hidden(f64()),
    missY: hidden(f64()),
    /** Where it was last placed, or was left by whatever moved it. */
    lastX: hidden(f64()),
    lastY: hidden(f64()),
    /** Its row in `Position`, or -2 if it has an offset, a parent or a group of its own; and its row in `Elevation`. */
    plainRow: scratch(i32()),
    heightRow: scratch(i32()),
  },
  { plugin },
);
