// Compiles the kernel, and writes its bytes as a module, so that a game has nothing to fetch or await.
import asc from 'assemblyscript/asc';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

process.chdir(import.meta.dirname);
mkdirSync('dist', { recursive: true });
// No runtime and no static data: the module imports only the world's memory.
const flags = '-O3 --runtime stub --enable simd --importMemory --noExportMemory --noAssert --use abort=';
const { error } = await asc.main(['kernels/shake.ts', '--outFile', 'dist/shake.wasm', ...flags.split(' ')], {
  stderr: process.stderr,
});
if (error) throw error;
writeFileSync(
  'dist/shake.js',
  `export const wasm = () => new Uint8Array([${[...readFileSync('dist/shake.wasm')]}]);\n`,
);
