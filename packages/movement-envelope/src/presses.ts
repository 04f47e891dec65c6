// One press is one jump, even if `Jump` is replaced, or goes and comes back, while the button is held.
import { defineCache, defineTag, type ComponentHooks, type Entity, type World } from '@kinema/ecs-core';
import { TIME_EPSILON } from '@kinema/movement-core';
import { MoveInput } from './input';
import { Jump } from './jump';
import { plugin } from './plugin-name';

/** On an entity that lost its `Jump` while the button was held, until that is let go. */
export const JumpHeld = defineTag('kinema/JumpHeld', { plugin });

const PROGRESS = [
  'speed',
  'given',
  'sinceGround',
  'sincePress',
  'held',
  'airborne',
  'rising',
  'canCut',
] as const;

/** The progress of each `Jump` that is being replaced. It is empty once the `add` has ended. */
const Replaced = defineCache('kinema/replaced-jumps', () => new Map<Entity, number[]>());

export const jumpHooks: ComponentHooks = {
  component: Jump,
  // The ground and the button of the time before it was suspended would be false now.
  restarts: true,
  onRemove(world, entity, cause) {
    const { columns } = world.storage(Jump);
    const row = world.storage(Jump).rowOf(entity);
    const waiting = Math.abs(columns.sincePress[row]) <= columns.bufferTime[row] + TIME_EPSILON;
    if (cause === 'destroyed') world.cache(Replaced).delete(entity);
    else if (cause === 'removed' && columns.held[row]) world.add(entity, JumpHeld);
    else if (cause === 'replaced' && (columns.held[row] || waiting))
      world.cache(Replaced).set(
        entity,
        PROGRESS.map((name) => columns[name][row]),
      );
  },
  onAdd(world, entity) {
    const { columns } = world.storage(Jump);
    const row = world.storage(Jump).rowOf(entity);
    world
      .cache(Replaced)
      .get(entity)
      ?.forEach((value, i) => (columns[PROGRESS[i]][row] = value));
    world.cache(Replaced).delete(entity);
    if (!world.has(entity, JumpHeld)) return;
    columns.held[row] = 1;
    world.remove(entity, JumpHeld);
  },
};

export function forgetReleased(world: World): void {
  for (const entity of world.view(JumpHeld))
    if (!world.get(entity, MoveInput)?.jump) world.remove(entity, JumpHeld);
}
