import type { ComponentType, World } from '@kinema/ecs-core';
import { Frozen, TimeScale } from '../clocks/clocks';
import { Parent } from '../hierarchy/parent';
import { Motions, type Motion } from '../tick/motions';
import { Phase } from '../tick/phase';
import { Drivers } from './driving';

/**
 * The components that a driver cannot leave alone for a step: those that give an entity a clock of its own, every
 * driver's, and those of plugins with a motion whose result a driver must overwrite.
 */
export function rivalsOf(world: World): ComponentType[] {
  const movers = world.plugins.filter(({ provides = [] }) =>
    provides.some(
      ({ extension, value }) =>
        extension === Motions.name && (value as Motion).stage < Phase.drive && !(value as Motion).isPassive,
    ),
  );
  return [
    Frozen,
    TimeScale,
    Parent,
    ...world.contributions(Drivers).map(({ driver }) => driver.component),
    ...movers.flatMap(({ components = [] }) => components),
  ];
}
