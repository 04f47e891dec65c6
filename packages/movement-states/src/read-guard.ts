import { describeValue, KinemaError, resolvePlugins, suggest, text } from '@kinema/ecs-core';
import { byShortName, findByName, Guards, pathTo, type DataReader, type Guard } from '@kinema/movement-core';
import type { Condition, State } from './chart';
import { isEmpty, readObject, withoutNotes, type Data } from './notes';

type FindState = (name: unknown, at: string) => State;

const kinds = ['type', 'in', 'not', 'and', 'or'];

/** Checks the guards of a machine's transitions. */
export class GuardReader {
  private readonly guards: Map<string, Guard>;
  /** By a guard's name. */
  private readonly owners = new Map<string, string>();
  /** By the object that gave them: the checked `params` of a guard. */
  private readonly params = new Map<unknown, Data>();

  /** It adds to `plugins` those whose guards are used. */
  constructor(
    private readonly reader: DataReader,
    private readonly plugins: Set<string>,
  ) {
    const guards: Guard[] = [];
    for (const { name: plugin, provides = [] } of resolvePlugins(reader.context.plugins ?? [])) {
      for (const { value } of provides.filter(({ extension }) => extension === Guards.name)) {
        const guard = value as Guard;
        const other = this.owners.get(guard.name);
        if (other)
          throw new KinemaError(
            'PLUGIN_CONFLICT',
            `Both "${other}" and "${plugin}" register the guard "${guard.name}".`,
          );
        this.owners.set(guard.name, plugin);
        guards.push(guard);
      }
    }
    this.guards = byShortName(guards);
  }

  condition(given: unknown, at: string, findState: FindState, depth = 0): Condition | undefined {
    const { reader } = this;
    reader.checkDepth(depth, at);
    if (typeof given === 'string') return this.named(given, at, {}, at);
    const data = readObject(reader, given, at, [...kinds, 'params']);
    const [kind, ...others] = Object.keys(data ?? {}).filter((key) => key !== 'params' || !data!.type);
    if (data && (!kind || kind === 'params' || others.length > 0))
      reader.fault(at, `must have exactly one of: ${kinds.join(', ')}`);
    if (!data || !kinds.includes(kind)) return undefined;
    const inner = (part: unknown, path: string): Condition =>
      this.condition(part, path, findState, depth + 1) ?? { and: [] };
    const own = pathTo(at, kind);
    if (kind === 'type')
      return this.named(reader.field(text(), data.type, own), own, given as Data, pathTo(at, 'params'));
    if (kind === 'in') return { in: findState(data.in, own) };
    if (kind === 'not') return { not: inner(data.not, own) };
    const parts = reader.list(data[kind], own).map((part, i) => inner(part, pathTo(own, i)));
    return kind === 'and' ? { and: parts } : { or: parts };
  }

  /** A guard that has been read, as a snapshot holds it: with whole names, which mean the same in any world. */
  savedForm(given: unknown): unknown {
    if (typeof given === 'string') return findByName(this.guards, given)?.name ?? given;
    if (typeof given !== 'object' || !given || this.reader.faults.length > 0) return given;
    const { type, not, and, or, ...rest } = withoutNotes(given);
    const each = (parts: unknown): unknown =>
      (parts as unknown[] | undefined)?.map((part) => this.savedForm(part));
    return {
      ...rest,
      type: this.savedForm(type),
      params: this.params.get(given),
      not: this.savedForm(not),
      and: each(and),
      or: each(or),
    };
  }

  private named(name: string, at: string, holder: Data, paramsAt: string): Condition | undefined {
    const { reader } = this;
    const guard = findByName(this.guards, name);
    if (!guard)
      return reader.fault(
        at,
        `names no registered guard (got ${describeValue(name)}). ${suggest(name, [...this.guards.keys()])} Guards come from { plugins }.`,
      );
    this.plugins.add(this.owners.get(guard.name)!);
    if (!guard.fields)
      return isEmpty(holder.params)
        ? { guard }
        : reader.fault(paramsAt, `are given to "${name}", which takes none`);
    const params = reader.fields(guard.fields, holder.params ?? {}, paramsAt);
    this.params.set(holder, params);
    return {
      guard: {
        name: guard.name,
        about: guard.about,
        test: (world, entity) => guard.test(world, entity, params),
      },
    };
  }
}
