import {
  bool,
  type Columns,
  defineComponent,
  defineEvent,
  entity,
  type Entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  list,
  optional,
  required,
  u32,
} from '@kinema/ecs-core';
import { coastingFields } from '@kinema/movement-core';
import { plugin } from '../plugin-name';

/** The values of `Navigate.state`: it wants a way, has one, has caught up with its target, can find none, or has no goal. */
export const ASKING = 0;
export const GOING = 1;
export const RESTING = 2;
export const LOST = 3;
export const IDLE = 4;

/** The bits of `Navigate.flags`. */
export const HAS_AIM = 1;
/** Its aim is the end of its way. */
export const LAST = 2;
/** That end is only as near as it can get. */
export const SHORT = 4;
/** It is one of a horde, and goes by the flow field. */
export const SHARES = 8;
/** Something has moved it since it last looked round. */
export const PUSHED = 16;
/** It has emitted `Arrived`, or `Unreachable`, and must not again yet. */
export const SAID_ARRIVED = 32;
export const SAID_LOST = 64;
/** Its target had moved when it last looked, so it does not brake. */
export const CHASING = 128;
/** Bodies that stay where they are bar its way. */
export const BARRED = 256;

/** Takes an entity round the walls of a tile map, to a point or after another entity. */
export const Navigate = defineComponent(
  'kinema/Navigate',
  {
    /** The entity to go after. With 0, it goes to `x` and `y`, or stands and waits if they are left out too. */
    target: entity(),
    /** Pixels, in the entity's frame. */
    x: optional(f32()),
    /** Pixels, in the entity's frame. */
    y: optional(f32()),
    /** Pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared, for setting off and for braking at the end. */
    acceleration: f64(Infinity, { above: 0 }),
    /** Pixels that it keeps from walls. Left out, half the longer side of its `Solid`, or else 0. */
    radius: optional(f64(0, { min: 0, max: 1e9 })),
    /** Pixels short of its goal at which it has arrived. */
    stopDistance: f64(0, { min: 0, max: 1e9 }),
    /** Whether it goes as near as it can to a goal that it cannot reach. */
    nearest: bool(),
    /** When the component goes: once it has `arrived` or found no way, or only when it is `removed`. `auto` is the first for a point, and the second for a target. */
    until: enumOf(['auto', 'arrived', 'removed']),
    /** The entity whose `TileMap` it goes by. With 0, of the maps where it is, the one with the most walls. */
    mapEntity: entity(),
    ...coastingFields(),
    state: hidden(u32()),
    flags: hidden(u32()),
    /** The map of its plan, and that map's stamp then. The places below are in that map's pixels. */
    site: hidden(entity()),
    stamp: hidden(i32()),
    /** The corner that it is making for, those after it with the last first, and the pixels from the one to the end. */
    aimX: hidden(f64()),
    aimY: hidden(f64()),
    way: list(),
    beyond: hidden(f64()),
    /** Where its goal was when it planned. */
    goalX: hidden(f64()),
    goalY: hidden(f64()),
    pace: hidden(f64()),
    /** Seconds until it looks round, and ticks for which it has waited for a search. */
    look: hidden(f64()),
    waited: hidden(u32()),
    /** The most that have had its goal, the pixels that it had left some seconds ago, those seconds, and by how many the spells in which it got nowhere have lately outnumbered the rest. */
    company: hidden(u32()),
    hadLeft: hidden(f32()),
    since: hidden(f32()),
    stalls: hidden(u32()),
    /** For how many such spells it has stood behind bodies at rest. The longer, the further off it gives in. */
    queued: hidden(u32()),
    /** How many of those were behind a body that cannot be pushed. */
    blocked: hidden(u32()),
  },
  { plugin },
);

/** How an entity's last `Navigate` ended, for the guards. */
export const Navigated = defineComponent('kinema/Navigated', { isLost: hidden(bool()) }, { plugin });

/** An entity has no way to its goal, or its target is gone. `target` is the entity that it was after, or 0. */
export const Unreachable = defineEvent<{ entity: Entity; target: Entity }>('kinema/Unreachable');

type Own = Columns<typeof Navigate.fields>;

export const hasGoal = ({ target, x }: Own, row: number): boolean =>
  target[row] !== 0 || Number.isFinite(x[row]);

/** A number that is the same for rows with the same goal, and 0 for those with none. */
export const goalKeyOf = (own: Own, row: number): number =>
  own.target[row] || (hasGoal(own, row) ? own.x[row] * 65_537.3 + own.y[row] + 0.1 : 0);
