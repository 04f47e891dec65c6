import {
  definePlugin,
  type Component,
  type ComponentHooks,
  type ComponentType,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import {
  knockbacks,
  Phase,
  provideFollower,
  provideMotion,
  provideShifts,
  Velocity,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { Contacts } from './contacts';
import { Controlling } from './controlling';
import { Envelope } from './envelope';
import { guards } from './guards';
import { InputLocked, MoveInput } from './input';
import { plugin } from './plugin-name';
import { Jump } from './jump';
import { riderShifts, Riding } from './riding';
import { forgetReleased, JumpHeld, jumpHooks } from './presses';

/** Adds the components that another works with, where they are absent. */
const bringing = (component: ComponentType, ...others: ComponentType[]): ComponentHooks => ({
  component,
  onAdd(world, entity) {
    for (const other of others) if (!world.has(entity, other)) world.add(entity, (other as Component)());
  },
});

const advance = (world: World, entity: Entity, dt: number): void =>
  world.cache(Controlling).advanceOne(entity, dt);
const recordPlatforms = (world: World): void => world.cache(Riding).board(true);
const recordResolved = (world: World): void => world.cache(Riding).board(false);
const carryRest = (world: World): void => world.cache(Riding).carry(false);

function carryAndClear(world: World): void {
  if (world.storage(Contacts).size > 0) world.cache(Riding).carryAndClear();
}

/** Makes `Envelope` and `Jump` work. It brings linear movement and `Knockback`. */
export const envelopeMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement(), knockbacks()],
    components: [MoveInput, InputLocked, Envelope, Jump, JumpHeld, Contacts],
    hooks: [
      bringing(Envelope, Velocity, MoveInput),
      bringing(Jump, Velocity, MoveInput, Contacts),
      jumpHooks,
    ],
    // A machine sees this tick's jump, and the envelope that it then chooses acts in this tick too.
    systems: [
      {
        name: 'kinema/jump',
        stage: Phase.control,
        before: ['kinema/states', 'kinema/envelope'],
        onlyWith: [Jump, JumpHeld],
        run(world, dt) {
          if (world.storage(JumpHeld).size > 0) forgetReleased(world);
          if (world.storage(Jump).size > 0) world.cache(Controlling).jumpAll(dt);
        },
      },
      {
        name: 'kinema/envelope',
        stage: Phase.control,
        after: 'kinema/states',
        onlyWith: [Envelope],
        run: (world, dt) => world.cache(Controlling).shapeAll(dt),
      },
      { name: 'kinema/platforms', stage: Phase.record, onlyWith: [Contacts], run: recordPlatforms },
      { name: 'kinema/platforms-placed', stage: Phase.riders, onlyWith: [Contacts], run: carryRest },
      // What the game's collision code did to a platform is the game's to pass on. What a wall then does is not.
      {
        name: 'kinema/platforms-resolved',
        stage: Phase.recordPlatforms,
        onlyWith: [Contacts],
        run: recordResolved,
      },
      { name: 'kinema/platforms-walled', stage: Phase.ridersHeld, onlyWith: [Contacts], run: carryRest },
    ],
    provides: [
      provideMotion({ stage: Phase.control, onlyWith: [Jump, Envelope], advance }),
      provideFollower(carryAndClear),
      provideShifts(riderShifts),
      ...guards(),
    ],
    onRestore: (world) => void (world.cache(Riding).carriedIn = -1),
  });
