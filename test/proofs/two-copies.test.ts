import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { gauntlet, play } from './gauntlet';
import { sized } from '../support/sizes';

const TICKS = sized(300, 1000);
const names = readdirSync('packages').filter((name) => name !== 'cli');

// A CommonJS package loads the CommonJS cores, and an ES module the others. So any mixture has both copies of each.
it.each([0, 1])('gives the same bits when every second package is its CommonJS copy (%d)', (parity) => {
  const alias = Object.fromEntries(
    names.map((name, i) => [
      `@kinema/${name}`,
      resolve('packages', name, i % 2 === parity ? 'dist/index.cjs' : 'dist/index.js'),
    ]),
  );
  const contents = `import { gauntlet, play } from './test/proofs/gauntlet'; console.log(play(gauntlet(), ${TICKS}).checksum());`;
  const external = [resolve('packages/*')];
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    write: false,
    format: 'cjs',
    alias,
    external,
    tsconfigRaw: '{}',
    outfile: 'mixed.js',
  }).outputFiles;
  expect(text).toMatch(/index\.cjs"[^]*index\.js"|index\.js"[^]*index\.cjs"/);
  const printed = execFileSync(process.execPath, ['-'], { input: text, encoding: 'utf8' });
  expect(printed.trim()).toBe(play(gauntlet(), TICKS).checksum());
});
