import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { libraries } from '../tools/workspace.js';
import { linkedProject } from './support/project';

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

it('declares as values just what is there at run time', async () => {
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
