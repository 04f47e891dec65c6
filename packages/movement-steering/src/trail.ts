import {
  bool,
  defineCache,
  defineComponent,
  entity,
  f64,
  hidden,
  KinemaError,
  required,
  type ComponentHooks,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import {
  deltaOf,
  DriverPriority,
  fromFrameOf,
  parentOf,
  Position,
  toFrameOf,
  worldPositionOf,
  type Body,
  type Driver,
  type Point,
  scratchPoint,
  hypot,
} from '@kinema/movement-core';
import { plugin, TargetLost } from './events';
import { addMiss, beginJoining, isDisturbed, joiningFields, settle, correct, ROUNDING } from './joining';
import { extend, extendBack, headDistance, jump, pointAt, trim, Wake, retract } from './wake';

/** Follows the way that a leader has come. Links line up in the order in which they join, and close any gap. */
export const Trail = defineComponent(
  'Trail',
  {
    /** The head. Naming another link joins that link's head. If the head dies, its links fly straight on. */
    leader: required(entity()),
    /** Pixels along the trail from the link ahead, or from the head. */
    spacing: f64(24, { min: 0 }),
    /** Pixels a second at which it closes a gap. */
    catchUpSpeed: f64(120, { min: 0 }),
    /** Seconds that it takes to ease in from where it stands, at the start and after a teleport or an interruption. */
    joinTime: f64(0.5, { min: 0 }),
    ...joiningFields,
    /** Its place in the line, and its distance along the wake. */
    rank: hidden(f64()),
    along: hidden(f64()),
    adrift: hidden(bool()),
  },
  { plugin },
);

// Working space, filled before each use.
const point: Point = scratchPoint();
const velocity: Point = scratchPoint();

/** The rows of each leader's links, from the front. */
const Lines = defineCache('kinema/trail-lines', () => ({ version: -1, lines: new Map<Entity, number[]>() }));

export function linesOf(world: World): ReadonlyMap<Entity, readonly number[]> {
  const cache = world.cache(Lines);
  const { size, version, columns } = world.storage(Trail);
  if (cache.version !== version) {
    cache.version = version;
    cache.lines = new Map();
    for (const row of Array.from({ length: size }, (_, i) => i).sort(
      (a, b) => columns.rank[a] - columns.rank[b],
    )) {
      if (!cache.lines.get(columns.leader[row])?.push(row)) cache.lines.set(columns.leader[row], [row]);
    }
  }
  return cache.lines;
}

const inOwnFrame = (world: World, leader: Entity): Point =>
  toFrameOf(world, leader, worldPositionOf(world, leader, point), point);

/** Turns a point of a leader's wake into one in the frame that a link moves in. */
const forLink = (world: World, leader: Entity, link: Entity, at: Point): Point =>
  parentOf(world, leader) === 0 && parentOf(world, link) === 0
    ? at
    : toFrameOf(world, link, fromFrameOf(world, leader, at, at), at);

/** Before the motions run: notes teleports, and drops the wakes that nothing follows any more. */
export function prepareWakes(world: World): void {
  const wakes = world.storage(Wake);
  wakes.columns.before.fill(Infinity, 0, wakes.size);
  for (let row = wakes.size - 1; row >= 0; row--) {
    const leader = wakes.entityAt(row);
    if (linesOf(world).has(leader)) jump(wakes.columns.points[row], inOwnFrame(world, leader));
    else world.remove(leader, Wake);
  }
}

function advance(world: World, body: Body): boolean {
  const { columns } = world.storage(Trail);
  const { row } = body;
  if (!world.has(columns.leader[row], Wake)) {
    world.emit(TargetLost, { entity: body.entity, target: columns.leader[row] });
    return true;
  }
  if (isDisturbed(body)) columns.adrift[row] = 1;
  columns.turnTime[row] = body.dt;
  return false;
}

/** Adds the leader's final position to its wake, and moves its links along that. */
export function followLeader(world: World, leader: Entity): void {
  const [wakes, trails] = [world.storage(Wake), world.storage(Trail)];
  const points = wakes.columns.points[wakes.rowOf(leader)];
  if (!points) return;
  const { columns } = trails;
  const { along, spacing, catchUpSpeed, turnTime, adrift } = columns;
  const before = (wakes.columns.before[wakes.rowOf(leader)] = headDistance(points));
  extend(points, inOwnFrame(world, leader));
  const leaderTime = deltaOf(world, leader);
  const gained = headDistance(points) - before;
  let goal = headDistance(points);
  let rearmost = goal;
  for (const row of linesOf(world).get(leader)!) {
    const dt = turnTime[row];
    goal -= spacing[row];
    if (dt >= 0) {
      const link = trails.entityAt(row);
      if (adrift[row]) {
        velocity.x = columns.exactX[row];
        velocity.y = columns.exactY[row];
        beginJoining(
          columns,
          row,
          velocity,
          forLink(world, leader, link, pointAt(points, along[row], point)),
        );
        adrift[row] = 0;
      }
      // A link on a slower clock than its leader's falls behind.
      along[row] += dt < leaderTime ? (gained * dt) / leaderTime : gained;
      along[row] += Math.min(Math.max(goal - along[row], -catchUpSpeed[row] * dt), catchUpSpeed[row] * dt);
      columns.joined[row] += dt;
      addMiss(columns, row, forLink(world, leader, link, pointAt(points, along[row], point)));
      velocity.x = dt && (point.x - columns.exactX[row]) / dt;
      velocity.y = dt && (point.y - columns.exactY[row]) / dt;
      settle(world, link, columns, row, point, velocity);
    }
    rearmost = Math.min(rearmost, along[row], goal);
  }
  wakes.columns.length[wakes.rowOf(leader)] = headDistance(points) - goal;
  trim(points, rearmost);
}

/** Takes back the way that leaders were kept from going, by a collision or a wall, and their links with it. */
export function followSetbacks(world: World): void {
  const [wakes, trails] = [world.storage(Wake), world.storage(Trail)];
  const { columns } = trails;
  for (let wake = 0; wake < wakes.size; wake++) {
    const leader = wakes.entityAt(wake);
    const points = wakes.columns.points[wake];
    const [before, reached] = [wakes.columns.before[wake], headDistance(points)];
    const { x, y } = inOwnFrame(world, leader);
    const setback = hypot(x - points[points.length - 3], y - points[points.length - 2]);
    // One that is longer than this tick's way is a move of its own, which the next tick deals with.
    if (setback <= ROUNDING || !(setback <= reached - before + ROUNDING)) continue;
    retract(points, before);
    extend(points, { x, y });
    for (const row of linesOf(world).get(leader) ?? []) {
      if (!(columns.turnTime[row] > 0)) continue;
      const link = trails.entityAt(row);
      columns.along[row] += headDistance(points) - reached;
      addMiss(columns, row, forLink(world, leader, link, pointAt(points, columns.along[row], point)));
      correct(world, link, columns, row, point);
    }
  }
}

export const trailDriver: Driver = { component: Trail, priority: DriverPriority.trail, advance };

/** Puts a link at the back of its leader's line. One with no position yet starts on its place. */
function join(world: World, link: Entity): void {
  const [wakes, trails] = [world.storage(Wake), world.storage(Trail)];
  const given = trails.columns.leader[trails.rowOf(link)];
  const leader = world.get(given, Trail)?.leader ?? given;
  if (!world.isAlive(leader)) return;
  if (!world.has(leader, Wake)) {
    world.add(leader, Wake());
    const { x, y } = inOwnFrame(world, leader);
    wakes.columns.points[wakes.rowOf(leader)].push(x, y, 0);
  }
  const [row, wake] = [trails.rowOf(link), wakes.rowOf(leader)];
  const { columns } = trails;
  const points = wakes.columns.points[wake];
  columns.leader[row] = leader;
  columns.rank[row] = ++wakes.columns.joiners[wake];
  const goal = headDistance(points) - (wakes.columns.length[wake] += columns.spacing[row]);
  columns.along[row] = goal;
  if (!world.has(link, Position)) {
    world.add(link, Position(fromFrameOf(world, leader, pointAt(points, goal, { x: 0, y: 0 }))));
  } else if (goal < points[2]) {
    const tail = points[2];
    extendBack(points, toFrameOf(world, leader, worldPositionOf(world, link)));
    if (points[2] < tail) columns.along[row] = points[2];
  }
}

export const trailHooks: ComponentHooks = {
  component: Trail,
  check(_world, _link, { leader }) {
    if (leader === 0) throw new KinemaError('INVALID_VALUE', 'Trail.leader must be another entity.');
  },
  onAdd: join,
  onSet(world, link, before, { leader }) {
    if (leader !== undefined && leader !== before.leader) world.add(link, Trail(world.get(link, Trail)!));
  },
};
