import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { blocksIn, programsIn } from './support/doc-code';
import { linkedProject, projectIn } from './support/project';
import { thorough } from './support/sizes';
import { typeErrorsIn } from './support/type-errors';

const within = (folder) =>
  readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const folders = ['packages', 'examples', 'apps', 'docs'].flatMap((top) => [
  top,
  ...within(top).map(({ name }) => join(top, name)),
]);
const pages = ['.', '.changeset', ...folders].flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => /(?<!\.api)\.md$/.test(file))
    .map((file) => join(folder, file)),
);

const project = linkedProject();
// The tutorial needs a browser and an install, and is followed by a release test.
const programs = pages
  .filter((page) => !page.endsWith('tutorial.md'))
  .flatMap((page) => programsIn(page).map((code, i) => [`${page} (${i + 1})`, code]));

it.each(programs)('runs %s on the built packages, and prints what it says', (_, code) =>
  project.expectToRun(code),
);

it.runIf(thorough)('type-checks those programs against the built types', () => {
  expect(programs.length).toBeGreaterThan(20);
  const files = programs.map(([name, code]) => project.write(`${name.replace(/\W+/g, '-')}.mts`, code));
  expect(typeErrorsIn(files)).toBe('');
});

it.runIf(thorough)('lets the compiler find each kind of mistake in a typed script, and no other', () => {
  const wrong = [
    "{ type: 'moveTwo', sped: 3 }",
    "{ type: 'moveTo', x: 1, sped: 3 }",
    "{ type: 'moveBy', x: 1, speed: 3, ease: 'easeSideways' }",
    "{ type: 'wait', duration: true }",
    "{ type: 'loop', commands: [{ type: 'stopp' }] }",
    "{ type: 'followPath', path: 'swoop', duration: 1 }",
    "{ type: 'fire', prefab: 'shot', pattern: 'rung' }",
  ];
  const right = [
    "{ type: 'moveBy', x: '-$far', y: { random: [1, 2] }, duration: 1 }",
    "{ type: 'aim', speed: 3, angle: '90deg' }",
    "{ type: 'fire', prefab: 'shot', pattern: 'ring', count: 8 }",
  ];
  const declare = (command) => `void ({ commands: [${command}] } satisfies TypedScript<FireCommand>);`;
  const code = [
    "import type { FireCommand } from '@kinema/emitter';",
    "import type { TypedScript } from '@kinema/movement-script';",
    ...wrong.map((command) => `// @ts-expect-error\n${declare(command)}`),
    ...right.map(declare),
  ];
  expect(typeErrorsIn([project.write('typed-script.mts', code.join('\n'))])).toBe('');
});

it('has JSON that the command accepts', async () => {
  const files = pages
    .flatMap((page) => blocksIn(page, 'json'))
    .map((text, i) => project.write(`${i}.json`, text));
  const checked = await projectIn('.').run(`node tools/kinema.js check --json ${files.join(' ')}`);
  expect(JSON.parse(checked)).toMatchObject({ files: files.length, problems: [] });
});

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');
const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('has no link to a file or a heading that is not there', () => {
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]*))?/g)].map(
      ([, file, anchor]) => ({
        page,
        file: file ? join(page, '..', file) : page,
        anchor,
      }),
    ),
  );
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(10);
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

it("lists every page and package in the README's tables", () => {
  const listed = pages.filter((page) => /^(docs.[\w-]+|packages.[\w-]+.README)\.md$/.test(page));
  expect(listed.filter((page) => !proseOf('README.md').includes(`(${page.replaceAll('\\', '/')})`))).toEqual(
    [],
  );
});
