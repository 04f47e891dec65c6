import {
  defineComponent,
  definePlugin,
  f64,
  required,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from './clocks/clocks';
import { Parent } from './frames/hierarchy';
import { provideMotion } from './motions';
import { movementCore } from './plugin';
import { Stage, TIME_EPSILON } from './stage';

const plugin = 'kinema/lifetimes';

/** Destroys an entity when `duration`, which counts down in seconds of its own clock, runs out. */
export const Lifetime = defineComponent(
  'Lifetime',
  {
    /** Seconds of the entity's clock that are left. */
    duration: required(f64(0, { min: 0 })),
  },
  { plugin },
);

function age(world: World): void {
  const lives = world.storage(Lifetime);
  const clocks = clocksOf(world);
  const { duration } = lives.columns;
  const over: Entity[] = [];
  for (let row = 0; row < lives.size; row++) {
    if ((duration[row] -= clocks.deltaAt(lives, row)) <= TIME_EPSILON) over.push(lives.entityAt(row));
  }
  for (const entity of over) world.destroy(entity);
}

function ageOne(world: World, entity: Entity, dt: number): void {
  const lives = world.storage(Lifetime);
  const row = lives.rowOf(entity);
  if (row >= 0 && (lives.columns.duration[row] -= dt) <= TIME_EPSILON) world.destroy(entity);
}

/**
 * Before `Stage.settle`: the seconds of an entity's clock, from the start of this tick, until a `Lifetime` ends it,
 * whether its own or that of an ancestor which takes it along.
 */
export function timeToLive(world: World, entity: Entity): number {
  const clocks = clocksOf(world);
  let least = world.get(entity, Lifetime)?.duration ?? Infinity;
  for (
    let link = world.get(entity, Parent);
    link?.onParentDeath === 'destroy';
    link = world.get(link.entity, Parent)
  ) {
    const left = world.get(link.entity, Lifetime)?.duration ?? Infinity;
    if (left < Infinity)
      least = Math.min(least, (left * clocks.scaleOf(entity)) / (clocks.scaleOf(link.entity) || 1));
  }
  return least;
}

/** Makes `Lifetime` work. */
export const lifetimes = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Lifetime],
    systems: [{ name: plugin, stage: Stage.settle, run: age }],
    provides: [provideMotion({ stage: Stage.settle, advance: ageOne })],
  });
