import { Collider } from '@kinema/collision';
import { defineComponent, definePrefab, text } from '@kinema/ecs-core';
import { readScene } from '@kinema/formats';
import { expect, it } from 'vitest';

function warningsOf(data, options) {
  const warnings = [];
  readScene(JSON.stringify(data), {
    ...options,
    onWarning: ({ path, message }) => warnings.push(`${path} ${message}`),
  });
  return warnings;
}

const asking = { entities: [{ components: { Collider: { hits: 'enemy default' } } }] };

it('warns of each layer that is asked for and that nothing is on', () => {
  const prefabs = { bat: { 'kinema/Collider': { layer: 'enemys' }, Targeting: { layer: 'hero' } } };
  expect(warningsOf({ ...asking, prefabs })).toEqual([
    expect.stringMatching(/^entities\[0].components.Collider.hits names the layer "enemy", .*"enemys"/),
    expect.stringMatching(/^prefabs.bat.Targeting.layer names the layer "hero"/),
  ]);
});

it("counts a machine's colliders, and those of the game's prefabs", () => {
  const machines = {
    mood: { initial: 'angry', states: { angry: { add: { Collider: { layer: 'enemy' } } } } },
  };
  expect(warningsOf({ ...asking, machines })).toEqual([]);
  expect(
    warningsOf(asking, { assets: [definePrefab('bat', Collider({ layer: 'enemy', hits: 'moth' }))] }),
  ).toEqual([]);
});

it('warns of a layer in a guard', () => {
  const guard = { type: 'touching', params: { layer: 'lava' } };
  const machines = { mood: { initial: 'a', states: { a: { on: { GO: { target: 'b', guard } } }, b: {} } } };
  expect(warningsOf({ machines })).toEqual([expect.stringContaining('params.layer names the layer "lava"')]);
});

it("leaves a game's own Collider alone", () =>
  expect(warningsOf(asking, { components: [defineComponent('Collider', { hits: text() })] })).toEqual([]));
