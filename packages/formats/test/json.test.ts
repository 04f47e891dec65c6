import { createWorld, defineComponent, definePlugin, entity, f32 } from '@kinema/ecs-core';
import { Shot } from '@kinema/emitter';
import { Position } from '@kinema/movement-core';
import { defineScript } from '@kinema/movement-script';
import { machinePresets } from '@kinema/movement-states';
import Ajv from 'ajv';
import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectAt, gap, rates, run, worldWith } from '../../../test/support/worlds';
import { jsonSchemas, readMachine, readScene, readScript, spawnScene } from '../src';

const example = (name) => readFileSync(`examples/files/${name}.json`, 'utf8');
const places = (action, code = 'INVALID_DATA') => expectError(code, action).message.split('\n');

function play(text, options) {
  const world = createWorld();
  return [
    world,
    spawnScene(world, readScene(typeof text === 'string' ? text : JSON.stringify(text), options)),
  ];
}

describe('scripts and machines', () => {
  it('read the same with comments, trailing commas, a byte order mark, CRLF and a version', () => {
    const messy =
      '\uFEFF// é\r\n{ "$schema": "x", "version": 1, /* c */ "name": "né",\r\n "commands": [{ "type": "stop", },], }';
    expect(readScript(messy).id).toBe(defineScript({ name: 'né', commands: [{ type: 'stop' }] }).id);
    expect(readMachine(JSON.stringify(machinePresets.platformer)).states).toContain('motion.air.falling');
  });

  it('put every fault at its line and column', () => {
    const text =
      '{ "commands": [\r\n  { "type": "moveTo", "x": 1, "y": 2, "speed": -300 },\r\n  { "type": "wait", "duraton": 1 } ] }';
    expect(places(() => readScript(text, { file: 'boss.json' }))).toEqual([
      'boss.json:2:48 commands[0].speed must be above 0 (got -300)',
      'boss.json:3:3 commands[1].duration is required',
      'boss.json:3:21 commands[1].duraton is not a known key. Did you mean "duration"?',
    ]);
    expect(
      places(() => readMachine('{ "initial": "a b",\n"states": { "a b": { "on": { "GO": "c" } } } }'))[0],
    ).toMatch(/^<text>:2:36 /);
  });

  it.each([
    ['', /:1:1 is empty/],
    ['{ "commands": [] ', /:1:18 is not valid JSON/],
    ['{ “commands”: [] }', /straight double quotes/],
    ['{ "commands": [], "commands": [] }', /:1:19 has the key "commands" twice/],
    ['{ "version": 2, "novelty": 1 }', /^<text>:1:14 version is 2, a later format[^\n]*$/],
    ['{ "__proto__": { "commands": [] } }', /__proto__ is not a known key/],
    ['{\0"\0', /UTF-16/],
    ['[]', /must hold an object/],
  ])('refuse %j with its cause', (text, message) => {
    expectError('INVALID_DATA', () => readScript(text), message);
  });

  it('refuse what is past a limit, and warn of a bare angle', () => {
    const nest = (depth) =>
      `{"commands":[${'{"type":"loop","count":1,"commands":['.repeat(depth)}${']}'.repeat(depth)}]}`;
    expect(readScript(nest(64)).kind).toBe('script');
    for (const text of [nest(65), '['.repeat(1e6), ' '.repeat(64 * 1024 * 1024 + 1)])
      expectError('LIMIT_EXCEEDED', () => readScript(text), /:\d+:\d+ .*64/);
    const warnings = [];
    readScript('{"commands":[{"type":"aim","angle":90},{"type":"aim","angle":1.57}]}', {
      onWarning: (warning) => warnings.push(warning),
    });
    expect(warnings).toMatchObject([{ line: 1, column: 36, message: expect.stringContaining('"90deg"') }]);
  });
});

describe('scenes', () => {
  it('play the snake, the boss and the spell card, each from about 60 lines', () => {
    const [[snake, ids], [boss], [card]] = ['snake', 'boss', 'spell-card'].map((name) => {
      expect(example(name).split('\n').length).toBeLessThan(65);
      return play(example(name));
    });
    for (const world of [snake, boss, card]) run(world, 3);
    expect([boss.view(Shot).size, card.view(Shot).size, snake.view(Position).size]).toEqual([4, 48, 14]);
    run(snake, 3);
    expect(gap(snake.get(ids.get('head'), Position), snake.get(ids.get('tail'), Position))).toBeLessThan(
      12 * 28,
    );
  });

  it.each([...rates, 0.5])(
    'spawn on time, in any order of reference, and through a snapshot, at %d Hz',
    (hz) => {
      const entities = [
        { id: 'late', at: 2.33, prefab: 'rider', components: { Parent: { y: 5 }, Velocity: { dy: 100 } } },
        { id: 'kept', components: { Position: { x: 1 }, Parent: { entity: 'cart' } } },
        { id: 'cart', components: { Position: { x: 50 }, Velocity: { dx: 10 } } },
      ];
      const [world, ids] = play({ prefabs: { rider: { Parent: { entity: 'cart', x: 7 } } }, entities });
      run(world, 2, hz);
      expect(world.has(ids.get('late'), Position)).toBe(false);
      const copy = worldWith(world.plugins);
      copy.restore(world.snapshot());
      run(copy, 2, hz);
      expectAt(copy, ids.get('late'), 97, 172);
      expectAt(copy, ids.get('kept'), 41, 0);
    },
  );

  it("work with a stranger's plugin", () => {
    const Leash = defineComponent(
      'Leash',
      { owner: entity(), length: f32(5, { min: 0 }) },
      { plugin: 'acme' },
    );
    const options = { plugins: [definePlugin({ name: 'acme', components: [Leash] })] };
    const data = { entities: [{ id: 'dog', components: { Leash: { owner: 'dog' } } }] };
    const [world, ids] = play(data, options);
    expect(world.get(ids.get('dog'), Leash)).toEqual({ owner: ids.get('dog'), length: 5 });
    expect(new Ajv().validate(jsonSchemas(options).scene, data)).toBe(true);
    expectError('INVALID_DATA', () => play(data), /Leash names no known component/);
  });

  it('name each fault once, where it is', () => {
    const text = `{ "scripts": { "bad": { "commands": [{ "type": "wiat" }] } },
"prefabs": { "egg": { "Shootable": { "prefab": "egg" } } },
"entities": [
{ "id": "a", "components": { "MovementScript": { "script": "bad" } } },
{ "id": "a", "components": { "Homing": { "target": "b" } } } ] }`;
    expect(places(() => readScene(text)).map((line) => line.split(' ').slice(0, 2).join(' '))).toEqual([
      '<text>:1:48 scripts.bad.commands[0].type',
      '<text>:2:21 prefabs.egg',
      '<text>:5:9 entities[1].id',
      '<text>:5:52 entities[1].components.Homing.target',
    ]);
    const cycle = {
      entities: ['a', 'b'].map((id) => ({ id, components: { Parent: { entity: id === 'a' ? 'b' : 'a' } } })),
    };
    expectError('INVALID_DATA', () => play(cycle), /entities\[\d\].*ride on or follow itself/);
    expectError('LIMIT_EXCEEDED', () => play({ entities: [{ count: 3e6 }, { count: 3e6 }] }), /4,000,000/);
  });
});

it('ships schemas that take what the readers take, and refuse what they refuse', () => {
  const schemas = jsonSchemas();
  const validators = {};
  const valid = (kind, data) => (validators[kind] ??= new Ajv().compile(schemas[kind]))(data);
  for (const name of ['snake', 'boss', 'spell-card']) expect(valid('scene', parse(example(name)))).toBe(true);
  expect(valid('script', JSON.parse(readFileSync('apps/demo/src/scenes/shooter/boss.json', 'utf8')))).toBe(
    true,
  );
  for (const machine of Object.values(machinePresets)) expect(valid('machine', machine)).toBe(true);
  for (const command of [
    { type: 'wiat' },
    { type: 'wait' },
    { type: 'wait', duration: -1 },
    { type: 'stop', x: 1 },
    { type: 'loop' },
  ])
    expect(valid('script', { commands: [command] })).toBe(false);
  expect(valid('machine', { initial: 'a', states: { a: { after: { 500: 'a' } } } })).toBe(false);
  expect(valid('scene', { entities: [{ components: { Position: { z: 1 } } }] })).toBe(false);
});

it.each([
  [
    '{\n  "commands": [\n    { "type": "stop" } // why\n\n    { "type": "stop" }\n  ]\n}',
    ':3:23 is not valid JSON: a comma is missing before "{"',
  ],
  ['{\n  "name": "a"\n  "commands": []\n}', ':2:14 is not valid JSON: a comma is missing before "commands"'],
  [
    '{\n  "commands": [\n    { "type": "stop",\n    { "type": "stop" }\n  ]\n}',
    ':3:21 is not valid JSON: the { of line 3 is not closed. Add a }',
  ],
  [
    '{\n  "params": {\n    "a": 1,\n  "name": "a",\n  "commands": []\n}',
    ':3:11 is not valid JSON: the { of line 2 is not closed',
  ],
  [
    '{\n\t"commands": [\n\t\t{ "type": "stop" }\n}',
    ':3:21 is not valid JSON: the [ of line 2 is not closed. Add a ]',
  ],
])('reports a missing sign where it belongs: %j', (text, message) =>
  expect(() => readScript(text)).toThrow(message),
);
