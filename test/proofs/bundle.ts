import { buildSync } from 'esbuild';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';

/** A module of this folder with the built packages, minified, as a script that puts its exports on the global `proof`. */
export function bundle(file) {
  const alias = Object.fromEntries(
    readdirSync('packages').map((name) => [`@kinema/${name}`, resolve('packages', name, 'dist/index.js')]),
  );
  const options = {
    bundle: true,
    minify: true,
    write: false,
    globalName: 'proof',
    target: 'es2022',
    tsconfigRaw: '{}',
  };
  return buildSync({ ...options, alias, entryPoints: [resolve('test/proofs', file)] }).outputFiles[0].text;
}
