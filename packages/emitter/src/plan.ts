// Works out which volleys and members fall inside a tick. Nothing is spawned here, so the rows stay put.
import type { Entity, Storage, World } from '@kinema/ecs-core';
import {
  clocksOf,
  Dice,
  hasJumped,
  MAX_COMMANDS_AT_ONCE,
  parentOf,
  seedFrom,
  TAU,
  TIME_EPSILON,
  timeToLive,
  worldVelocityOf,
} from '@kinema/movement-core';
import { EmitterFinished, Formation, Shootable, type timingFields } from './components';
import { lineageOf, orderVolley, parentFor } from './launch';
import { poseBesideJump, poseDuring, poseOf, type Pose } from './muzzle';
import { Queued } from './queue';
import { timingKernel } from './timing-kernel';

export type Timed = Storage<typeof timingFields>;

/** How one row fires. */
interface Firing {
  /** How many times in all, and how many entities each time. */
  readonly total: number;
  readonly size: number;
  /** Places the next order, and returns the seconds until the one after. */
  fire(pose: Pose, early: number): number;
}

/** A kind of emitter. */
interface Emitter {
  readonly component: typeof Shootable | typeof Formation;
  /** The trigger column, if it has one. */
  trigger(world: World): Uint32Array | undefined;
  firing(world: World, entity: Entity, row: number): Firing;
}

const gun: Emitter = {
  component: Shootable,
  trigger: (world) => world.storage(Shootable).columns.active,
  firing(world, entity, row) {
    const values = world.get(entity, Shootable)!;
    const { fired, inBurst, lastAim, seed } = world.storage(Shootable).columns;
    const dice = new Dice();
    dice.seed = seed[row];
    const turn = values.turn ?? (values.pattern === 'spiral' ? TAU / 24 : 0);
    return {
      total: values.volleys ?? Infinity,
      size: values.count,
      fire(pose, early) {
        const order = orderVolley(
          world,
          entity,
          values,
          values.target,
          pose,
          early,
          seedFrom(dice),
          turn * fired[row],
          lastAim[row] < Infinity ? lastAim[row] : undefined,
        );
        seed[row] = dice.seed;
        lastAim[row] = order.aim ?? lastAim[row];
        world.cache(Queued).orders.push(order);
        inBurst[row] = inBurst[row] + 1 < values.burst ? inBurst[row] + 1 : 0;
        return values.interval + (inBurst[row] === 0 ? values.burstPause : 0);
      },
    };
  },
};

const formation: Emitter = {
  component: Formation,
  trigger: () => undefined,
  firing(world, emitter, row) {
    const { prefab, count, interval, spacingX, spacingY, frame, target } = world.get(emitter, Formation)!;
    const { fired } = world.storage(Formation).columns;
    const [lineage, parent] = [lineageOf(world, emitter), parentFor(world, emitter, frame)];
    return {
      total: count,
      size: 1,
      fire(origin, early) {
        const muzzle = { x: origin.x + spacingX * fired[row], y: origin.y + spacingY * fired[row] };
        world.cache(Queued).orders.push({
          emitter,
          lineage,
          prefab,
          volley: undefined,
          target,
          parent,
          origin,
          muzzle,
          angle: undefined,
          turn: 0,
          early,
          seed: 0,
          aim: undefined,
        });
        return interval;
      },
    };
  },
};

export const emitterKinds = [gun, formation];

export const timedStorage = (world: World, { component }: Emitter): Timed =>
  world.storage<typeof timingFields>(component);

/** Fires what is due in `dt`. A volley at the very end of a tick belongs to the next. */
function fireDue(world: World, kind: Emitter, row: number, dt: number): 'going' | 'done' | 'runaway' {
  const storage = timedStorage(world, kind);
  const { columns } = storage;
  const { delay, fired } = columns;
  const entity = storage.entityAt(row);
  const firing = kind.firing(world, entity, row);
  const [end, scale] = [poseOf(world, entity), clocksOf(world).scaleOf(entity)];
  const jumped = hasJumped(world, entity);
  const velocity = jumped && parentOf(world, entity) ? worldVelocityOf(world, entity) : undefined;
  const carried = velocity && { x: velocity.x / scale, y: velocity.y / scale };
  const until = Math.min(dt, timeToLive(world, entity)) - TIME_EPSILON;
  for (let made = firing.size; delay[row] < until && fired[row] < firing.total; made += firing.size) {
    if (made > MAX_COMMANDS_AT_ONCE) return 'runaway';
    const share = delay[row] / dt;
    const pose = jumped
      ? poseBesideJump(columns, row, end, share, dt, carried)
      : poseDuring(columns, row, end, share, dt);
    delay[row] += firing.fire(pose, (dt - delay[row]) / scale);
    fired[row]++;
  }
  return fired[row] < firing.total ? 'going' : 'done';
}

export function planAll(world: World, dt: number): void {
  world.cache(Queued).planRequests();
  for (let k = 0; k < emitterKinds.length; k++) {
    const storage = timedStorage(world, emitterKinds[k]);
    if (storage.size === 0) continue;
    const scaled = clocksOf(world).fillRates(storage, storage.columns.rate);
    plan(world, world.kernel(timingKernel), emitterKinds[k], 0, storage.size, dt, scaled);
  }
}

export function planOne(world: World, entity: Entity, dt: number): void {
  world.cache(Queued).planRequests();
  for (let k = 0; k < emitterKinds.length; k++) {
    const row = timedStorage(world, emitterKinds[k]).rowOf(entity);
    if (row >= 0) plan(world, timingKernel.twin, emitterKinds[k], row, row + 1, dt, false);
  }
}

function plan(
  world: World,
  { coolDown }: typeof timingKernel.twin,
  kind: Emitter,
  from: number,
  to: number,
  dt: number,
  scaled: boolean,
): void {
  const storage = timedStorage(world, kind);
  const { delay, destroyWhenDone, rate, placed, todo } = storage.columns;
  const trigger = kind.trigger(world);
  const due = coolDown(from, to, dt, scaled, trigger !== undefined, trigger ?? placed, storage.columns);
  if (due === 0) return;
  const ended: [Entity, string, number][] = [];
  for (let k = 0; k < due; k++) {
    const row = todo[k];
    const seconds = scaled ? dt * rate[row] : dt;
    const outcome = fireDue(world, kind, row, seconds);
    if (outcome !== 'going') ended.push([storage.entityAt(row), outcome, destroyWhenDone[row]]);
    delay[row] = Math.max(delay[row] - seconds, 0);
  }
  finish(world, kind, ended);
}

function finish(world: World, kind: Emitter, ended: readonly [Entity, string, number][]): void {
  const queue = world.cache(Queued);
  for (const [entity, outcome, destroy] of ended) {
    if (outcome === 'runaway') {
      queue.orders = queue.draining ? queue.orders : queue.orders.filter(({ emitter }) => emitter !== entity);
      queue.stop(
        entity,
        'LIMIT_EXCEEDED',
        `it would pass the limit of ${MAX_COMMANDS_AT_ONCE} shots in one step. Give it a longer interval.`,
      );
    } else if (world.has(entity, kind.component)) {
      world.remove(entity, kind.component);
      world.emit(EmitterFinished, { entity });
      if (destroy) queue.spent.push(entity);
    }
  }
}
