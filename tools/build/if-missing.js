// Every package's `prepack`: builds the packages if that has not been done, so that none is ever published empty.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { packages, root } from '../workspace.js';

// Changesets packs several at once. The first builds, and the others wait for it.
const release = await lockfile.lock(join(root, 'node_modules/.bin'), {
  stale: 600_000,
  retries: { retries: 2400, factor: 1, minTimeout: 250 },
});
try {
  const isBuilt = packages.every(({ folder, manifest }) =>
    existsSync(join(folder, manifest.exports ? 'dist/index.d.ts' : 'dist/main.js')),
  );
  if (!isBuilt) execSync('npm run build', { cwd: root, stdio: ['ignore', 2, 2] });
} finally {
  await release();
}
