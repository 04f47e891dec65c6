import {
  bool,
  contributionsTo,
  enumOf,
  f64,
  optional,
  required,
  text,
  u32,
  type Fields,
  type Plugin,
} from '@kinema/ecs-core';
import {
  byShortName,
  type Easing,
  easingNames,
  type ScriptCommand,
  ScriptCommands,
} from '@kinema/movement-core';
import { destroy } from './commands/destroy';
import { emit } from './commands/emit';
import { moveBy, moveTo, moveToward } from './commands/moves';
import { accelerate, aim, changeSpeed, setVelocity, stop, wait } from './commands/velocity';
import { ACCELERATING } from './glide';

export const ownCommands = [
  moveTo,
  moveBy,
  moveToward,
  wait,
  setVelocity,
  accelerate,
  changeSpeed,
  aim,
  stop,
  emit,
  destroy,
] as unknown as ScriptCommand[];

/** The value of `glide` for a command with these values, or 0 if the kernel does not know it. */
export function glideOf({ type }: ScriptCommand, values: Record<string, unknown>): number {
  if (type === accelerate.type) return ACCELERATING;
  return [moveTo, moveBy, moveToward].some((move) => move.type === type)
    ? easingNames.indexOf(values.ease as Easing)
    : 0;
}

/** The keys of one kind of command. */
export interface CommandGrammar {
  readonly type: string;
  readonly fields: Fields;
  /** Its keys that hold a list of commands. Only `commands` must be given. */
  readonly lists: readonly string[];
}

/** The commands that decide which others run. `call` also takes `args`. */
export const flowCommands = {
  sequence: { fields: {}, lists: ['commands'] },
  loop: { fields: { count: optional(u32()) }, lists: ['commands'] },
  parallel: { fields: { until: enumOf(['all', 'first']) }, lists: ['commands'] },
  call: { fields: { name: required(text()) }, lists: [] },
  waitUntil: { fields: { signal: required(text()), timeout: optional(f64(0, { min: 0 })) }, lists: [] },
  interruptible: {
    fields: { signal: required(text()), resume: bool(false) },
    lists: ['commands', 'onSignal'],
  },
} satisfies Record<string, Omit<CommandGrammar, 'type'>>;

/** Every command that a script can use with some plugins, for schemas and editors. */
export function scriptGrammar(plugins: readonly Plugin[] = []): CommandGrammar[] {
  const leaves = [...ownCommands, ...contributionsTo(ScriptCommands, plugins)].map(({ type, fields }) => ({
    name: type,
    fields,
  }));
  return [
    ...[...byShortName(leaves)].map(([type, { fields }]) => ({ type, fields, lists: [] })),
    ...Object.entries(flowCommands).map(([type, command]) => ({ type, ...command })),
  ];
}
