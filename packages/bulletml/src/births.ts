import {
  columnsOf,
  KinemaError,
  type ComponentColumns,
  type ComponentValue,
  type Entity,
  type Prefab,
  type World,
} from '@kinema/ecs-core';
import {
  advanceEntity,
  Frozen,
  MotionStopped,
  noteDriven,
  Position,
  TIME_EPSILON,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { BulletMLBullet, BulletMLLabel, MovingBody, Serials } from './components';
import { BEAT_RATE, Playing, velocityOf, type Birth } from './player';
import { addTask } from './task';

/** Fewer bullets of a kind than this are quicker spawned one by one. */
const FEWEST_IN_A_BATCH = 4;

const prefabOf = ({ bullet, from }: Birth): Prefab | undefined =>
  (bullet.label !== undefined && from.pattern.prefabs.get(bullet.label)) || from.prefab;

/** A newborn rests until the next beat. One with no actions needs a body only if that is after this tick. */
const isPlain = ({ bullet, early }: Birth): boolean =>
  bullet.roots.commands.length === 0 && early - 1 / BEAT_RATE > -TIME_EPSILON;

const areAlike = (a: Birth, b: Birth): boolean =>
  a.bullet.label === b.bullet.label && prefabOf(a) === prefabOf(b) && isPlain(a) === isPlain(b);

// Working space, filled before each use.
const velocity = { dx: 0.5, dy: 0.5 };

function findVelocity(birth: Birth): void {
  velocity.dx = velocity.dy = 0;
  if (isPlain(birth))
    velocityOf(velocity, birth.direction, birth.speed, 0, 0, birth.from.rotation, birth.from.scale);
}

/** What a bullet has beside its place and its velocity. */
function otherValues(birth: Birth): ComponentValue[] {
  const { label } = birth.bullet;
  const values: ComponentValue[] = [BulletMLBullet];
  if (label !== undefined) values.push(BulletMLLabel({ label }));
  if (!isPlain(birth)) values.push(MovingBody());
  return values;
}

/** Gives a new bullet its body, and the part of the tick since it was fired. */
function raise(world: World, entity: Entity, birth: Birth): void {
  const { bullet, early, from } = birth;
  let plain = isPlain(birth);
  if (plain && (world.has(entity, Frozen) || world.has(entity, TimeScale))) {
    // Its rest runs on its own clock.
    plain = false;
    world.add(entity, Velocity(), MovingBody());
  }
  const bodies = world.storage(MovingBody);
  const row = bodies.rowOf(entity);
  if (row >= 0) {
    const { columns } = bodies;
    columns.pattern[row] = from.pattern;
    columns.prefab[row] = from.prefab;
    columns.target[row] = from.target;
    columns.targetX[row] = from.targetX;
    columns.targetY[row] = from.targetY;
    columns.rank[row] = from.rank;
    columns.rotation[row] = from.rotation;
    columns.scale[row] = from.scale;
    columns.seed[row] = from.seed;
    columns.direction[row] = birth.direction;
    columns.speed[row] = birth.speed;
    noteDriven(columns, row, birth);
    columns.until[row] = 1 / BEAT_RATE;
    columns.serial[row] = ++world.resource(Serials).last;
    if (bullet.roots.commands.length > 0) addTask(columns.tasks[row], bullet.roots, birth.params, 0);
  }
  const seconds = plain ? early - 1 / BEAT_RATE : early;
  if (seconds > TIME_EPSILON && world.isAlive(entity)) advanceEntity(world, entity, seconds);
}

function spawnOne(world: World, birth: Birth): void {
  const prefab = prefabOf(birth);
  findVelocity(birth);
  const values = [Position({ x: birth.x, y: birth.y }), Velocity(velocity), ...otherValues(birth)];
  raise(world, prefab ? world.spawn(prefab, ...values) : world.spawn(...values), birth);
}

/** Spawns some bullets of one prefab that are alike. `progress` tells a caller that catches an error how far it came. */
function spawnAlike(
  world: World,
  batch: readonly Birth[],
  progress: { done: number; raising: boolean },
): void {
  const [x, y, dx, dy]: number[][] = [[], [], [], []];
  for (const birth of batch) {
    findVelocity(birth);
    x.push(birth.x);
    y.push(birth.y);
    dx.push(velocity.dx);
    dy.push(velocity.dy);
  }
  const values: (ComponentValue | ComponentColumns)[] = [
    columnsOf(Position, { x, y }),
    columnsOf(Velocity, { dx, dy }),
  ];
  world.spawnMany(prefabOf(batch[0])!, batch.length, ...values, ...otherValues(batch[0]), (entity, index) => {
    progress.raising = true;
    raise(world, entity, batch[index]);
    progress.raising = false;
    progress.done++;
  });
}

/** Spawns the bullets that were fired, and those that they fire as they catch up. */
export function deliverBirths(world: World): void {
  const player = world.cache(Playing);
  if (player.delivering) return;
  if (player.births.length > 0) deliver(world, player);
  player.chainReported = false;
}

function deliver(world: World, player: { births: Birth[]; delivering: boolean }): void {
  const { births } = player;
  let reported = false;
  /** After an error in a batch, its bullets are tried one by one, so that a bad one loses only itself. */
  let singlyUntil = 0;
  player.delivering = true;
  try {
    for (let first = 0; first < births.length;) {
      let end = first + 1;
      const may = first >= singlyUntil && prefabOf(births[first]) !== undefined;
      while (may && end < births.length && areAlike(births[first], births[end])) end++;
      if (end - first < FEWEST_IN_A_BATCH) end = first + 1;
      const progress = { done: 0, raising: false };
      const batched = end > first + 1;
      try {
        if (batched) spawnAlike(world, births.slice(first, end), progress);
        else spawnOne(world, births[first]);
        first = end;
      } catch (error) {
        singlyUntil = Math.max(singlyUntil, end);
        first += progress.done;
        if (batched && !progress.raising) continue;
        const firer = births[first++].firer;
        if (!(error instanceof KinemaError)) {
          world.deferError(error);
          continue;
        }
        const code = error.code === 'LIMIT_EXCEEDED' ? error.code : 'INVALID_VALUE';
        const message = `A bullet could not be spawned. ${error.message}`;
        if (!reported) world.emit(MotionStopped, { entity: firer, code, message });
        reported = true;
      }
    }
  } finally {
    player.delivering = false;
    births.length = 0;
  }
}
