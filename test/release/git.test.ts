import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { libraries, packages } from '../../tools/workspace.js';
import { blocksIn, programsIn } from '../support/doc-code';
import { projectIn, scratchFolder } from '../support/project';
import { typeErrorsIn } from '../support/type-errors';
import { cloneTo } from './clone';

const folder = scratchFolder();
const game = projectIn(join(folder, 'game'));
const exampleOf = (each) => programsIn(join(each.folder, 'README.md'))[0].replaceAll('@kinema/', 'kinema/');

beforeAll(async () => {
  const clone = await cloneTo(join(folder, 'kinema'));
  await game.run(`npm init -y && npm install git+file://${clone.folder}`);
});

it.each(libraries)("gives kinema/$name, on which its README's example runs", (each) =>
  game.expectToRun(exampleOf(each)),
);

it('gives types for every subpath, to both kinds of module', () => {
  const files = libraries.flatMap((each) =>
    ['mts', 'cts'].map((extension) => game.write(`${each.name}.${extension}`, exampleOf(each))),
  );
  expect(typeErrorsIn(files)).toBe('');
  const wrong = "import { Position } from 'kinema/movement-core';\nPosition({ x: 'left' });";
  expect(typeErrorsIn([game.write('wrong.mts', wrong)])).toContain(
    "'string' is not assignable to type 'number'",
  );
});

it('gives the subpaths of movement-core, and its kernel helpers', async () => {
  await game.expectToRun(
    "import { driverFields } from 'kinema/movement-core/plugins';\nconsole.log('status' in driverFields()); // true",
  );
  expect(game.read('node_modules/kinema/packages/movement-core/kernels/lib/lanes.ts')).toContain(
    'export function',
  );
});

it('gives the command and the JSON Schemas', async () => {
  expect(await game.run(blocksIn('packages/cli/README.md', 'sh')[1])).toMatch(/^0\.5,.*,15,0$/m);
  expect(await game.run(`node -p "require('kinema/formats/schemas/scene.json').title"`)).toBe(
    'A Kinema scene\n',
  );
});

it('depends on just what the packages do', () => {
  const theirs = packages
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@kinema/'));
  expect(JSON.parse(readFileSync('package.json', 'utf8')).dependencies).toEqual(Object.fromEntries(theirs));
});
