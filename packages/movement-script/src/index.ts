export { ScriptEmitted } from './commands/emit';
export { ScriptFinished } from './events';
export { MovementScript, signal } from './movement-script';
export { scriptedMovement } from './plugin';
export { defineScript, scriptKind } from './script';
export type { CommandData, RoutineData, Script, ScriptData } from './script';
export { scriptGrammar, type CommandGrammar } from './grammar';
export type { TypedCommand, TypedScript } from './typed-script';
