import { readFile } from 'node:fs/promises';
import { defineConfig } from 'tsup';

/** Calls that only build a definition. Marked pure, so that a bundler drops the definitions that a game does not use. */
const definitions = [
  ...['defineComponent', 'defineTag', 'defineAttachment', 'defineEvent', 'defineResource', 'defineCache'],
  ...['defineKernel', 'defineAssetKind', 'defineExtension', 'defineCommand'],
  ...['f32', 'f64', 'i32', 'u32', 'bool', 'enumOf', 'entity', 'asset', 'text', 'list'],
  ...['optional', 'required', 'hidden', 'cached', 'driverFields', 'offsetFields', 'coastingFields', 'scratchPoint'],
];

/** The start of such a call, where it stands as a value. */
const call = new RegExp(`(?<=[=:(,]\\s*|\\.\\.\\.)(?=(?:${definitions.join('|')})(?:<[^()]*>)?\\()`, 'g');

/** The build of every package. It runs with the package as the working directory. */
export default defineConfig({
  entry: ['src/index.ts'],
  tsconfig: '../../tools/tsconfig.build.json',
  format: ['esm', 'cjs'],
  target: 'es2022',
  platform: 'neutral',
  clean: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
  // esbuild's own `pure` option marks only globals, and these are imports.
  esbuildPlugins: [
    {
      name: 'pure-definitions',
      setup: (build) =>
        build.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
          contents: (await readFile(path, 'utf8')).replace(call, '/* @__PURE__ */ '),
          loader: 'ts',
        })),
    },
  ],
});
