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
  contacts,
  Contacts,
  knockbacks,
  Phase,
  provideMotion,
  provideShifts,
  provideToData,
  Velocity,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { Controlling } from './controlling';
import { Envelope } from './envelope';
import { guards } from './guards';
import { InputLocked, MoveInput } from './input';
import { jumpShifts } from './moves/jumps';
import { plugin } from './plugin-name';
import { Jump } from './jump';
import { Dash } from './moves/components';
import { afterEnvelope, beforeJump, moves, OuterMoves } from './moves/moving';
import { forgetReleased, JumpHeld, jumpHooks } from './presses';

/** Adds the components that another works with, where they are absent. */
const bringing = (component: ComponentType, ...others: ComponentType[]): ComponentHooks => ({
  component,
  onAdd(world, entity) {
    for (const other of others) if (!world.has(entity, other)) world.add(entity, (other as Component)());
  },
});

function advance(world: World, entity: Entity, dt: number): void {
  const outer = world.contributions(OuterMoves);
  for (const { first } of outer) first(world, entity, dt);
  beforeJump(world, entity, dt);
  world.cache(Controlling).advanceOne(entity, dt);
  afterEnvelope(world, entity, dt);
  for (const { last } of outer) last(world, entity, dt);
}

/** Makes `Envelope`, `Jump` and the further moves work. It brings linear movement and `Knockback`. */
export const envelopeMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement(), knockbacks(), contacts()],
    components: [MoveInput, InputLocked, Envelope, Jump, JumpHeld, Contacts, ...moves],
    hooks: [
      bringing(Envelope, Velocity, MoveInput),
      bringing(Jump, Velocity, MoveInput, Contacts),
      bringing(Dash, Velocity, MoveInput),
      jumpHooks,
    ],
    // A machine sees this tick's jump, and the envelope that it then chooses acts in this tick too.
    systems: [
      {
        name: 'kinema/jump-moves',
        stage: Phase.control,
        before: 'kinema/jump',
        onlyWith: moves,
        run: (world) => beforeJump(world),
      },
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
      {
        name: 'kinema/envelope-moves',
        stage: Phase.control,
        after: ['kinema/envelope', 'kinema/jump'],
        onlyWith: moves,
        run: (world) => afterEnvelope(world),
      },
    ],
    provides: [
      provideMotion({ stage: Phase.control, onlyWith: [Jump, Envelope, Dash], advance }),
      ...moves.map(provideToData),
      provideShifts(jumpShifts),
      ...guards(),
    ],
  });
