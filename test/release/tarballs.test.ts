import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { libraries, packages, withNeeds } from '../../tools/workspace.js';
import { blocksIn, programsIn } from '../support/doc-code';
import { projectIn, scratchFolder } from '../support/project';
import { typeErrorsIn } from '../support/type-errors';
import { pnpm } from './clone';

const folder = scratchFolder();
const checkout = projectIn(process.cwd());
const tarballOf = ({ name, manifest }) => join(folder, `kinema-${name}-${manifest.version}.tgz`);

let advice;
beforeAll(async () => {
  advice = await checkout.run(`npm run tarballs -- --to ${folder}`);
});

function emptyProject(name) {
  const project = projectIn(join(folder, name));
  project.write('package.json', '{ "private": true }');
  return project;
}

/** A project that has what a package's README says to install and what those declare, and nothing else. */
async function projectWith(one, manager) {
  const project = emptyProject(`${manager}-${one.name}`);
  const line = blocksIn(join(one.folder, 'README.md'), 'sh')[0].split(/\s+/);
  const named = packages.filter(({ manifest }) => line.includes(manifest.name));
  const needed = withNeeds(named);
  if (manager === 'npm') {
    await project.run(`npm install --prefer-offline ${needed.map(tarballOf).join(' ')}`);
    return project;
  }
  // Without hoisting, a package cannot reach what it has not declared.
  const overrides = Object.fromEntries(needed.map((each) => [each.manifest.name, `file:${tarballOf(each)}`]));
  project.write(
    'pnpm-workspace.yaml',
    JSON.stringify({ overrides, hoist: false, strictPeerDependencies: true }),
  );
  const direct = needed.filter(
    (each) => named.includes(each) || each.manifest.name in (one.manifest.peerDependencies ?? {}),
  );
  await project.run(`${pnpm} add --prefer-offline ${direct.map(tarballOf).join(' ')}`);
  return project;
}

it.each(packages)('$name passes publint', async (each) => {
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarballOf(each))).buffer },
    level: 'warning',
  });
  expect(messages).toEqual([]);
});

it.each(libraries)('$name passes Are The Types Wrong', async (each) => {
  expect(await checkout.run(`test/release/node_modules/.bin/attw ${tarballOf(each)}`)).toContain(
    'No problems found',
  );
});

describe.each(['npm', 'pnpm'])('under %s', (manager) => {
  it.each(libraries)("$name installs, and its README's example runs and type-checks", async (each) => {
    const project = await projectWith(each, manager);
    const [example] = programsIn(join(each.folder, 'README.md'));
    await project.expectToRun(example);
    expect(typeErrorsIn(['example.mts', 'example.cts'].map((file) => project.write(file, example)))).toBe('');
  });

  it("cli installs, and its README's example runs", async () => {
    const cli = packages.find(({ name }) => name === 'cli');
    const project = await projectWith(cli, manager);
    expect(await project.run(blocksIn('packages/cli/README.md', 'sh')[1])).toMatch(/^0\.5,.*,15,0$/m);
    expect(project.read('hop.svg')).toContain('<svg');
  });
});

it('prints an install line that is enough for the first program', async () => {
  const project = emptyProject('advised');
  await project.run(/^npm install .*/m.exec(advice)[0]);
  expect(readdirSync(join(project.folder, 'node_modules/@kinema'))).toHaveLength(4);
  await project.expectToRun(programsIn('README.md')[0]);
});

it('builds in a Vite app with no configuration, which leaves out what it does not import', async () => {
  const project = emptyProject('vite');
  await project.run(`npm install --prefer-offline ${libraries.map(tarballOf).join(' ')}`);
  project.write('index.html', '<script type="module" src="./main.js"></script>');
  const markers = [
    'kinema/movement-sine',
    'kinema/bounds',
    'Knockback',
    'easeInOutBounce',
    'kinema/bulletml',
  ];
  async function markersIn(code) {
    project.write('main.js', code);
    const { output } = await build({
      root: project.folder,
      configFile: false,
      logLevel: 'silent',
      build: { write: false },
    });
    return markers.filter((marker) => output[0].code.includes(marker));
  }

  const names = libraries.map(({ manifest }) => manifest.name);
  const imports = names.map((name, i) => `import * as p${i} from '${name}';`).join('\n');
  expect(await markersIn(`${imports}\nconsole.log(${names.map((_, i) => `p${i}`)});`)).toEqual(markers);
  expect(await markersIn(programsIn('README.md')[0])).toEqual(['kinema/movement-sine']);
});
