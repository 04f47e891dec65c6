import {
  describeValue,
  KinemaError,
  nearestName,
  resolvePlugins,
  suggest,
  type Asset,
  type Fields,
} from '@kinema/ecs-core';
import {
  byShortName,
  type DataReader,
  fromDegrees,
  pathTo,
  type ScriptCommand,
  ScriptCommands,
} from '@kinema/movement-core';
import { Call, Interruptible, Loop, Parallel, Sequence, WaitUntil } from './flow';
import { flowCommands, glideOf, ownCommands } from './grammar';
import { Leaf, type Node } from './leaf';
import type { Run } from './run';
import { anyNumber, isNumeric, readValue, type Value } from './values';

/** The most numbers that one entity's progress may take. Only very many parallel branches come near it. */
const MAX_STATE_SIZE = 65_536;

/** A list of commands that can be called: a script, or a routine in one. */
export interface Routine {
  /** The parameters' names, sorted, and their defaults. */
  readonly params: readonly string[];
  readonly defaults: readonly number[];
  readonly body: Node;
  /** How many levels its commands nest, through calls too. */
  readonly depth: number;
  readonly signals: ReadonlySet<string>;
  /** Whether any command up to its end, in it or not, goes to a place in the entity's frame. */
  readonly isAbsolute: boolean;
}

type Data = Record<string, unknown>;

interface Scope {
  readonly params: readonly string[];
  readonly depth: number;
  readonly deepest: { depth: number };
}

const NOTHING = /* @__PURE__ */ new Sequence([]);

/** Checks a script's data and builds its nodes. Beside them it writes the source: the data, with assets for names. */
export class Compiler {
  /** The plugins whose commands the script uses. */
  readonly plugins = new Set<string>();
  private readonly signals = new Set<string>();
  private readonly commands = new Map<string, { command: ScriptCommand; plugin?: string }>();
  private isAbsolute = false;
  private routineData: Data = {};
  /** `undefined` while a routine is being compiled, which is how recursion shows. */
  private readonly routines = new Map<string, Routine | undefined>();
  private readonly routineSources = new Map<string, Data>();

  constructor(private readonly reader: DataReader) {
    for (const command of ownCommands) this.commands.set(command.type, { command });
    for (const { name: plugin, provides = [] } of resolvePlugins(reader.context.plugins ?? [])) {
      for (const { extension, value } of provides) {
        if (extension !== ScriptCommands.name) continue;
        const command = value as ScriptCommand;
        if (this.commands.has(command.type) || Object.hasOwn(flowCommands, command.type)) {
          const other = this.commands.get(command.type)?.plugin ?? 'the script language';
          throw new KinemaError(
            'PLUGIN_CONFLICT',
            `"${plugin}" adds the command "${command.type}", which ${other} has too.`,
          );
        }
        this.commands.set(command.type, { command, plugin });
      }
    }
    for (const [name, entry] of byShortName([...this.commands].map(([name, entry]) => ({ name, ...entry }))))
      this.commands.set(name, entry);
  }

  script(data: Data, source: Data): Routine {
    if (data.routines !== undefined) this.routineData = this.reader.object(data.routines, 'routines') ?? {};
    const main = this.routine(data, '', source, 0);
    for (const name of Object.keys(this.routineData)) this.named(name, '', 0);
    if (this.routineSources.size > 0) source.routines = Object.fromEntries(this.routineSources);
    if (main.body.size > MAX_STATE_SIZE) {
      throw new KinemaError(
        'LIMIT_EXCEEDED',
        `A script's parallel branches need more than the limit of ${MAX_STATE_SIZE} numbers of state.`,
      );
    }
    return main;
  }

  private routine(data: Data, path: string, source: Data, depth: number): Routine {
    const { reader, signals } = this;
    const given = data.params === undefined ? {} : (reader.object(data.params, pathTo(path, 'params')) ?? {});
    const params = Object.keys(given).sort();
    const defaults = params.map((name) =>
      reader.field(anyNumber, fromDegrees(given[name]), pathTo(pathTo(path, 'params'), name)),
    );
    const scope = { params, depth, deepest: { depth } };
    if (params.length > 0) source.params = given;
    const body = new Sequence(this.list(data, 'commands', path, source, scope));
    return {
      params,
      defaults,
      body,
      signals,
      isAbsolute: this.isAbsolute,
      depth: scope.deepest.depth - depth,
    };
  }

  private named(name: string, callPath: string, depth: number): Routine | undefined {
    if (this.routines.has(name)) {
      return (
        this.routines.get(name) ??
        this.reader.fault(callPath, `calls "${name}" from within itself. Use a loop instead.`)
      );
    }
    const path = pathTo('routines', name);
    const source: Data = {};
    this.routines.set(name, undefined);
    this.routineSources.set(name, source);
    const data = this.reader.object(this.routineData[name], path, ['params', 'commands']) ?? { commands: [] };
    this.routines.set(name, this.routine(data, path, source, depth));
    return this.routines.get(name);
  }

  private list(data: Data, key: string, path: string, source: Data, scope: Scope): Node[] {
    const at = pathTo(path, key);
    const sources: Data[] = (source[key] = []);
    this.reach(scope, scope.depth, at);
    return this.reader
      .list(data[key], at)
      .map((item, i) => this.command(item, pathTo(at, i), (sources[i] = {}), scope));
  }

  private reach(scope: Scope, depth: number, path: string): void {
    this.reader.checkDepth(depth, path);
    scope.deepest.depth = Math.max(scope.deepest.depth, depth);
  }

  private command(item: unknown, path: string, source: Data, scope: Scope): Node {
    const { reader } = this;
    const data = reader.object(item, path);
    if (!data) return NOTHING;
    const type = (source.type = data.type) as string;
    if (typeof type === 'string' && Object.hasOwn(flowCommands, type))
      return this.flow(type as keyof typeof flowCommands, data, path, source, scope);
    const { command, plugin } = this.commands.get(type) ?? {};
    if (!command) {
      const [word, known] = [
        typeof type === 'string' ? type : '',
        [...this.commands.keys(), ...Object.keys(flowCommands)],
      ];
      const advice = suggest(word, known);
      const hint =
        nearestName(word, known) === undefined ? " A plugin's command needs that plugin in { plugins }." : '';
      const misspelt = type === undefined && Object.keys(data).find((key) => nearestName(key, ['type']));
      if (misspelt)
        reader.report({
          path: pathTo(path, misspelt),
          message: 'is not a known key. Did you mean "type"?',
          code: 'UNKNOWN_KEY',
        });
      else
        reader.fault(
          pathTo(path, 'type'),
          type === undefined
            ? `is required. ${advice}`
            : `is not a command (got ${describeValue(type)}). ${advice}${hint}`,
        );
      return NOTHING;
    }
    if (plugin) this.plugins.add(plugin);
    // A saved script keeps its meaning in a game that has since taken the short name.
    source.type = command.type;
    const before = reader.faults.length;
    const values = this.values(command.fields, data, [], path, source, scope);
    const late = Object.entries(values).filter(
      (entry): entry is [string, (run: Run) => number] => typeof entry[1] === 'function',
    );
    // A value that was refused still counts as given, so that one mistake makes one fault.
    for (const name in values)
      if (data[name] !== undefined && isNumeric(command.fields[name]) && typeof values[name] !== 'number')
        values[name] = NaN;
    const sound = reader.faults.length === before;
    const fault =
      (sound ||
        Object.keys(values).every(
          (name) => values[name] !== undefined || command.fields[name].type !== 'asset',
        )) &&
      command.validate?.(values as never);
    if (typeof fault === 'string') reader.fault(path, fault);
    else if (fault) reader.fault(pathTo(path, fault.path), fault.message);
    this.isAbsolute ||= sound && command.isAbsolute?.(values as never) === true;
    return sound ? new Leaf(command, values, late, glideOf(command, values)) : NOTHING;
  }

  private values(
    fields: Fields,
    data: Data,
    otherKeys: readonly string[],
    path: string,
    source: Data,
    scope: Scope,
  ): Data {
    const { reader } = this;
    const values: Data = {};
    reader.object(data, path, ['type', ...Object.keys(fields), ...otherKeys]);
    for (const [name, field] of Object.entries(fields)) {
      const at = pathTo(path, name);
      values[name] = isNumeric(field)
        ? readValue(reader, field, data[name], at, scope.params)
        : reader.field(field, data[name], at);
      source[name] = field.type === 'asset' ? values[name] : data[name];
    }
    return values;
  }

  private flow(type: keyof typeof flowCommands, data: Data, path: string, source: Data, scope: Scope): Node {
    if (type === 'call') return this.call(data, path, source, scope);
    const { reader } = this;
    const { fields, lists } = flowCommands[type];
    const before = reader.faults.length;
    const values = this.values(fields, data, lists, path, source, scope);
    const inner = (key: string): Node[] =>
      this.list(data, key, path, source, { ...scope, depth: scope.depth + 1 });
    const signal = values.signal as string;
    if (signal === '' || signal?.includes('\n'))
      reader.fault(pathTo(path, 'signal'), 'must be a name on one line');
    if (signal) this.signals.add(signal);
    if (type === 'waitUntil') return new WaitUntil(signal, (values.timeout as Value) ?? Infinity);
    const nodes = inner('commands');
    if (type === 'parallel') return new Parallel(nodes, values.until === 'first');
    const body = new Sequence(nodes);
    if (type === 'sequence') return body;
    if (type === 'interruptible') {
      return new Interruptible(
        signal,
        body,
        data.onSignal === undefined ? NOTHING : new Sequence(inner('onSignal')),
        values.resume as boolean,
      );
    }
    if (data.count === undefined && !body.takesTime && reader.faults.length === before) {
      reader.fault(path, 'is an endless loop in which no time can pass. Give it a count, or add a wait.');
    }
    return new Loop((values.count as Value) ?? Infinity, body);
  }

  private call(data: Data, path: string, source: Data, scope: Scope): Node {
    const { reader } = this;
    const at = pathTo(path, 'name');
    reader.object(data, path, ['type', 'name', 'args']);
    const name = (data.name as Asset | undefined)?.isAsset
      ? (data.name as Asset)
      : reader.field(flowCommands.call.fields.name, data.name, at);
    if (name === undefined) return NOTHING;
    const own = typeof name === 'string' && Object.hasOwn(this.routineData, name);
    const other = own
      ? undefined
      : ((typeof name === 'string' ? reader.asset(name, 'script') : name) as
          (Asset & { routine?: Routine }) | undefined);
    const routine = own ? this.named(name, at, scope.depth + 1) : other?.routine;
    if (!routine && !own) {
      reader.unknownName(at, 'routine or script', name, Object.keys(this.routineData));
    }
    if (!routine) return NOTHING;
    this.reach(scope, scope.depth + 1 + routine.depth, at);
    for (const signal of routine.signals) this.signals.add(signal);
    this.isAbsolute ||= routine.isAbsolute;
    source.name = other ?? name;
    source.args = data.args;
    const argsPath = pathTo(path, 'args');
    const given = data.args === undefined ? {} : (reader.object(data.args, argsPath, routine.params) ?? {});
    const read = (param: string): Value | undefined =>
      Object.hasOwn(given, param) && given[param] !== undefined
        ? readValue(reader, anyNumber, given[param], pathTo(argsPath, param), scope.params)
        : undefined;
    return new Call(
      routine.params.map((param, i) => read(param) ?? routine.defaults[i]),
      routine.body,
    );
  }
}
