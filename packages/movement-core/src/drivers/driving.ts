import {
  defineCache,
  defineExtension,
  defineTag,
  slotOf,
  type Cache,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import type { Driver } from './driver';
import { plugin } from '../plugin-name';

/** What runs a world's drivers. */
export interface Driving {
  /** The entities that were given a driver after the motions of this tick began. */
  readonly late: readonly { entity: Entity }[];
  /** Kernels move every row, driven or not, so the drivers need to be told where the tick began. */
  recordStarts(): void;
  run(dt: number): void;
  /** Drives one entity outside the drive stage. Returns false if it has no driver. */
  runOne(entity: Entity, dt: number): boolean;
  drives(slot: number): boolean;
}

/** Each driver brings the code that runs it, so that the bundle of a game with no driver leaves that out. */
export const Drivers = defineExtension<{ driver: Driver; driving: Cache<Driving> }>('kinema/drivers');

/** On an entity that has lost a driver since its last turn, and has a motion that wants to hear of that. */
export const Undriven = defineTag('kinema/Undriven', { plugin });

const Found = defineCache('kinema/driving', () => ({
  plugins: undefined as unknown,
  driving: undefined as Driving | undefined,
}));

export function drivingOf(world: World): Driving | undefined {
  const found = world.cache(Found);
  if (found.plugins !== world.plugins) {
    const [first] = world.contributions(Drivers);
    found.plugins = world.plugins;
    found.driving = first && world.cache(first.driving);
  }
  return found.driving;
}

/** From `Stage.base` to `Stage.drive`: whether a driver is going to decide where an entity goes. */
export const isDriven = (world: World, entity: Entity): boolean =>
  drivingOf(world)?.drives(slotOf(entity)) ?? false;
