import {
  blendOut,
  defineCommand,
  ease,
  easeSlope,
  hypot,
  notePlacing,
  TIME_EPSILON,
  type CommandConstants,
  type CommandOf,
  type CommandRun,
  type FrameChange,
} from '@kinema/movement-core';
import { checkPace, followFields } from './bezier-path';
import { passMarkers } from './events';
import { place, placingOf, ROUNDING, secondsFor, trackOf, type Placing } from './placing';
import type { Sample } from './table';

// The command's state: its placing, then the point that it last reached and how far along that was.
const [LAST_X, LAST_Y, PASSED] = [6, 7, 8];

// Working space, filled before each use.
const point: Sample = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };
const placing: Placing = { xx: 0.5, xy: 0.5, yx: 0.5, yy: 0.5, originX: 0.5, originY: 0.5 };

/** Adds to the body the way from the last point reached to the one at `share` of the duration. */
function reach(
  { world, body, state, at, duration }: CommandRun,
  { path, constantSpeed, ease: easing }: CommandConstants<typeof followFields>,
  share: number,
): void {
  const track = trackOf(path, constantSpeed);
  placing.xx = state[at];
  placing.xy = state[at + 1];
  placing.yx = state[at + 2];
  placing.yy = state[at + 3];
  placing.originX = state[at + 4];
  placing.originY = state[at + 5];
  track.sample(ease(easing, share), point);
  place(point, placing);
  body.x = body.x === state[at + LAST_X] ? point.x : body.x + point.x - state[at + LAST_X];
  body.y = body.y === state[at + LAST_Y] ? point.y : body.y + point.y - state[at + LAST_Y];
  state[at + LAST_X] = point.x;
  state[at + LAST_Y] = point.y;
  if (track.markers.length === 0) return;
  const passed = ease(easing, share + TIME_EPSILON / duration);
  passMarkers(world, body.entity, path, track, state[at + PASSED], passed);
  state[at + PASSED] = passed;
}

function movePlacing(state: number[], at: number, change: FrameChange): void {
  change.turnWay(state, state, at, at + 1);
  change.turnWay(state, state, at + 2, at + 3);
  change.movePlace(state, state, at + 4, at + 5);
}

/** The script command that follows a path once, and ends at rest. */
export const followPath = defineCommand({
  type: 'followPath',
  fields: followFields,
  stateSize: 9,
  coast: 'stops',
  validate: checkPace,
  takesTime: ({ duration }) => duration !== 0,
  isAbsolute: ({ relative }) => !relative,
  start({ world, body, state, at, rotation, places }, values) {
    const turns = values.relative && rotation !== 0;
    const { xx, xy, yx, yy, originX, originY } = placingOf(
      turns ? { ...values, rotation: values.rotation + rotation } : values,
    );
    const { x, y } = values.path.cubics[0][0];
    const origin = values.relative
      ? [body.x - (xx * x + yx * y), body.y - (xy * x + yy * y)]
      : [originX, originY];
    state.splice(at, 9, xx, xy, yx, yy, ...origin, body.x, body.y, -Infinity);
    if (places && !values.relative) movePlacing(state, at, places);
    const apartX = state[at] * x + state[at + 2] * y + state[at + 4] - body.x;
    const apartY = state[at + 1] * x + state[at + 3] * y + state[at + 5] - body.y;
    if (hypot(apartX, apartY) > ROUNDING) notePlacing(world, body.entity);
    return secondsFor(values);
  },
  reframe(state, at, change) {
    movePlacing(state, at, change);
    change.movePlace(state, state, at + LAST_X, at + LAST_Y);
  },
  advance(run, constants) {
    reach(run, constants, run.elapsed / run.duration);
    const rate = easeSlope(constants.ease, run.elapsed / run.duration) / run.duration;
    run.body.dx += point.dx * rate;
    run.body.dy += point.dy * rate;
    if (point.dx || point.dy) {
      run.heading.x = point.dx;
      run.heading.y = point.dy;
    }
    return false;
  },
  reaim({ world, body }, { relative }, shift) {
    if (relative) return;
    // An absolute path stays where it is, and the entity eases back onto it.
    body.x -= shift.x;
    body.y -= shift.y;
    blendOut(world, body.entity, shift);
  },
  finish: (run, constants) => reach(run, constants, 1),
});

/** The data of `followPath`, for `TypedScript`. */
export type FollowPathCommand = CommandOf<typeof followPath>;
