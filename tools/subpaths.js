// A package's subpaths. Each is a file in `src/entries` that lists some of the root's exports, under a line that says what
// they are for.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * @param {string} folder The package's.
 * @returns {{ name: string, purpose: string, exports: string[] }[]} The name of a type begins with `type `.
 */
export function subpathsIn(folder) {
  const entries = join(folder, 'src/entries');
  return (existsSync(entries) ? readdirSync(entries) : []).map((file) => {
    const text = readFileSync(join(entries, file), 'utf8');
    return {
      name: basename(file, '.ts'),
      purpose: text.slice(3, text.indexOf('\n')).trim(),
      exports: [...text.matchAll(/^export \{([^}]*)\}/gm)].flatMap(
        ([, list]) => list.match(/\w[\w ]*\w/g) ?? [],
      ),
    };
  });
}
