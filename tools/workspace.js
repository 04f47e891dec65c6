import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/**
 * @typedef {Record<string, string>} Ranges
 * @typedef {{ name: string, version: string, description: string, exports?: object, dependencies?: Ranges, peerDependencies?: Ranges }} Manifest
 * @typedef {{ name: string, folder: string, manifest: Manifest }} Package `name` is without the scope.
 */

/** @type {Package[]} The packages that are published. */
export const packages = readdirSync(join(root, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const folder = join(root, 'packages', name);
    return { name, folder, manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) };
  });

/** Those that can be imported, which is all but the command. */
export const libraries = packages.filter(({ manifest }) => manifest.exports);

/**
 * The packages given, and all of Kinema's that they need.
 * @param {Package[]} wanted
 */
export function withNeeds(wanted) {
  const needed = new Set(wanted);
  for (const { manifest } of needed) {
    const ranges = { ...manifest.peerDependencies, ...manifest.dependencies };
    for (const each of packages) if (each.manifest.name in ranges) needed.add(each);
  }
  return [...needed];
}
