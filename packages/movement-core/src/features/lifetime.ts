import {
  defineComponent,
  defineKernel,
  definePlugin,
  f64,
  i32,
  required,
  scratch,
  type Columns,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { Parent } from '../hierarchy/parent';
import { columns, wasm } from '../generated/lifetime';
import { provideMotion } from '../tick/motions';
import { movementCore } from '../step/plugin';
import { Phase } from '../tick/phase';
import { TIME_EPSILON } from '../tick/time';

const plugin = 'kinema/lifetimes';

/** Destroys an entity when `duration`, which counts down in seconds of its own clock, runs out. */
export const Lifetime = defineComponent(
  'Lifetime',
  {
    /** Seconds of the entity's clock that are left. */
    duration: required(f64(0, { min: 0 })),
    rate: scratch(f64(1)),
    todo: scratch(i32()),
  },
  { plugin },
);

/** Counts every life down, lists in `todo` those that are over, and returns how many they are. */
function age(
  count: number,
  dt: number,
  scaled: boolean,
  { rate, duration, todo }: Columns<typeof Lifetime.fields>,
): number {
  let over = 0;
  for (let i = 0; i < count; i++)
    if ((duration[i] -= scaled ? dt * rate[i] : dt) <= TIME_EPSILON) todo[over++] = i;
  return over;
}

const lifetimeKernel = defineKernel({ wasm, columns, twin: { age } });

function ageAll(world: World, dt: number): void {
  const lives = world.storage(Lifetime);
  const scaled = clocksOf(world).fillRates(lives, lives.columns.rate);
  const count = world.kernel(lifetimeKernel).age(lives.size, dt, scaled, lives.columns);
  if (count === 0) return;
  const over: Entity[] = [];
  for (let i = 0; i < count; i++) over.push(lives.entityAt(lives.columns.todo[i]));
  world.destroyMany(over);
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
  const lives = world.storage(Lifetime);
  const links = world.storage(Parent);
  const { duration } = lives.columns;
  let least = lives.rowOf(entity) < 0 ? Infinity : duration[lives.rowOf(entity)];
  // The first choice of `onParentDeath` is to be destroyed.
  for (let link = links.rowOf(entity); link >= 0 && links.columns.onParentDeath[link] === 0;) {
    const parent = links.columns.entity[link];
    const row = lives.rowOf(parent);
    if (row >= 0)
      least = Math.min(least, (duration[row] * clocks.scaleOf(entity)) / (clocks.scaleOf(parent) || 1));
    link = links.rowOf(parent);
  }
  return least;
}

/** Makes `Lifetime` work. */
export const lifetimes = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Lifetime],
    systems: [{ name: plugin, stage: Phase.settle, onlyWith: [Lifetime], run: ageAll }],
    provides: [provideMotion({ stage: Phase.settle, onlyWith: [Lifetime], advance: ageOne })],
  });
