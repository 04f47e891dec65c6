import { createWorld, defineComponent, defineKernel, f64 } from '@kinema/ecs-core';
import { sin } from '@kinema/movement-core';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { libraries } from '../tools/workspace.js';
import { linkedProject } from './support/project';
import { thorough } from './support/sizes';

const project = linkedProject();

it('lets the ESM and CommonJS copies work together', async () => {
  const code = `
    import { createRequire } from 'node:module';
    import { createWorld, KinemaError } from '@kinema/ecs-core';
    import { Frozen, Position } from '@kinema/movement-core';
    import { linearMovement } from '@kinema/movement-linear';
    const require = createRequire(import.meta.url);
    const [core, sine] = [require('@kinema/movement-core'), require('@kinema/movement-sine')];
    const world = createWorld().use(linearMovement()).use(sine.sineMovement());
    const e = world.spawn(Position(), core.Velocity({ dx: 4 }), sine.Wave({ amplitude: 3, frequency: Math.PI }), Frozen({ duration: 0.5 }));
    world.step(1);
    try { core.Position({ x: NaN }); } catch (error) { console.log(error instanceof KinemaError); }
    console.log(Object.values(world.get(e, Position)).map(Math.round).join(), core.deltaOf(world, e) === 0.5);`;
  project.write('mixed.mjs', code);
  expect(await project.run('node mixed.mjs')).toBe('true\n2,3 true\n');
});

it('ships its JSON Schemas', async () => {
  expect(await project.run(`node -p "require('@kinema/formats/schemas/scene.json').title"`)).toBe(
    'A Kinema scene\n',
  );
});

it.runIf(thorough)('declares as values just what is there at run time', async () => {
  const typesOf = ({ folder }) => join(folder, 'dist/index.d.ts');
  const program = ts.createProgram(libraries.map(typesOf), { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  for (const each of libraries) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(typesOf(each)));
    const declared = checker.getPropertiesOfType(checker.getTypeOfSymbol(module)).map(({ name }) => name);
    const found = await project.run(`node -p "Object.keys(require('${each.manifest.name}')).join()"`);
    expect(declared.sort()).toEqual(found.trim().split(',').sort());
  }
});

it.each(['plugins', 'data'])("passes on the root's own values from movement-core/%s", async (name) => {
  const code = `
    import { createRequire } from 'node:module';
    import * as root from '@kinema/movement-core';
    import * as part from '@kinema/movement-core/${name}';
    const require = createRequire(import.meta.url);
    const pairs = [[part, root], [require('@kinema/movement-core/${name}'), require('@kinema/movement-core')]];
    for (const [some, all] of pairs) console.log(Object.keys(some).filter((key) => some[key] && some[key] === all[key]).sort().join());`;
  project.write(`${name}.mjs`, code);
  const expected = Object.keys(await import(`../packages/movement-core/src/entries/${name}.ts`)).sort();
  expect(await project.run(`node ${name}.mjs`)).toBe(`${expected}\n${expected}\n`);
});

it.runIf(thorough)("lets a stranger's kernel use the helpers, with the bits of `sin`", async () => {
  project.write(
    'sines.ts',
    `import { doubles, setDoubles } from '@kinema/movement-core/kernels/lib/lanes';
    import { list } from '@kinema/movement-core/kernels/lib/rows';
    import { forSine, sines, wrapped } from '@kinema/movement-core/kernels/lib/trig';
    export function run(angles: usize): void {
      setDoubles(list(0), 0, forSine(wrapped(doubles(angles, 0))));
      sines(list(0), angles, 16);
    }`,
  );
  const flags = '-O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert --use abort=';
  await project.run(
    `node ${resolve('node_modules/assemblyscript/bin/asc.js')} sines.ts --outFile sines.wasm ${flags}`,
  );
  const wasm = () => new Uint8Array(readFileSync(join(project.folder, 'sines.wasm')));
  const Turned = defineComponent('Turned', { angle: f64() });
  const world = createWorld({ backend: 'simd' });
  const entities = [0.7, -40].map((angle) => world.spawn(Turned({ angle })));
  world.kernel(defineKernel({ wasm, twin: { run() {} } })).run(world.storage(Turned).columns.angle);
  expect(entities.map((e) => world.get(e, Turned).angle)).toEqual([sin(0.7), sin(-40)]);
});
