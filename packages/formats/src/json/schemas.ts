// JSON Schemas for editors, made from the same fields and grammars that the readers check against.
import type { Field, Fields } from '@kinema/ecs-core';
import { byShortName, componentsIn } from '@kinema/movement-core';
import { pathGrammar } from '@kinema/movement-bezier';
import { scriptGrammar } from '@kinema/movement-script';
import { machineGrammar } from '@kinema/movement-states';
import { tweenGrammar } from '@kinema/movement-tween';
import { routeGrammar } from '@kinema/movement-waypoint';
import { tileMapGrammar } from '@kinema/terrain';
import { knownPlugins, type ReadOptions } from '../options';
import { entryFields, lengthField } from '../scene/entries';
import { FORMAT_VERSION } from './json-file';

type Schema = Record<string, unknown>;

const text = { type: 'string' };
const degrees = { type: 'string', pattern: '^\\s*[+-]?[0-9.]+([eE][+-]?[0-9]+)? ?(deg|°)\\s*$' };
const parameter = { type: 'string', pattern: '^-?\\$' };
const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const listOf = (items: Schema): Schema => ({ type: 'array', items });
const mapOf = (additionalProperties: Schema): Schema => ({ type: 'object', additionalProperties });
const objectOf = (properties: Record<string, Schema>, required: string[] = []): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** `late` allows a script's parameters and random ranges. */
function fieldSchema({ type, choices, initial, min, max, above, angle }: Field, late: boolean): Schema {
  const usual = typeof initial === 'number' && !Number.isFinite(initial) ? {} : { default: initial };
  if (choices) return { enum: choices, ...usual };
  if (type === 'bool') return { type: 'boolean', ...usual };
  if (type === 'text' || type === 'asset') return text;
  if (type === 'entity') return { anyOf: [text, { const: 0 }] };
  const number = {
    type: type[0] === 'f' ? 'number' : 'integer',
    minimum: min ?? (type === 'u32' ? 0 : undefined),
    maximum: max,
    exclusiveMinimum: above,
  };
  const forms = [number, ...(angle ? [degrees] : []), ...(late ? [parameter] : [])];
  const random = objectOf({ random: { ...listOf({ anyOf: forms }), minItems: 2, maxItems: 2 } }, ['random']);
  return { ...(forms.length > 1 ? { anyOf: late ? [...forms, random] : forms } : number), ...usual };
}

function fieldsSchema(
  fields: Fields,
  more: Record<string, Schema> = {},
  needed: string[] = [],
  late = false,
): Schema {
  const shown = Object.entries(fields).filter(
    ([, { access }]) => access === 'public' || access === 'required',
  );
  const required = shown.filter(([, { access }]) => access === 'required').map(([name]) => name);
  return objectOf(
    { ...more, ...Object.fromEntries(shown.map(([name, field]) => [name, fieldSchema(field, late)])) },
    [...needed, ...required],
  );
}

/** The JSON Schemas (draft 7) of scripts, machines and scenes, with the commands and components of any plugins given. */
export function jsonSchemas(
  options: ReadOptions = {},
): Record<'script' | 'machine' | 'scene', Record<string, unknown>> {
  const plugins = knownPlugins(options);
  const commands = scriptGrammar(plugins);
  const usable = [...byShortName(componentsIn({ plugins, components: options.components }))];
  const anyNumber = fieldSchema({ type: 'f64', access: 'public', angle: true }, true);
  const routine = {
    params: mapOf({ anyOf: [{ type: 'number' }, degrees] }),
    commands: listOf(ref('command')),
  };
  const script = { name: text, ...routine, routines: mapOf(objectOf(routine, ['commands'])) };
  const transition: Record<string, Schema> = {
    target: { anyOf: [text, listOf(text)] },
    guard: ref('guard'),
    reenter: { type: 'boolean' },
  };
  const passedOver: Record<string, Schema> = Object.fromEntries([
    ...machineGrammar.notes.map((key) => [key, {}] as const),
    ...machineGrammar.unsupported.map((key) => [key, { enum: [[], {}, null] }] as const),
  ]);
  const oneTransition = [
    text,
    objectOf({
      ...Object.fromEntries(machineGrammar.transitionKeys.map((key) => [key, transition[key] ?? text])),
      ...passedOver,
    }),
  ];
  const componentNames = listOf({ enum: usable.map(([name]) => name) });
  const stateParts: Record<string, Schema> = {
    type: { enum: machineGrammar.stateTypes.choices },
    states: mapOf(ref('state')),
    on: mapOf(ref('transitions')),
    after: { ...mapOf(ref('transitions')), propertyNames: { pattern: machineGrammar.delay.source } },
    always: ref('transitions'),
    add: ref('components'),
    override: ref('components'),
    remove: componentNames,
    suspend: componentNames,
  };
  const state = {
    ...Object.fromEntries(machineGrammar.stateKeys.map((key) => [key, stateParts[key] ?? text])),
    ...passedOver,
  };
  const markers = listOf(fieldsSchema(pathGrammar.marker));
  const point = { ...fieldsSchema(pathGrammar.point), additionalProperties: true };

  const componentsWith = (more: Schema): Schema =>
    objectOf(
      Object.fromEntries(
        usable.map(([name, { fields }]) => [
          name,
          { anyOf: [{ ...fieldsSchema(fields), ...more }, { const: true }] },
        ]),
      ),
    );
  const definitions = {
    command: {
      type: 'object',
      properties: { type: { enum: commands.map(({ type }) => type) } },
      required: ['type'],
      allOf: commands.map(({ type, fields, lists }) => {
        const more = {
          type: { const: type },
          ...Object.fromEntries(lists.map((key) => [key, routine.commands])),
          ...(type === 'call' && { args: mapOf(anyNumber) }),
        };
        return {
          if: { properties: { type: { const: type } }, required: ['type'] },
          then: fieldsSchema(fields, more, lists.slice(0, 1), true),
        };
      }),
    },
    components: componentsWith({}),
    // Beside a prefab, a required field may come from that.
    overrides: componentsWith({ required: [] }),
    guard: {
      anyOf: [
        text,
        {
          ...objectOf({
            type: text,
            params: { type: 'object' },
            in: text,
            not: ref('guard'),
            and: listOf(ref('guard')),
            or: listOf(ref('guard')),
          }),
          minProperties: 1,
          if: { required: ['type', 'params'] },
          then: { maxProperties: 2 },
          else: { maxProperties: 1 },
        },
      ],
    },
    transitions: { anyOf: [...oneTransition, listOf({ anyOf: oneTransition })] },
    state: objectOf(state),
  };
  const values = mapOf({ anyOf: [{ type: 'number' }, degrees] });
  const tweenSteps = (more: Record<string, Schema>): Schema[] =>
    Object.values(tweenGrammar).map((fields) =>
      fieldsSchema(fields, { ...more, to: values, from: values }, [
        'component',
        'to',
        ...(fields.frequency ? ['spring'] : []),
      ]),
    );
  const scene = {
    name: text,
    length: fieldSchema(lengthField, false),
    standIns: objectOf({
      components: mapOf({ anyOf: [{ type: 'object' }, { const: true }] }),
      guards: listOf(text),
    }),
    paths: mapOf({
      ...fieldsSchema(pathGrammar.path, { points: listOf(point), markers, reverse: text }),
      oneOf: [{ required: ['points'] }, { required: ['reverse'] }],
    }),
    routes: mapOf(
      fieldsSchema(
        routeGrammar.route,
        { points: listOf(fieldsSchema(routeGrammar.point)), properties: { type: 'object' } },
        ['points'],
      ),
    ),
    maps: mapOf(
      fieldsSchema(
        tileMapGrammar.map,
        { rows: listOf(text), tiles: mapOf(fieldsSchema(tileMapGrammar.tile)) },
        ['rows'],
      ),
    ),
    tweens: mapOf({
      anyOf: [
        ...tweenSteps({ name: text }),
        objectOf({ name: text, steps: listOf({ anyOf: tweenSteps({}) }) }, ['steps']),
      ],
    }),
    scripts: mapOf(objectOf(script, ['commands'])),
    machines: mapOf(objectOf({ name: text, ...state }, ['states'])),
    prefabs: mapOf(ref('components')),
    assets: mapOf({ type: 'object' }),
    entities: listOf({
      ...fieldsSchema(entryFields, { components: ref('overrides') }),
      if: { required: ['prefab'] },
      else: { properties: { components: ref('components') } },
    }),
  };
  const file = (
    title: string,
    properties: Record<string, Schema>,
    required: string[],
    used: (keyof typeof definitions)[],
  ): Schema => {
    const schema = {
      $schema: 'http://json-schema.org/draft-07/schema#',
      title,
      ...objectOf({ $schema: text, version: { const: FORMAT_VERSION }, ...properties }, required),
    };
    return JSON.parse(
      JSON.stringify({
        ...schema,
        definitions: Object.fromEntries(used.map((name) => [name, definitions[name]])),
      }),
    ) as Schema;
  };
  const forMachines = ['components', 'guard', 'transitions', 'state'] as const;
  return {
    script: file('A Kinema script', script, ['commands'], ['command']),
    machine: file('A Kinema state machine', { name: text, ...state }, ['states'], [...forMachines]),
    scene: file('A Kinema scene', scene, [], ['command', 'overrides', ...forMachines]),
  };
}
