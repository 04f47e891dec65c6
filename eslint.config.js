import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

const packages = readdirSync(new URL('packages', import.meta.url));

/** The rows of docs/architecture.md. A package that is not listed is a kind of motion, in row 4. */
const rows = {
  'ecs-core': 1,
  'movement-core': 2,
  'movement-linear': 3,
  collision: 3,
  terrain: 3,
  formats: 5,
  cli: 6,
};
const rowOf = (name) => rows[name] ?? 4;

const publicEntryOnly = {
  regex: '^@kinema/(?!movement-core/(plugins|data)$)[^/]+/|^(\\.\\./)+(packages/)?[a-z-]+/(src|dist)(/|$)',
  message: 'Import another package through its public entry.',
};

/** The folders of the cores, as in docs/architecture.md. Each imports only from those before it. */
const rooms = {
  'ecs-core': ['components', 'storage'],
  'movement-core':
    'maths data tick rows hierarchy clocks travel drivers offsets following urges behaviours step features host entries'.split(
      ' ',
    ),
};
/** What stands above those of `ecs-core`. These need one another, since hooks, systems and assets are given the world. */
const aboveStorage =
  'assets edits plugins replay snapshot views cache events kernel resources state tables world'.split(' ');

function importRules(name) {
  const row = rowOf(name);
  const allowed = packages.filter((other) => rowOf(other) < row);
  const patterns = [
    publicEntryOnly,
    {
      regex: `^@kinema/(?!(${allowed.join('|')})(/|$))`,
      message: `${name} is in row ${row}, and imports only from the rows below.`,
    },
  ];
  if (row <= 2) patterns.push({ regex: '^(?!\\.|@kinema/)', message: 'The cores have no third-party code.' });
  else if (row <= 5) patterns.push({ regex: '^node:', message: 'This package also runs in browsers.' });
  const forbid = (folder, ...more) => ({
    files: [`packages/${name}/src/${folder}**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [...patterns, ...more] }] },
  });
  const inRooms = (rooms[name] ?? []).map((room, i, all) => {
    const above = [...all.slice(i + 1), ...(name === 'ecs-core' ? aboveStorage : []), 'index'];
    return forbid(`${room}/`, {
      regex: `^(\\.\\./)+(${above.join('|')})(/|$)`,
      message: `${room}/ imports nothing from above it. See docs/architecture.md.`,
    });
  });
  return [forbid(''), ...inRooms];
}

const inexact =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot'.split(
    ' ',
  );
const differs = "Its last bit differs between engines: use movement-core's maths.";
const clock = 'Simulation time comes from step(dt), never from a clock.';

const unnamedPlaces = [
  'BinaryExpression[operator=/^[-+*]$/] > MemberExpression[object.name=/^(Stage|Phase)$/]',
  "Property[key.name='stage'] > :matches(Literal[raw=/^\\d/], UnaryExpression, BinaryExpression)",
].map((selector) => ({
  selector,
  message: 'Every place in the tick has a name in `Phase`. Use one, or add one there.',
}));
const power = { selector: '[operator=/^\\*\\*=?$/]', message: differs };
const driverColumns = ['object.name', 'object.property.name'].map((name) => ({
  selector: `:matches(AssignmentExpression > .left, AssignmentExpression > ArrayPattern > *)[${name}=/^(exact|start)(X|Y|Dx|Dy)$/]`,
  message: "Outside a kernel, write a driver's own columns by `noteDriven` or `noteStart`.",
}));

/** What tests use of a page, in the functions that they send to a browser. */
const inPages =
  'window document navigator location localStorage innerWidth innerHeight requestAnimationFrame getComputedStyle DataTransfer createImageBitmap OffscreenCanvas gc'.split(
    ' ',
  );

export default defineConfig(
  globalIgnores(['apps/manual/.vitepress/*/', '**/dist', '**/generated', 'coverage', 'test/fixtures']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: {
      globals: { URL: 'readonly', process: 'readonly', console: 'readonly', performance: 'readonly' },
    },
  },
  // The type checker knows the browser's globals.
  { files: ['examples/*/*.js', 'examples/*/app/*.js'], rules: { 'no-undef': 'off' } },
  {
    files: ['{packages,apps}/*/src/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      eqeqeq: 'error',
    },
  },
  {
    files: ['apps/*/src/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [publicEntryOnly] }] },
  },
  packages.map(importRules),
  {
    files: ['{packages,apps}/*/src/**', 'examples/**'],
    rules: { 'no-restricted-syntax': ['error', ...unnamedPlaces] },
  },
  {
    files: [
      ...packages.filter((name) => rowOf(name) <= 5).map((name) => `packages/${name}/{src,kernels}/**`),
      'apps/demo/src/scenes/**',
    ],
    rules: {
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-properties': [
        'error',
        ...inexact.flatMap((property) =>
          ['Math', 'Mathf'].map((object) => ({ object, property, message: differs })),
        ),
        { object: 'Math', property: 'random', message: 'Draw from world.random(name).' },
        { property: 'localeCompare', message: 'Its order depends on the locale.' },
      ],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'setTimeout', 'setInterval', 'requestAnimationFrame'].map((name) => ({
          name,
          message: clock,
        })),
        ...['window', 'document', 'process', 'globalThis', 'crypto'].map((name) => ({
          name,
          message: 'Simulation code does not reach into its host.',
        })),
      ],
      'no-restricted-syntax': ['error', power, ...unnamedPlaces],
    },
  },
  {
    files: ['packages/{bulletml,movement-{bezier,script,steering,waypoint}}/src/**'],
    ignores: ['**/*-kernel.ts'],
    rules: { 'no-restricted-syntax': ['error', power, ...unnamedPlaces, ...driverColumns] },
  },
  // The type checker does not see the tests.
  {
    files: ['**/test/**'],
    languageOptions: {
      globals: Object.fromEntries(
        [...Object.getOwnPropertyNames(globalThis), ...inPages].map((name) => [name, 'readonly']),
      ),
    },
    rules: { 'no-undef': 'error' },
  },
);
