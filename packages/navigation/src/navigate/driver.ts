import type { ComponentHooks, Entity, World } from '@kinema/ecs-core';
import {
  coastRows,
  type Driver,
  DriverPriority,
  DriverStatus,
  type Reframing,
  Velocity,
} from '@kinema/movement-core';
import { serveAskers } from './asking';
import {
  ASKING,
  BARRED,
  HAS_AIM,
  Navigate,
  Navigated,
  PUSHED,
  SAID_ARRIVED,
  SAID_LOST,
  SHARES,
} from './navigate';
import { LOOK, Walking } from './walking';

export const navigateDriver = (searches: number): Driver => ({
  component: Navigate,
  priority: DriverPriority.navigate,
  isContinuous: true,
  advance: (world, body) => world.cache(Walking).advance(body),
  advanceAll(world, dt) {
    serveAskers(world, searches);
    return coastRows(world, world.storage(Navigate), dt);
  },
  push(world, row) {
    const { flags, steady, look, owed } = world.storage(Navigate).columns;
    flags[row] |= PUSHED;
    look[row] = Math.min(look[row], owed[row] + 2 * LOOK);
    steady[row] = 0;
  },
});

/** A point that is given by one coordinate has 0 for the other. */
function completePoint(world: World, entity: Entity): void {
  const navigators = world.storage(Navigate);
  const row = navigators.rowOf(entity);
  const { x, y } = navigators.columns;
  if (Number.isFinite(x[row]) !== Number.isFinite(y[row])) (Number.isFinite(x[row]) ? y : x)[row] = 0;
}

export const navigateHooks: ComponentHooks = {
  component: Navigate,
  onAdd(world, entity) {
    completePoint(world, entity);
    world.remove(entity, Navigated);
  },
  // What it had found before it was suspended may no longer hold.
  onResume(world, entity) {
    const navigators = world.storage(Navigate);
    navigators.columns.state[navigators.rowOf(entity)] = ASKING;
  },
  // A walker that loses its errand stands, unless the game has just given it another velocity.
  onRemove(world, entity, cause) {
    const navigators = world.storage(Navigate);
    const row = navigators.rowOf(entity);
    const { status, exactDx, exactDy } = navigators.columns;
    const velocity =
      cause === 'removed' && status[row] === DriverStatus.running && world.get(entity, Velocity);
    if (!velocity) return;
    if (velocity.dx === Math.fround(exactDx[row])) world.set(entity, Velocity, { dx: 0 });
    if (velocity.dy === Math.fround(exactDy[row])) world.set(entity, Velocity, { dy: 0 });
  },
  onSet(world, entity, before) {
    completePoint(world, entity);
    const navigators = world.storage(Navigate);
    const row = navigators.rowOf(entity);
    const { state, flags, steady, company, stalls } = navigators.columns;
    const values: Record<string, unknown> = world.get(entity, Navigate)!;
    const differs = (...names: string[]): boolean => names.some((name) => values[name] !== before[name]);
    steady[row] = 0;
    if (differs('target', 'x', 'y', 'radius', 'stopDistance', 'nearest', 'mapEntity')) state[row] = ASKING;
    if (!differs('target', 'x', 'y')) return;
    flags[row] &= ~(SAID_ARRIVED | SAID_LOST | SHARES | BARRED);
    company[row] = stalls[row] = 0;
  },
};

export const navigateReframing: Reframing = {
  component: Navigate,
  convert(world, row, change) {
    const { x, y, state, flags, steady } = world.storage(Navigate).columns;
    if (Number.isFinite(x[row])) change.movePlace(x, y, row);
    flags[row] &= ~HAS_AIM;
    [state[row], steady[row]] = [ASKING, 0];
  },
};

/** A navigator's `Velocity` shows nothing of a way that it has come to the end of. */
export function reachOf(world: World, entity: Entity, seconds: number): number {
  const navigators = world.storage(Navigate);
  const row = navigators.rowOf(entity);
  return row >= 0 ? navigators.columns.speed[row] * seconds : 0;
}
