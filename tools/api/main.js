// Writes the API reports, the reference and the table of the tick. With `--check` it only compares them.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { libraries, root } from '../workspace.js';
import { referenceFor } from './reference.js';
import { reportOn } from './reports.js';
import { tickPage } from './tick.js';

const index = [
  '# API reference',
  '',
  '`npm run api` generates these pages from the packages. Lengths are in pixels, times in seconds and angles in radians.',
  '',
  '| Package | Job |',
  '|-|-|',
  ...libraries.map(
    ({ name, manifest }) => `| [\`${manifest.name}\`](${name}.md) | ${manifest.description} |`,
  ),
].join('\n');

const files = new Map([
  ['docs/api/README.md', `${index}\n`],
  ['docs/tick.md', tickPage()],
]);
for (const library of libraries) {
  files.set(`packages/${library.name}/${library.name}.api.md`, reportOn(library));
  for (const [name, page] of await referenceFor(library)) files.set(`docs/api/${name}.md`, `${page}\n`);
}

/** @param {string} message */
function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const [file, text] of files) {
  const path = join(root, file);
  if (file.startsWith('docs') && text.includes('(undocumented)'))
    complain(`An export or a component's field has no doc comment: see "(undocumented)" in ${file}.`);
  if (!process.argv.includes('--check')) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8').replaceAll('\r', '') !== text) {
    complain(
      `${file} does not match the packages. If the change is meant, run "npm run api" and add a changeset.`,
    );
  }
}
