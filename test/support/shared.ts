import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of public sample data, which is kept beside the checkout. Without it, says that its tests are skipped. */
export function findShared(path) {
  const found = fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
  if (existsSync(found)) return found;
  process.stderr.write(`Skipped: the tests that need ../shared/${path}, which is not there.\n`);
  return undefined;
}
