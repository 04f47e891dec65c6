import { createWorld, KinemaError } from '@kinema/ecs-core';
import { machinePresets } from '@kinema/movement-states';
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { sized } from '../../../test/support/sizes';
import { asSceneData, readScene, spawnScene } from '../src';

const files = {
  ...Object.fromEntries(
    readdirSync('examples/files').map((name) => [name, readFileSync(`examples/files/${name}`, 'utf8')]),
  ),
  machine: JSON.stringify(machinePresets.topDown),
  bulletml: readFileSync('apps/demo/src/patterns/fireworks.xml', 'utf8'),
  tmx: '<map><group offsetx="1"><objectgroup><object id="1" x="2" rotation="9"><properties><property name="a" type="int" value="1"/></properties><polygon points="0,0 3,4"/></object></objectgroup></group></map>',
  tmj: '{"layers":[{"layers":[{"objects":[{"id":1,"x":2,"polyline":[{"x":1,"y":2}],"properties":[{"name":"a","type":"int","value":1}]}]}]}]}',
  schedule: 'SPAWN 0\nAT TIME 10\nMOVE TO 1, 2, 3\n',
};
const junk = [
  'null',
  '[]',
  '{}',
  'true',
  '""',
  '"constructor"',
  '"__proto__"',
  '"$asset"',
  '{"$asset":"x"}',
  '{"isAsset":true}',
  '[null]',
  '-1',
  '0',
  '1e999',
  '1e30',
  '"',
  ',',
  '<',
  '\n',
  '😀',
];
const TOKEN = /"[^"\n]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.-]+|\s+|[^]/g;

it.each(Object.keys(files))('gives a result or a located KinemaError for any mutation of %s', (name) => {
  const mutation = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.constantFrom('junk', 'junk', 'copy', 'drop'),
    fc.boolean(),
  );
  const property = fc.property(fc.array(mutation, { minLength: 1, maxLength: 2 }), (mutations) => {
    let text = files[name];
    for (const [at, pick, kind, fine] of mutations) {
      const tokens = text.match(fine ? /"[^"\n]*"|[\w.-]+|[^]/g : TOKEN) ?? [''];
      const values = tokens.flatMap((token, i) => (token.length > 1 || /\d/.test(token) ? i : []));
      tokens[values[at % values.length] ?? 0] =
        kind === 'junk' ? junk[pick % junk.length] : kind === 'copy' ? tokens[pick % tokens.length] : '';
      text = tokens.join('');
    }
    try {
      const world = createWorld({ backend: 'js' });
      spawnScene(world, readScene(JSON.stringify(asSceneData(text))));
      world.step(0.05);
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
      expect(error.message).toMatch(/^<text>:\d+:\d+ /);
    }
  });
  fc.assert(property, { seed: 6, numRuns: sized(25, 250) });
});
