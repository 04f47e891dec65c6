import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** The code of a page's fenced blocks in some languages, such as `'js|ts'`. */
export const blocksIn = (page, languages) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`(?:${languages})\\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code,
  );

/** A block that begins with an import starts a program, and any other goes on with the last. */
export function programsIn(page) {
  const programs = [];
  for (const code of blocksIn(page, 'js|ts'))
    programs.push(code.startsWith('import ') ? code : programs.pop() + code);
  return programs;
}

/** The lines that a program's comments say it prints. */
export const promisedBy = (code) =>
  [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);

/** A program's output as lines, with its numbers as the docs round them. */
export const asPromised = (output) =>
  output
    .replace(/\d+\.\d{3,}/g, (number) => String(Number(Number(number).toFixed(2))))
    .split('\n')
    .filter(Boolean);

/** A program as an ES module and as CommonJS, by file extension. */
export const formsOf = (code) =>
  Object.entries({ mjs: ts.ModuleKind.ES2022, cjs: ts.ModuleKind.CommonJS }).map(([extension, module]) => [
    extension,
    ts.transpile(code, { module, target: ts.ScriptTarget.ES2022 }),
  ]);
