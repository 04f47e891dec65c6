import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { jsonSchemas } from '@kinema/formats';
import { getLocation, parse } from 'jsonc-parser';
import { vocabulary } from './vocabulary';

interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  allOf?: { if: { properties: { type: { const: string } } }; then: Schema }[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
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

/** The keys, or the values, that can stand at a place in a scene's text. */
export function choicesAt(
  text: string,
  offset: number,
): { isKey: boolean; choices: { label: string; detail?: string }[] } {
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
      })),
    };
  }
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

export function completeScene(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/"?[\w$]*/)!;
  const quoted = word.text.startsWith('"');
  if (word.text === '' && !context.explicit) return null;
  // A quote that closes a string begins nothing.
  if (
    quoted &&
    context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from).split('"').length % 2 === 0
  )
    return null;
  let found;
  try {
    found = choicesAt(context.state.doc.toString(), context.pos);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
  const options = found.choices.map(({ label, detail }): Completion => ({
    label,
    detail,
    apply(view, _, from, to) {
      const [rest, colon] = /^(?:[\w$]*"(\s*:)?)?/.exec(quoted ? view.state.sliceDoc(to, to + 80) : '')!;
      const start = from - Number(quoted);
      const insert = `${JSON.stringify(label)}${colon ?? (found.isKey ? ': ' : '')}`;
      view.dispatch({
        changes: { from: start, to: to + rest.length, insert },
        selection: { anchor: start + insert.length },
        userEvent: 'input.complete',
      });
    },
  }));
  return { from: word.from + Number(quoted), options, validFor: /^[\w$]*$/ };
}
