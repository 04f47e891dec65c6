import { f32, f64, required } from '@kinema/ecs-core';
import { defineCommand, type CommandOf, type CommandRun, type Point } from '@kinema/movement-core';
import { Separation } from '../crowds/separation';
import { Sites } from '../maps';
import { legOn, onMap } from './legs';
import { Unreachable } from './navigate';
import { lengthOf } from './planner';

// The command's state: its goal in the entity's frame, its speed, and its plan. That is a map with its stamp, the two ends in the
// map's pixels, and the seconds at which it set off.
const [GOAL_X, GOAL_Y, SPEED, SITE, STAMP, FROM_X, FROM_Y, TO_X, TO_Y, BEGAN] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];

function wayOf({ world, body, state, at }: CommandRun): readonly Point[] | undefined {
  const sites = world.cache(Sites);
  const site = sites.of(state[at + SITE]);
  const ends = [
    { x: state[at + FROM_X], y: state[at + FROM_Y] },
    { x: state[at + TO_X], y: state[at + TO_Y] },
  ] as const;
  return site ? legOn(site, sites.radiusOf(body.entity), ...ends) : sites.all.length === 0 ? ends : undefined;
}

/** Plans from where the body is, and returns the command's whole duration. */
function plan(run: CommandRun, began: number): number {
  const { world, body, state, at } = run;
  const [site, from, to] = onMap(world, body.entity, body, { x: state[at + GOAL_X], y: state[at + GOAL_Y] });
  state.splice(at + SITE, 7, site?.entity ?? 0, site?.ground.stamp ?? 0, from.x, from.y, to.x, to.y, began);
  const way = wayOf(run) ?? [];
  if (way.length === 0) world.emit(Unreachable, { entity: body.entity, target: 0 });
  const length = way.reduce(
    (sum, { x, y }, k) => sum + (k && lengthOf(x - way[k - 1].x, y - way[k - 1].y)),
    0,
  );
  return began + length / state[at + SPEED];
}

/** The place some pixels along a way, and the direction there. */
function along(way: readonly Point[], distance: number): [Point, Point] {
  for (let k = 1; k < way.length; k++) {
    const [x, y] = [way[k].x - way[k - 1].x, way[k].y - way[k - 1].y];
    const length = lengthOf(x, y);
    if (distance < length)
      return [
        { x: way[k - 1].x + (x * distance) / length, y: way[k - 1].y + (y * distance) / length },
        { x: x / length, y: y / length },
      ];
    distance -= length;
  }
  return [{ ...way[way.length - 1] }, { x: 0, y: 0 }];
}

/** The script command that goes to a place round the walls of the map where the entity is. If there is no way, it ends with `Unreachable`. */
export const navigateTo = defineCommand({
  type: 'kinema/navigateTo',
  fields: {
    /** Pixels, in the entity's frame. */
    x: required(f32()),
    /** Pixels, in the entity's frame. */
    y: required(f32()),
    /** Pixels a second. */
    speed: required(f64(1, { above: 0, max: 1e9 })),
  },
  stateSize: 10,
  coast: 'stops',
  retimes: true,
  takesTime: () => true,
  isAbsolute: () => true,
  start(run, { x, y, speed }) {
    run.state.splice(run.at, 3, x, y, speed);
    run.places?.movePlace(run.state, run.state, run.at + GOAL_X, run.at + GOAL_Y);
    return plan(run, 0);
  },
  advance(run) {
    const { world, body, state, at, elapsed, dt } = run;
    const sites = world.cache(Sites).load();
    if ((sites.of(state[at + SITE])?.ground.stamp ?? 0) !== state[at + STAMP])
      run.duration = Math.max(plan(run, elapsed - dt), elapsed);
    const way = wayOf(run);
    if (!way) return false;
    const [[last], [next, heading]] = [elapsed - dt, elapsed].map((time) =>
      along(way, Math.max(time - state[at + BEGAN], 0) * state[at + SPEED]),
    );
    const ahead = { x: next.x + heading.x, y: next.y + heading.y };
    for (const point of [last, next, ahead]) sites.leave(body.entity, sites.of(state[at + SITE]), point);
    body.x += next.x - last.x;
    body.y += next.y - last.y;
    body.dx += (ahead.x - next.x) * state[at + SPEED];
    body.dy += (ahead.y - next.y) * state[at + SPEED];
    if (heading.x || heading.y) [run.heading.x, run.heading.y] = [ahead.x - next.x, ahead.y - next.y];
    return false;
  },
  reaim(run) {
    const { world, body, state, at } = run;
    const left = lengthOf(state[at + GOAL_X] - body.x, state[at + GOAL_Y] - body.y);
    // One that is jostled beside its goal is as near as it will get.
    run.duration =
      left < 3 * (world.get(body.entity, Separation)?.radius ?? 0) ? run.elapsed : plan(run, run.elapsed);
  },
  reframe: (state, at, change) => change.movePlace(state, state, at + GOAL_X, at + GOAL_Y),
});

/** The data of `navigateTo`, for `TypedScript`. */
export type NavigateToCommand = CommandOf<typeof navigateTo>;
