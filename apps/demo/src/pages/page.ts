import type { World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { Look } from '../scenes/scene';

/** Builds a page's elements and runs it until `signal` aborts. `rest` is what follows its name in the address. */
export type Page = (signal: AbortSignal, rest: string) => Promise<HTMLElement[]>;

/** Puts the running world on `window.kinema`, for the browser's console and for tests. */
export function expose(world: World): void {
  const shown = (): object[] =>
    [...world.view(Look, Position)].map((entity) => ({
      entity,
      ...world.get(entity, Look),
      ...world.get(entity, Position),
    }));
  Object.assign(window, { kinema: { world, shown } });
}
