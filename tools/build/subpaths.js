import { transform } from 'esbuild';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { subpathsIn } from '../subpaths.js';

/**
 * Writes a package's subpaths. They only pass on what its root exports, so no code and no type is there twice.
 * @param {string} folder The package's.
 * @param {string} target The folder to write to.
 * @param {string} root The built root's path from there, without an extension.
 */
export async function writeSubpaths(folder, target, root) {
  for (const { name, exports } of subpathsIn(folder)) {
    await mkdir(target, { recursive: true });
    for (const c of ['', 'c']) {
      const source = `export { ${exports.join(', ')} } from '${root}.${c}js';\n`;
      const { code } = await transform(source, { loader: 'ts', format: c ? 'cjs' : 'esm', platform: 'node' });
      await writeFile(join(target, `${name}.${c}js`), code);
      await writeFile(join(target, `${name}.d.${c}ts`), source);
    }
  }
}
