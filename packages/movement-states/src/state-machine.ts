import {
  asset,
  bool,
  defineComponent,
  defineEvent,
  f64,
  hidden,
  list,
  text,
  type Entity,
} from '@kinema/ecs-core';
import { plugin } from './plugin-name';
import { machineKind } from './machine';

/** Runs a machine on an entity. It enters its initial states when it is added, and leaves them all when it is removed. */
export const StateMachine = defineComponent(
  'StateMachine',
  {
    /** From `defineMachine` or `readMachine`. */
    machine: asset(machineKind),
    /** The key of its configuration, and whether that has an `always` to look at in every tick. */
    states: hidden(text()),
    watching: hidden(bool()),
    /** Each running timer's index and due time, in the order in which they started. */
    timers: list(),
    /** Seconds since the timers last changed, and the earliest due time. */
    clock: hidden(f64()),
    due: hidden(f64(Infinity)),
  },
  { plugin },
);

/** An entity entered a state, given by its path, such as `air.falling`. */
export const StateEntered = defineEvent<{ entity: Entity; state: string }>('kinema/StateEntered');

/** An entity left a state. */
export const StateExited = defineEvent<{ entity: Entity; state: string }>('kinema/StateExited');
