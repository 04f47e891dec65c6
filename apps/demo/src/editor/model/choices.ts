import { jsonSchemas } from '@kinema/formats';
import { getLocation, parse } from 'jsonc-parser';
import { usualFields, usualCommand } from './templates';
import { vocabulary } from './vocabulary';

interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  allOf?: { if: { properties: { type: { const: string } } }; then: Schema }[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  enum?: string[];
  type?: string;
  default?: unknown;
  definitions?: Record<string, Schema>;
}

type Data = Record<string, unknown> | undefined;

const root = jsonSchemas(vocabulary).scene as Schema;

/** The section of a scene whose names a key takes. */
const sections: Record<string, string> = {
  path: 'paths',
  reverse: 'paths',
  route: 'routes',
  script: 'scripts',
  machine: 'machines',
  map: 'maps',
  tween: 'tweens',
  prefab: 'prefabs',
  adds: 'prefabs',
};

/** The forms that a schema allows. Those of a command depend on the `type` that it has so far. */
function formsOf(schema: Schema | boolean | undefined, data: Data): Schema[] {
  if (typeof schema !== 'object') return [];
  const inner = [
    ...(schema.$ref ? [root.definitions![schema.$ref.split('/').at(-1)!]] : []),
    ...(schema.anyOf ?? []),
    ...(schema.allOf ?? [])
      .filter((rule) => rule.if.properties.type.const === data?.type)
      .map((rule) => rule.then),
  ];
  return [schema, ...inner.flatMap((each) => formsOf(each, data))];
}

function formsAt(path: readonly (string | number)[], scene: Data): { forms: Schema[]; data: Data } {
  let [forms, data] = [[root], scene];
  for (const key of path) {
    data = data?.[key] as Data;
    forms = forms.flatMap(({ items, properties = {}, additionalProperties }) =>
      formsOf(
        typeof key === 'number'
          ? items
          : Object.hasOwn(properties, key)
            ? properties[key]
            : additionalProperties,
        data,
      ),
    );
  }
  return { forms, data };
}

/** A value that a schema takes, with all that it requires. `scene` gives the names. */
function sampleOf(key: string, schema: Schema, scene: Data, given: Data = {}): unknown {
  const forms = formsOf(schema, given).filter((form) => form.type ?? form.enum);
  // Of a command's forms, the last is that of its own type.
  const {
    properties = {},
    required = [],
    type,
    enum: choices,
  } = ('type' in given ? forms.at(-1) : forms[0]) ?? {};
  if (choices) return schema.default ?? choices[0];
  if (type === 'array') return [];
  if (type === 'string') return Object.keys(scene?.[sections[key]] ?? {})[0] ?? '';
  if (type !== 'object') return schema.default ?? 1;
  const lacking = required.filter((name) => !(name in given));
  return {
    ...Object.fromEntries(lacking.map((name) => [name, sampleOf(name, properties[name], scene)])),
    ...given,
  };
}

export interface Choice {
  label: string;
  detail?: string;
  /** For a key, a whole value to follow it. Otherwise, the whole value that the label stands for. */
  template?: unknown;
}

function commandsFor(scene: Data): Choice[] {
  const { command } = root.definitions!;
  return command.properties!.type.enum!.map((type) => ({
    label: type,
    template: { type, ...(sampleOf(type, command, scene, { type, ...usualCommand[type] }) as Data) },
  }));
}

/** The keys, or the values, that can stand at a place in a scene's text. */
export function choicesAt(
  text: string,
  offset: number,
): { isKey: boolean; isEntry?: boolean; choices: Choice[] } {
  const { path, isAtPropertyKey } = getLocation(text, offset);
  const scene = parse(text, [], { allowTrailingComma: true }) as Data;
  const { forms, data } = formsAt(isAtPropertyKey ? path.slice(0, -1) : path, scene);
  if (isAtPropertyKey) {
    const keys = new Map(forms.flatMap(({ properties = {} }) => Object.entries(properties)));
    const unused = [...keys].filter(([key]) => key === path.at(-1) || !Object.hasOwn(data ?? {}, key));
    return {
      isKey: true,
      choices: unused.map(([label, schema]) => ({
        label,
        detail: schema.default === undefined ? undefined : String(schema.default),
        template: formsOf(schema, {}).some(({ type }) => type === 'object' || type === 'array')
          ? sampleOf(label, schema, scene, usualFields[label])
          : undefined,
      })),
    };
  }
  if (path.length === 2 && path[0] === 'entities') return { isKey: false, isEntry: true, choices: [] };
  if (forms.includes(root.definitions!.command)) return { isKey: false, choices: commandsFor(scene) };
  const takesEntity = forms.some(({ anyOf }) => anyOf?.some((form) => 'const' in form && form.const === 0));
  const labels = [
    ...forms.flatMap((form) => form.enum ?? []),
    ...(forms.some(({ type }) => type === 'string')
      ? Object.keys(scene?.[sections[path.at(-1)!]] ?? {})
      : []),
    ...(takesEntity && Array.isArray(scene?.entities) ? scene.entities.map((entry: Data) => entry?.id) : []),
  ];
  return {
    isKey: false,
    choices: [...new Set(labels)].filter((label) => typeof label === 'string').map((label) => ({ label })),
  };
}
