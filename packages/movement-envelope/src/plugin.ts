import {
  definePlugin,
  type Component,
  type ComponentHooks,
  type ComponentType,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { knockbacks, provideFollower, provideMotion, Stage, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { carryAndClear, Contacts, recordPlatforms, carryRest } from './contacts';
import { Envelope } from './envelope';
import { Envelopes } from './enveloping';
import { guards } from './guards';
import { InputLocked, MoveInput, plugin } from './input';
import { Jump, jumpRows } from './jump';

/** Adds the components that another works with, where they are absent. */
const bringing = (component: ComponentType, ...others: ComponentType[]): ComponentHooks => ({
  component,
  onAdd(world, entity) {
    for (const other of others) if (!world.has(entity, other)) world.add(entity, (other as Component)());
  },
});

function advance(world: World, entity: Entity, dt: number): void {
  const [jump, envelope] = [world.storage(Jump).rowOf(entity), world.storage(Envelope).rowOf(entity)];
  if (jump >= 0) jumpRows(world, jump, jump + 1, dt);
  if (envelope >= 0) world.cache(Envelopes).run(envelope, envelope + 1, dt);
}

/** Makes `Envelope` and `Jump` work. It brings linear movement and `Knockback`. */
export const envelopeMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement(), knockbacks()],
    components: [MoveInput, InputLocked, Envelope, Jump, Contacts],
    hooks: [bringing(Envelope, Velocity, MoveInput), bringing(Jump, Velocity, MoveInput, Contacts)],
    // A machine sees this tick's jump, and the envelope that it then chooses acts in this tick too.
    systems: [
      {
        name: 'kinema/jump',
        stage: Stage.control,
        before: ['kinema/states', 'kinema/envelope'],
        run: (world) => jumpRows(world, 0, world.storage(Jump).size),
      },
      {
        name: 'kinema/envelope',
        stage: Stage.control,
        after: 'kinema/states',
        run: (world) => world.cache(Envelopes).run(0, world.storage(Envelope).size),
      },
      { name: 'kinema/platforms', stage: Stage.base - 1, run: recordPlatforms },
      { name: 'kinema/platforms-placed', stage: Stage.offset + 0.25, run: carryRest },
      // What the game's collision code did to a platform is the game's to pass on. What a wall then does is not.
      { name: 'kinema/platforms-resolved', stage: Stage.settle - 1.1, run: recordPlatforms },
      { name: 'kinema/platforms-walled', stage: Stage.settle - 0.9, run: carryRest },
    ],
    provides: [provideMotion({ stage: Stage.control, advance }), provideFollower(carryAndClear), ...guards()],
  });
