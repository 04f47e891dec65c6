// Builds the root package, which an install from git gets: every library as a subpath, and the command.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { libraries, root } from '../workspace.js';

// `prepare` also runs on every install in a developer's own clone, which has no use for this.
const isOwnInstall =
  process.env.npm_lifecycle_event === 'prepare' && (process.env.INIT_CWD + sep).startsWith(root + sep);
if (isOwnInstall) process.exit();

const [{ build }, { buildLibraries }, { writeSubpaths }] = await Promise.all([
  import('tsup'),
  import('./library.js'),
  import('./subpaths.js'),
]);

/**
 * Points each import of another package at its file here, so that nothing is there twice.
 * @param {string} folder
 * @returns {import('esbuild').Plugin}
 */
const siblingsIn = (folder) => ({
  name: 'siblings',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^@kinema\// }, ({ path }) => ({
      path: `${path.replace('@kinema', folder)}.${bundler.initialOptions.format === 'cjs' ? 'cjs' : 'js'}`,
      external: true,
    })),
});

/** @type {(cwd: string, ...args: string[]) => unknown} */
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, stdio: 'inherit' });

const withKernels = libraries
  .map(({ folder }) => folder)
  .filter((folder) => existsSync(join(folder, 'kernels')));
node(root, join(import.meta.dirname, 'kernels.js'), ...withKernels);
await buildLibraries(
  Object.fromEntries(libraries.map(({ name }) => [name, `packages/${name}/src/index.ts`])),
  {
    types: { paths: { '@kinema/*': [join(root, 'packages/*/src/index.ts')] } },
    plugins: [siblingsIn('.')],
  },
);
for (const { name, folder } of libraries) await writeSubpaths(folder, join('dist', name), `../${name}`);
await build({
  entry: ['packages/cli/src/main.ts'],
  outDir: 'dist/cli',
  config: false,
  tsconfig: 'tsconfig.base.json',
  format: 'esm',
  target: 'node20',
  esbuildPlugins: /** @type {never} */ ([siblingsIn('..')]),
});
node(root, 'packages/formats/write-schemas.js', 'dist/formats.js');
