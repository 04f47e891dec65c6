// Compiles each kernels/*.ts of the packages given, or of the working directory's, to src/generated/*.ts. That holds the
// WebAssembly as an array of bytes: it needs no decoding, no fetch and no bundler set-up.
import asc from 'assemblyscript/asc';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';

// No runtime and no static data: every module imports only the world's memory, and shares it with the others.
const flags =
  '-O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert --use abort= --disableWarning 112';

// The helpers are read from the workspace, since an install from git has no links to its packages.
const installed = /^.*node_modules[\\/]@kinema(?=[\\/])/;
const packages = () => resolve(import.meta.dirname, '../../packages');

const ownHelper = /(?<!@noinline\s*\*\/\n)^(?=function )/gm;
const libraryHelper = /(?<!@noinline\s*\*\/\n)^(?=(export )?function )/gm;

/**
 * The `columns` of a kernel. Parameters in a row such as `polar_speed, polar_angle` stand for one argument of the twin.
 * @param {string} source
 */
function columnsIn(source) {
  /** @type {Record<string, (string[] | null)[]>} */
  const functions = {};
  for (const [, name, parameters] of source.matchAll(/^export function (\w+)\(([^)]*)\)/gm)) {
    /** @type {(string[] | null)[]} */
    const list = [];
    let last;
    for (const [, owner, column] of parameters.matchAll(/(?:([a-z]+)_)?(\w+):/gi)) {
      if (owner && owner === last) list.at(-1)?.push(column);
      else list.push(owner ? [column] : null);
      last = owner;
    }
    if (list.some(Boolean)) functions[name] = list;
  }
  return functions;
}

/**
 * @param {string} file
 * @returns {Promise<Uint8Array>}
 */
async function compile(file) {
  /** @type {Uint8Array | undefined} */
  let binary;
  const { error } = await asc.main([file, '--outFile', 'kernel.wasm', ...flags.split(' ')], {
    stderr: process.stderr,
    // Every helper is inlined, unless its comment ends in `@noinline`. The decorator is added here because Prettier and ESLint cannot parse it on a function.
    readFile: (name, baseDir) =>
      readFile(resolve(baseDir, name).replace(installed, packages), 'utf8').then(
        (text) => text.replace(name === file ? ownHelper : libraryHelper, '@inline '),
        () => null,
      ),
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`${file} did not compile`, { cause: error });
  return binary;
}

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ['.']) {
  process.chdir(folder);
  await mkdir('src/generated', { recursive: true });
  for (const name of (await readdir('kernels')).filter((file) => file.endsWith('.ts'))) {
    const bytes = await compile(`kernels/${name}`);
    const source = `export const wasm = (): Uint8Array<ArrayBuffer> => new Uint8Array([${bytes.join(',')}]);`;
    const columns = JSON.stringify(columnsIn(await readFile(`kernels/${name}`, 'utf8')));
    await writeFile(
      `src/generated/${name}`,
      `// Generated from kernels/${name}.\n${source}\nexport const columns = ${columns};\n`,
    );
  }
}
