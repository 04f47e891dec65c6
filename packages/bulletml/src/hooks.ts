import {
  resume,
  suspend,
  type ComponentHooks,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import { Position, worldPositionOf, seedFrom } from '@kinema/movement-core';
import { BulletMLEmitter, MovingBody, Serials, StandingBody, Targeted, type Bodies } from './components';
import { BEAT_RATE, Playing, startTasks } from './player';
import { plugin } from './plugin-name';

const storagesOf = (world: World): Bodies[] =>
  [world.storage(MovingBody), world.storage(StandingBody)] as Storage[] as Bodies[];

/** Copies an emitter's fields to its body. Bullets that are already flying keep what they were given. */
function tune(world: World, entity: Entity, given: object): { bodies: Bodies; row: number } {
  const values = world.get(entity, BulletMLEmitter)!;
  const bodies = storagesOf(world)[values.moves ? 0 : 1];
  const row = bodies.rowOf(entity);
  const { columns } = bodies;
  for (const name of ['rank', 'rotation', 'scale', 'target'] as const) columns[name][row] = values[name];
  columns.pattern[row] = values.pattern;
  columns.prefab[row] = values.prefab;
  // Whole degrees must come back whole from radians, or an exact half turn could go the other way.
  if ('angle' in given)
    columns.direction[row] = Math.round(((values.angle * 180) / Math.PI + 90) * 1e9) / 1e9;
  if ('speed' in given) columns.speed[row] = values.speed / BEAT_RATE;
  return { bodies, row };
}

function watch(world: World, target: Entity): void {
  if (world.isAlive(target) && !world.has(target, Targeted)) world.add(target, Targeted);
}

const emitter: ComponentHooks = {
  component: BulletMLEmitter,
  onAdd(world, entity) {
    const values = world.get(entity, BulletMLEmitter)!;
    if (!world.has(entity, Position)) world.add(entity, Position());
    watch(world, values.target);
    // The body comes last, since nothing may fail between adding it and giving it its pattern.
    world.add(entity, values.moves ? MovingBody() : StandingBody());
    const { bodies, row } = tune(world, entity, values);
    bodies.columns.isEmitter[row] = 1;
    bodies.columns.seed[row] = seedFrom(world.random(plugin));
    bodies.columns.serial[row] = ++world.resource(Serials).last;
    startTasks(bodies.columns, row);
  },
  onSet(world, entity, before, given) {
    const values = world.get(entity, BulletMLEmitter)!;
    watch(world, values.target);
    if (!given.pattern && values.moves === before.moves) return void tune(world, entity, given);
    world.add(entity, BulletMLEmitter(values));
  },
  // The pattern's progress is in the body.
  onSuspend(world, entity) {
    const moves = world.get(entity, BulletMLEmitter)!.moves;
    suspend(world, entity, moves ? MovingBody : StandingBody);
  },
  onResume: (world, entity) =>
    void (resume(world, entity, MovingBody) || resume(world, entity, StandingBody)),
  onRemove(world, entity, cause) {
    if (cause === 'destroyed') return;
    const bodies = world.storage(MovingBody);
    if (bodies.columns.isEmitter[bodies.rowOf(entity)] === 1) world.remove(entity, MovingBody);
    world.remove(entity, StandingBody);
  },
};

const targeted: ComponentHooks = {
  component: Targeted,
  onRemove(world, entity) {
    const { x, y } = worldPositionOf(world, entity);
    for (const { size, columns } of storagesOf(world)) {
      for (let row = 0; row < size; row++)
        if (columns.target[row] === entity) [columns.targetX[row], columns.targetY[row]] = [x, y];
    }
    for (const { from } of world.cache(Playing).births)
      if (from.target === entity) [from.targetX, from.targetY] = [x, y];
  },
};

export const hooks = [emitter, targeted];
