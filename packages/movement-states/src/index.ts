export { Invulnerable } from './invulnerable';
export { defineMachine, machineKind } from './machine';
export type {
  GuardData,
  Machine,
  MachineData,
  StateData,
  TransitionData,
  TransitionsData,
  XStateNotes,
} from './machine';
export { stateMachines } from './plugin';
export { machinePresets } from './presets';
export { activeStatesOf, inState, send } from './queries';
export { StateEntered, StateExited, StateMachine } from './state-machine';
export { machineGrammar } from './read-chart';
