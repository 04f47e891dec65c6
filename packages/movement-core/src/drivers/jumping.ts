import type { ComponentType, World } from '@kinema/ecs-core';
import { Drivers } from './driving';

/** The components of the drivers that may move an entity in no time. */
export const jumpingDrivers = (world: World): ComponentType[] =>
  world.contributions(Drivers).flatMap(({ driver }) => (driver.isContinuous ? [] : [driver.component]));
