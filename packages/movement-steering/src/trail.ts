import {
  bool,
  defineComponent,
  entity,
  f64,
  hidden,
  i32,
  KinemaError,
  required,
  scratch,
  type ComponentHooks,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import {
  fromFrameOf,
  parentOf,
  Position,
  toFrameOf,
  worldPositionOf,
  type Body,
  type Point,
} from '@kinema/movement-core';
import { TargetLost } from './events';
import { plugin } from './plugin-name';
import { isDisturbed, joiningFields } from './joining';
import { extendBack, headDistance, pointAt, Footprints } from './footprints';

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
    /** Its place in the line, and its distance along the footprints. */
    rank: hidden(f64()),
    along: hidden(f64()),
    adrift: hidden(bool()),
    /** Where in the footprints it may be. */
    hint: scratch(i32()),
    /** The distance along the footprints at which it belongs in this tick. */
    goal: scratch(f64()),
  },
  { plugin },
);

export const inOwnFrame = (world: World, leader: Entity, out?: Point): Point =>
  toFrameOf(world, leader, worldPositionOf(world, leader, out), out);

/** Turns a point of a leader's footprints into one in the frame that a link moves in. */
export const forLink = (world: World, leader: Entity, link: Entity, at: Point): Point =>
  parentOf(world, leader) === 0 && parentOf(world, link) === 0
    ? at
    : toFrameOf(world, link, fromFrameOf(world, leader, at, at), at);

/** A link's turn as a driver only holds it. It is moved once its leader has its final position. */
export function holdLink(world: World, body: Body): boolean {
  const { columns } = world.storage(Trail);
  const { row } = body;
  if (!world.has(columns.leader[row], Footprints)) {
    world.emit(TargetLost, { entity: body.entity, target: columns.leader[row] });
    return true;
  }
  if (isDisturbed(body)) columns.adrift[row] = 1;
  columns.turnTime[row] = body.dt;
  return false;
}

/** Puts a link at the back of its leader's line. One with no position yet starts on its place. */
function join(world: World, link: Entity): void {
  const [footprints, trails] = [world.storage(Footprints), world.storage(Trail)];
  const given = trails.columns.leader[trails.rowOf(link)];
  const leader = world.get(given, Trail)?.leader ?? given;
  if (!world.isAlive(leader)) return;
  if (!world.has(leader, Footprints)) {
    world.add(leader, Footprints());
    const { x, y } = inOwnFrame(world, leader);
    footprints.columns.points[footprints.rowOf(leader)].push(x, y, 0);
  }
  const [row, leaderRow] = [trails.rowOf(link), footprints.rowOf(leader)];
  const { columns } = trails;
  const points = footprints.columns.points[leaderRow];
  columns.leader[row] = leader;
  columns.rank[row] = ++footprints.columns.joiners[leaderRow];
  const goal = headDistance(points) - (footprints.columns.length[leaderRow] += columns.spacing[row]);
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
  // The line has closed up meanwhile, so a link that comes back joins at the rear.
  restarts: true,
  check(_world, _link, { leader }) {
    if (leader === 0) throw new KinemaError('INVALID_VALUE', 'Trail.leader must be another entity.');
  },
  onAdd: join,
  onSet(world, link, before, { leader }) {
    if (leader !== undefined && leader !== before.leader) world.add(link, Trail(world.get(link, Trail)!));
  },
};
