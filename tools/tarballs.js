// Writes a tarball for each built package, and prints how to install the packages that are named.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packages, root, withNeeds } from './workspace.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { to: { type: 'string' } } });
const folder = resolve(root, values.to ?? 'tarballs');

/** @param {string} name With or without the scope. */
function find(name) {
  const found = packages.find((each) => each.name === name.replace('@kinema/', ''));
  if (found) return found;
  console.error(`There is no package "${name}". There are: ${packages.map((each) => each.name).join(', ')}.`);
  process.exit(2);
}

/** @param {import('./workspace.js').Package} each */
const tarballOf = ({ name, manifest }) => join(folder, `kinema-${name}-${manifest.version}.tgz`);

const wanted = positionals.length > 0 ? positionals : ['movement-linear', 'movement-sine'];
const needed = withNeeds(wanted.map(find));

execFileSync('pnpm', ['--filter', './packages/*', 'pack', '--pack-destination', folder], {
  cwd: root,
  stdio: ['ignore', 'ignore', 'inherit'],
  shell: process.platform === 'win32',
});

const files = needed.map((each) => `"${tarballOf(each)}"`).join(' ');
const overrides = needed.map((each) => `  '${each.manifest.name}': file:${tarballOf(each)}`).join('\n');
console.log(`
Wrote ${packages.length} tarballs to ${folder}.

To install ${wanted.join(', ')} with all that is needed, run this in your project:

npm install ${files}

pnpm looks for a package's dependencies in the registry, so first put this in your pnpm-workspace.yaml:

overrides:
${overrides}

For other packages, name them: npm run tarballs -- emitter movement-bezier`);
