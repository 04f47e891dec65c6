import {
  bool,
  defineComponent,
  entity,
  f32,
  f64,
  hidden,
  optional,
  type ComponentHooks,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import {
  atan2,
  cos,
  DriverPriority,
  hypot,
  Position,
  sin,
  toFrameOf,
  worldPositionOf,
  wrapAngle,
  type Body,
  type Driver,
  type Point,
  scratchPoint,
} from '@kinema/movement-core';
import { plugin, TargetLost } from './events';
import { addMiss, beginJoining, correct, isDisturbed, joiningFields, ROUNDING, settle } from './joining';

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
    turnRate: f64(Math.PI, { angle: true }),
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
  },
  { plugin },
);

// Working space, filled before each use.
const middle: Point = scratchPoint();
const point: Point = scratchPoint();
const velocity: Point = scratchPoint();

function findMiddle(world: World, row: number): boolean {
  const orbits = world.storage(Orbit);
  const { center, centerX, centerY } = orbits.columns;
  middle.x = middle.y = 0;
  if (center[row] !== 0) {
    if (!world.has(center[row], Position)) return false;
    toFrameOf(world, orbits.entityAt(row), worldPositionOf(world, center[row], middle), middle);
  }
  middle.x += centerX[row];
  middle.y += centerY[row];
  return true;
}

/** Leaves in `point` and `velocity` the place on the circle about `middle`. */
function onCircle(world: World, row: number): void {
  const { radius, angle, turnRate } = world.storage(Orbit).columns;
  const x = radius[row] * cos(angle[row]);
  const y = radius[row] * sin(angle[row]);
  point.x = middle.x + x;
  point.y = middle.y + y;
  velocity.x = -y * turnRate[row];
  velocity.y = x * turnRate[row];
}

export function recordMiddle(world: World, row: number): void {
  const { middleX, middleY } = world.storage(Orbit).columns;
  if (!findMiddle(world, row)) return;
  middleX[row] = middle.x;
  middleY[row] = middle.y;
}

function advance(world: World, body: Body): boolean {
  const { columns } = world.storage(Orbit);
  const { center, radius, angle, adrift } = columns;
  const { row } = body;
  if (center[row] !== 0 && !world.has(center[row], Position)) {
    world.emit(TargetLost, { entity: body.entity, target: center[row] });
    return true;
  }
  middle.x = columns.middleX[row];
  middle.y = columns.middleY[row];
  if (isDisturbed(body) || adrift[row]) {
    const placed = body.turn === 'start' && angle[row] !== Infinity;
    const retuned = adrift[row] && !isDisturbed(body) && angle[row] !== Infinity;
    if (radius[row] === Infinity) radius[row] = hypot(body.x - middle.x, body.y - middle.y);
    if (!placed && !retuned) angle[row] = atan2(body.y - middle.y, body.x - middle.x);
    onCircle(world, row);
    beginJoining(columns, row, placed ? point : body, point);
    adrift[row] = 0;
  }
  angle[row] = wrapAngle(angle[row] + columns.turnRate[row] * body.dt);
  columns.joined[row] += columns.turnTime[row] = body.dt;
  onCircle(world, row);
  addMiss(columns, row, point, velocity);
  body.x = point.x;
  body.y = point.y;
  body.dx = velocity.x;
  body.dy = velocity.y;
  return false;
}

/** Moves the circle to where its middle has ended up. */
export function followCenter(world: World, subject: Entity, row: number): void {
  const { columns } = world.storage(Orbit);
  const dt = columns.turnTime[row];
  if (!findMiddle(world, row)) return;
  const movedX = middle.x - columns.middleX[row];
  const movedY = middle.y - columns.middleY[row];
  if (dt < 0) {
    if (hypot(movedX, movedY) > ROUNDING) columns.adrift[row] = 1;
    return;
  }
  onCircle(world, row);
  addMiss(columns, row, point, velocity);
  velocity.x += dt && movedX / dt;
  velocity.y += dt && movedY / dt;
  settle(world, subject, columns, row, point, velocity);
  columns.middleX[row] = middle.x;
  columns.middleY[row] = middle.y;
}

/** Moves orbiters along with a centre that a collision or a bound has moved since they were placed. */
export function followCorrections(world: World): void {
  const orbits = world.storage(Orbit);
  const { turnTime, middleX, middleY, exactX, exactY } = orbits.columns;
  for (let row = 0; row < orbits.size; row++) {
    if (turnTime[row] < 0 || !findMiddle(world, row)) continue;
    if (hypot(middle.x - middleX[row], middle.y - middleY[row]) <= ROUNDING) continue;
    point.x = exactX[row] + (middle.x - middleX[row]);
    point.y = exactY[row] + (middle.y - middleY[row]);
    middleX[row] = middle.x;
    middleY[row] = middle.y;
    correct(world, orbits.entityAt(row), orbits.columns, row, point);
  }
}

export const orbitDriver: Driver = { component: Orbit, priority: DriverPriority.orbit, advance };

export const orbitHooks: ComponentHooks = {
  component: Orbit,
  onAdd: (world, subject) => recordMiddle(world, world.storage(Orbit).rowOf(subject)),
  onSet(world, subject, before, given) {
    if (Object.keys(given).every((name) => name === 'turnRate')) return;
    const orbits = world.storage(Orbit);
    const { adrift, tunedAt, center, radius, angle } = orbits.columns;
    const row = orbits.rowOf(subject);
    // Changes in one tick after another are a tween. Easing into each afresh would all but stop it.
    const sameKind = center[row] === before.center && radius[row] + angle[row] < Infinity;
    if (!sameKind || tunedAt[row] < world.tick - 1) adrift[row] = 1;
    tunedAt[row] = world.tick;
  },
};
