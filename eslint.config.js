import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

const packages = readdirSync(new URL('packages', import.meta.url));

/** The rows of docs/architecture.md. A package that is not listed is a kind of motion, in row 3. */
const rowOf = (name) => ({ 'ecs-core': 1, 'movement-core': 2, formats: 4, cli: 5 })[name] ?? 3;

const publicEntryOnly = {
  regex: '^@kinema/[^/]+/|^(\\.\\./)+(packages/)?[a-z-]+/(src|dist)(/|$)',
  message: 'Import another package through its public entry.',
};

function importRules(name) {
  const row = rowOf(name);
  const allowed = packages.filter(
    (other) => other !== name && (rowOf(other) < row || (row === 3 && other === 'movement-linear')),
  );
  const patterns = [
    publicEntryOnly,
    {
      regex: `^@kinema/(?!(${allowed.join('|')})(/|$))`,
      message: `${name} is in row ${row}, and imports only from the rows below.`,
    },
  ];
  if (row <= 2) patterns.push({ regex: '^(?!\\.|@kinema/)', message: 'The cores have no third-party code.' });
  else if (row <= 4) patterns.push({ regex: '^node:', message: 'This package also runs in browsers.' });
  return { files: [`packages/${name}/src/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const inexact =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh pow exp expm1 log log2 log10 log1p cbrt hypot'.split(
    ' ',
  );
const differs = "Its last bit differs between engines: use movement-core's maths.";
const clock = 'Simulation time comes from step(dt), never from a clock.';

export default defineConfig(
  globalIgnores(['**/dist', '**/generated', 'coverage']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: {
      globals: { URL: 'readonly', process: 'readonly', console: 'readonly', performance: 'readonly' },
    },
  },
  // The type checker knows the browser's globals.
  { files: ['examples/*/*.js'], rules: { 'no-undef': 'off' } },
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
    files: [
      ...packages.filter((name) => rowOf(name) <= 4).map((name) => `packages/${name}/{src,kernels}/**`),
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
      'no-restricted-syntax': ['error', { selector: '[operator=/^\\*\\*=?$/]', message: differs }],
    },
  },
);
