// Builds the package in the working directory. `--no-types` is much quicker, and enough to run it.
import { buildLibraries } from './library.js';
import { writeSubpaths } from './subpaths.js';

await buildLibraries(
  { index: 'src/index.ts' },
  { types: process.argv.includes('--no-types') ? undefined : {} },
);
await writeSubpaths('.', 'dist', './index');
