import {
  bool,
  cached,
  defineComponent,
  entity,
  enumOf,
  f32,
  hidden,
  i32,
  optional,
  required,
  scratch,
  u32,
} from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** The choices of `Solid.mode`. */
export const SLIDE = 0;
export const BOUNCE = 1;
export const STOP = 2;
export const DESTROY = 3;

/** Of `Solid.turnsAt`, the one that takes in ledges. */
export const LEDGES = 2;

/** The bits of `Solid.state`, beside those of the sides that it touches: its contacts are yet to be found; it is to be destroyed; it is crushed. */
export const FRESH = 16;
export const SPENT = 32;
export const CRUSHED = 64;

const side = required(f32(0, { min: 0.01, max: 1e5 }));
const allowance = optional(f32(0, { min: 0, max: 1e5 }));

/** A box that cannot enter terrain, whatever moves it. It is centred on `Position`, and does not turn. */
export const Solid = defineComponent(
  'kinema/Solid',
  {
    /** Pixels. */
    width: side,
    /** Pixels. */
    height: side,
    /** What it does when it meets terrain. */
    mode: enumOf(['slide', 'bounce', 'stop', 'destroy']),
    /** The share of its speed into a surface that it keeps in a bounce. */
    restitution: f32(1, { min: 0, max: 1 }),
    /** For a game that is seen from above: no side is the ground, so a slope is a wall to slide along. */
    topDown: bool(),
    /** The steepest slope that it can stand on, in pixels up for each pixel along. */
    maxSlope: f32(2, { min: 0, max: 100 }),
    /** Pixels of a ledge that it steps up or down. Left out, a third of its height, up to 4. */
    stepHeight: allowance,
    /** Pixels by which it slips aside round a corner that it clips. Left out, a third of its size, up to 4. */
    slip: allowance,
    /** Whether one-way floors hold it. */
    landsOnOneWay: bool(true),
    /** What reverses its `Velocity.dx`, for a walker: `walls`, or walls and `ledges`. */
    turnsAt: enumOf(['nothing', 'walls', 'ledges']),
    state: hidden(u32(FRESH)),
    /** The platform that it is dropping through. */
    dropped: hidden(entity()),
    /** Pixels by which terrain held it back in the last tick. A motion that fixes its place will try that much further. */
    held: hidden(f32()),
    /** Where its travel began, or infinity while that is unknown, and how far it may have gone since beyond what its motions show. */
    fromX: cached(f32(Infinity)),
    fromY: cached(f32()),
    pushed: cached(f32()),
    /** Its velocity before this tick's motions, and whether its travel is on record. */
    startDx: cached(f32()),
    startDy: cached(f32()),
    watched: cached(bool()),
    positionRow: scratch(i32()),
    plainRow: scratch(i32()),
    smoothRow: scratch(i32()),
    contactRow: scratch(i32()),
    linkRow: scratch(i32()),
    todo: scratch(i32()),
  },
  { plugin },
);
