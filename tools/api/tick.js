// The manual's table of the tick, from the comments in the source of `Phase`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../workspace.js';

/** `docs/tick.md`, with its table brought up to date. */
export function tickPage() {
  /** @param {string} file */
  const read = (file) => readFileSync(join(root, file), 'utf8').replaceAll('\r', '');
  const [phases, stages] = read('packages/movement-core/src/tick/phase.ts').split('export const Stage');
  const rows = [...phases.matchAll(/^ {2}\/\*\*\n([^]*?)\*\/\n {2}(\w+):/gm)].map(([, comment, name]) => {
    const [runs, afterwards] = comment.replace(/\s*^ *\*/gm, '').split('Afterwards:');
    const bold = stages.includes(` ${name}:`) ? '**' : '';
    return `| ${bold}\`${name}\`${bold} | ${runs.trim()} | ${afterwards.trim()} |`;
  });
  const table = ['| `Phase` | What runs | Afterwards |', '|-|-|-|', ...rows].join('\n');
  return read('docs/tick.md').replace(
    /(?<=prettier-ignore-start -->\n)[^]*(?=<!-- prettier-ignore-end)/,
    () => `${table}\n`,
  );
}
