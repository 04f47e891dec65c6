import { createAsset, defineAssetKind, optional, text, type Asset, type AssetKind } from '@kinema/ecs-core';
import { DataReader, type DataContext } from '@kinema/movement-core';
import { Compiler, type Routine } from './compile';
import { Call } from './flow';
import type { Node } from './leaf';
import { plugin } from './plugin-name';

/** One command: its `type`, and that type's own keys. */
export interface CommandData {
  readonly type: string;
  readonly [key: string]: unknown;
}

/** A list of commands, with its parameters. */
export interface RoutineData {
  /** Names that `"$name"` can stand for, with their defaults. */
  readonly params?: Readonly<Record<string, number | string>>;
  readonly commands: readonly (CommandData | { readonly type: string })[];
}

/** A script as plain data, for `defineScript`. */
export interface ScriptData extends RoutineData {
  /** A label for `world.asset`, for `call` and for messages. */
  readonly name?: string;
  /** Lists of commands for `call`. */
  readonly routines?: Readonly<Record<string, RoutineData>>;
}

/** A checked and compiled script, which any number of entities and worlds can share. */
export interface Script extends Asset {
  readonly kind: 'script';
  /** @internal */
  readonly routine: Routine;
  /** @internal */
  readonly root: Node;
}

/** Checks and compiles a script. A bad one gets a single error that lists every fault with its path. */
export function defineScript(data: ScriptData, context?: DataContext): Script {
  const reader = new DataReader(
    typeof data?.name === 'string' ? `The script "${data.name}"` : 'The script',
    context,
  );
  const given = reader.object(data, '', ['name', 'params', 'routines', 'commands']) ?? { commands: [] };
  const name = reader.field(optional(text()), given.name, 'name') || undefined;
  const compiler = new Compiler(reader);
  const source = {};
  const routine = compiler.script(given, source);
  reader.finish();
  const members = { routine, root: new Call(routine.defaults, routine.body) };
  return createAsset(scriptKind, { name, source, plugins: [plugin, ...compiler.plugins] }, members);
}

/** For fields that hold a script: `asset(scriptKind)`. */
export const scriptKind: AssetKind<Script> = defineAssetKind({
  name: 'script',
  revive: (source, { name, plugins }) => defineScript({ ...(source as ScriptData), name }, { plugins }),
});
