// Motions that add up: each says what it would do with an entity by itself, and the entity gets the mean by their weights.
import {
  defineCache,
  defineExtension,
  type ComponentType,
  type Contribution,
  type Entity,
  type System,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { Position, Velocity } from '../rows/position';
import { provideMotion } from '../tick/motions';
import { Phase } from '../tick/phase';
import { Steered } from './steered';
import { Steering } from './steering';

/** A way of steering that shares an entity with others, such as `Seek`. */
export interface Urge {
  readonly component: ComponentType;
  /** Is called before the rows are asked, with `isAlone` if only one entity is advanced. */
  prepare?(world: World, isAlone: boolean): void;
  /** Answers for a row of its component, by one of the methods of `steering`. It must make no structural change. */
  steer(world: World, row: number, steering: Steering): void;
}

const Urges = defineExtension<Urge>('kinema/urges');

const Steerings = defineCache('kinema/steering', (world) => ({
  steering: new Steering(world),
  plugins: undefined as unknown,
  urges: [] as Urge[],
}));

/** By name, so that the order of `use` changes no sum. */
function urgesOf(world: World): Urge[] {
  const cache = world.cache(Steerings);
  if (cache.plugins !== world.plugins)
    cache.urges = [...world.contributions(Urges)].sort((a, b) =>
      a.component.name < b.component.name ? -1 : 1,
    );
  cache.plugins = world.plugins;
  return cache.urges;
}

/** Stops an entity that has lost its last urge. This waits for the tick, so that one which changes urges keeps its momentum. */
function release(world: World, row: number): void {
  const steered = world.storage(Steered);
  const { bereft, givenX, givenY } = steered.columns;
  const entity = steered.entityAt(row);
  bereft[row] = 0;
  if (urgesOf(world).some(({ component }) => world.has(entity, component))) return;
  // What anything else has put in `Velocity` stays.
  const { dx, dy } = world.get(entity, Velocity) ?? {};
  if (dx === givenX[row]) world.set(entity, Velocity, { dx: 0 });
  if (dy === givenY[row]) world.set(entity, Velocity, { dy: 0 });
  world.remove(entity, Steered);
}

function steerAll(world: World): void {
  const { steering } = world.cache(Steerings);
  const clocks = clocksOf(world);
  for (const urge of urgesOf(world)) {
    const storage = world.storage(urge.component);
    if (storage.size > 0) urge.prepare?.(world, false);
    for (let row = 0; row < storage.size; row++) {
      steering.dt = clocks.deltaAt(storage, row);
      if (steering.dt > 0 && steering.select(storage.entityAt(row))) urge.steer(world, row, steering);
    }
  }
  const steered = world.storage(Steered);
  for (let row = steered.size - 1; row >= 0; row--) {
    steering.settle(row);
    if (steered.columns.bereft[row]) release(world, row);
  }
}

function steerOne(world: World, entity: Entity, dt: number): void {
  const { steering } = world.cache(Steerings);
  steering.dt = dt;
  for (const urge of urgesOf(world)) {
    const row = world.storage(urge.component).rowOf(entity);
    if (row < 0 || dt === 0 || !steering.select(entity)) continue;
    urge.prepare?.(world, true);
    urge.steer(world, row, steering);
  }
  const steered = world.storage(Steered);
  const row = steered.rowOf(entity);
  steering.settle(row);
  if (steered.columns.bereft[row]) release(world, row);
}

function equip(world: World, entity: Entity): void {
  for (const part of [Position(), Velocity(), Steered()])
    if (!world.has(entity, part.component)) world.add(entity, part);
}

/** What a plugin with some urges puts in its `systems` and its `provides`. The system of one such plugin runs the urges of all. */
export function urgeParts(
  name: string,
  urges: readonly Urge[],
): { system: System; provides: Contribution[] } {
  const isFirst = (world: World): boolean =>
    urges.some(({ component }) => component.name === urgesOf(world)[0].component.name);
  const onlyWith = [Steered];
  const provide = (urge: Urge): Contribution =>
    Urges.provide(urge, [
      {
        component: urge.component,
        onAdd: equip,
        onRemove(world, entity) {
          const steered = world.storage(Steered);
          if (steered.rowOf(entity) >= 0) steered.columns.bereft[steered.rowOf(entity)] = 1;
        },
        onResume: equip,
      },
    ]);
  return {
    system: { name, stage: Phase.urges, onlyWith, run: (world) => void (isFirst(world) && steerAll(world)) },
    provides: [
      ...urges.map(provide),
      provideMotion({
        stage: Phase.control,
        onlyWith,
        advance: (world, entity, dt) => void (isFirst(world) && steerOne(world, entity, dt)),
      }),
    ],
  };
}
