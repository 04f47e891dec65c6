import { parseBulletML } from '@kinema/bulletml';
import { defineScript } from '@kinema/movement-script';
import { emitters, Fired, Shootable } from '@kinema/emitter';
import { jsonSchemas, readScript } from '@kinema/formats';
import { bezierMovement, linePath, pathKind } from '@kinema/movement-bezier';
import { Parent, Position } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { expectError } from './support/errors';
import { createWorld, defineComponent, defineEvent, definePrefab, f32, prefabKind } from '@kinema/ecs-core';

it("leaves common names to the game's own components and events", () => {
  const world = createWorld().use(emitters());
  const own = ['Children', 'Blend', 'Beneath'].map((name) => defineComponent(name, { n: f32() }));
  const heard = [];
  world.on(defineEvent('Fired'), () => heard.push('own'));
  world.on(Fired, () => heard.push('built in'));
  const ship = world.spawn(
    Position(),
    Shootable({ prefab: definePrefab('shot') }),
    ...own.map((type) => type({ n: 3 })),
  );
  world.spawn(Parent({ entity: ship }));
  world.step(0.1);
  expect(own.map((type) => world.get(ship, type).n)).toEqual([3, 3, 3]);
  expect(heard).toEqual(['built in']);
});

it('keeps reserved components out of the schemas', () => {
  expect(JSON.stringify(jsonSchemas())).not.toContain('"kinema/');
});

it('finds an asset by name only if it is of the kind asked for', () => {
  const path = linePath(
    [0, 1].map((x) => ({ x, y: 0 })),
    { name: 'way' },
  );
  const world = createWorld().use(bezierMovement()).register(path);
  expect([world.asset('way'), world.asset('way', pathKind), world.asset('way', prefabKind)]).toEqual([
    path,
    path,
    undefined,
  ]);
});

it('refuses a misspelt rule of a field', () => {
  expectError('UNKNOWN_FIELD', () => f32(0, { minimum: 0 }), /minimum/);
});

it("names the field in a rule's fault", () => {
  const Range = defineComponent(
    'Range',
    { low: f32() },
    { validate: () => ({ path: 'low', message: 'is too low' }) },
  );
  expectError('INVALID_VALUE', () => Range(), /Range\.low is too low/);
});

it('tells apart assets of two kinds that share a name', () => {
  const path = linePath(
    [0, 1].map((x) => ({ x, y: 0 })),
    { name: 'way' },
  );
  const data = { commands: [{ type: 'followPath', path: 'way', speed: 1 }] };
  const script = defineScript(data, { plugins: [bezierMovement()], assets: [path, definePrefab('way')] });
  expect(script.dependencies).toEqual([path]);
});

it.each([
  () => defineScript({ commands: [] }, { plugin: [] }),
  () => readScript('{ "commands": [] }', { plugin: [] }),
  () => parseBulletML('<bulletml/>', { nam: 'ring' }),
])('refuses a misspelt option: %s', (call) => expectError('UNKNOWN_FIELD', call, /Did you mean/));
