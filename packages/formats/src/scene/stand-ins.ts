// A scene can say what its game's own components and guards look like, so that tools can read it without the game's code.
import {
  bool,
  defineComponent,
  definePlugin,
  defineTag,
  describeValue,
  entity,
  enumOf,
  f64,
  KinemaError,
  optional,
  required,
  resolvePlugins,
  text,
  type ComponentType,
  type Field,
  type Plugin,
} from '@kinema/ecs-core';
import { componentsIn, DataReader, Guards, pathTo, provideGuard } from '@kinema/movement-core';
import { isData, type Data, type JsonFile } from '../json/json-file';
import { knownPlugins, type ReadOptions } from '../options';

const never = (): boolean => false;

function fieldOf(given: unknown): Field | undefined {
  if (typeof given === 'number') return f64(given);
  if (typeof given === 'boolean') return bool(given);
  if (typeof given === 'string') return text(given);
  if (Array.isArray(given))
    return given.length > 0 && given.every((each) => typeof each === 'string') ? enumOf(given) : undefined;
  const kind = isData(given) && Object.keys(given).length === 1 ? given.type : undefined;
  if (kind === 'entity') return entity();
  if (kind === 'number') return optional(f64());
  return typeof kind === 'string' ? optional({ type: 'asset', access: 'required', kind }) : undefined;
}

function componentOf(reader: DataReader, name: string, given: unknown, path: string): ComponentType[] {
  const fields = Object.entries(given === true ? {} : (reader.object(given, path) ?? {})).flatMap(
    ([key, each]): [string, Field][] => {
      const field = fieldOf(each);
      if (field) return [[key, field]];
      const forms = 'a default value, a list of choices, or a type such as { "type": "entity" }';
      return reader.fault(pathTo(path, key), `must be ${forms} (got ${describeValue(each)})`) ?? [];
    },
  );
  try {
    return [given === true ? defineTag(name) : defineComponent(name, Object.fromEntries(fields))];
  } catch (error) {
    if (!(error instanceof KinemaError)) throw error;
    return reader.fault(path, `cannot be defined: ${error.message}`) ?? [];
  }
}

/** The options, with a stand-in for each of the scene's components and guards that they do not give. */
export function withStandIns(file: JsonFile, { standIns }: Data, options: ReadOptions): ReadOptions {
  if (standIns === undefined) return options;
  const plugins = resolvePlugins(knownPlugins(options));
  const known = new Set(componentsIn({ plugins, components: options.components }).map(({ name }) => name));
  const guards = new Set(
    plugins.flatMap(({ provides = [] }) =>
      provides.flatMap(({ extension, value }) => (extension === Guards.name ? (value as Data).name : [])),
    ),
  );
  const read = (): ReadOptions => {
    const reader = new DataReader('The scene', {});
    const given = reader.object(standIns, '', ['components', 'guards']) ?? {};
    const components = Object.entries(reader.object(given.components ?? {}, 'components') ?? {}).flatMap(
      ([name, each]) => (known.has(name) ? [] : componentOf(reader, name, each, pathTo('components', name))),
    );
    const missing = reader.list(given.guards ?? [], 'guards').flatMap((each, i): Plugin[] => {
      const name = reader.field(required(text()), each, pathTo('guards', i));
      if (!name || guards.size === guards.add(name).size) return [];
      file.warn({
        path: `standIns.guards[${i}]`,
        message: "is never true here, since the game's plugin was not given",
      });
      return [definePlugin({ name: `kinema/stand-in/${name}`, provides: [provideGuard(name, never)] })];
    });
    reader.finish();
    return {
      ...options,
      components: [...(options.components ?? []), ...components],
      plugins: [...(options.plugins ?? []), ...missing],
    };
  };
  return file.attempt('standIns', read) ?? options;
}
