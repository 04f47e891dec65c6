// How a library is built, whether as a package of its own or as a subpath of the root package.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'tsup';

/** Calls that only build a definition. Marked pure, so that a bundler drops the definitions that a game does not use. */
const definitions = [
  ...['defineComponent', 'defineTag', 'defineAttachment', 'defineEvent', 'defineResource', 'defineCache'],
  ...['defineKernel', 'defineAssetKind', 'defineExtension', 'defineCommand', 'defineTable'],
  ...['f32', 'f64', 'i32', 'u32', 'bool', 'enumOf', 'entity', 'asset', 'text', 'list'],
  ...['optional', 'required', 'hidden', 'cached', 'scratch', 'later'],
  ...['driverFields', 'referenceFields', 'offsetFields', 'coastingFields', 'scratchPoint'],
];

/** The start of such a call, where it stands as a value. */
const call = new RegExp(`(?<=[=:(,]\\s*|\\.\\.\\.)(?=(?:${definitions.join('|')})(?:<[^()]*>)?\\()`, 'g');

/** @type {import('esbuild').Plugin} esbuild's own `pure` option marks only globals, and these are imports. */
const pureDefinitions = {
  name: 'pure-definitions',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(call, '/* @__PURE__ */ '),
      loader: 'ts',
    })),
};

const component = /^declare const \w+: [\w.]*Component<\{$[^]*?^\}>;$/gm;
const innerField = /^( +\/\*\*(?:(?!\*\/)[^])*\*\/\n)? +readonly \w+: .*"(?:hidden|cached)">;\n/gm;

/**
 * Takes the hidden and cached fields of Kinema's components out of their published types, so that they are no part of
 * the API. One whose comment has TSDoc's release tag for public members stays.
 * @param {string} types
 */
const withoutInnerFields = (types) =>
  types.replace(component, (declaration) =>
    declaration.replace(innerField, (field, comment) => (comment?.includes('@public') ? field : '')),
  );

/**
 * The source exports the class `World` as a type alone, and the bundler of declarations forgets that.
 * @param {string} types
 */
const withWorldAsType = (types) => types.replace(/^(export \{.*, )(World[, ])/m, '$1type $2');

/**
 * Writes ESM, CommonJS and, if `types` is given, declarations to `dist` in the working directory.
 * @param {Record<string, string>} entry
 * @param {{ types?: object, plugins?: import('esbuild').Plugin[] }} options `types` holds further compiler options.
 */
export async function buildLibraries(entry, { types, plugins = [] }) {
  await build({
    entry,
    config: false,
    tsconfig: join(import.meta.dirname, 'tsconfig.json'),
    format: ['esm', 'cjs'],
    target: 'es2022',
    platform: 'neutral',
    splitting: false,
    clean: Boolean(types),
    dts: types && { compilerOptions: { ignoreDeprecations: '6.0', ...types } },
    esbuildPlugins: /** @type {never} */ ([pureDefinitions, ...plugins]),
  });
  for (const file of (await readdir('dist')).filter((name) => types && /\.d\.c?ts$/.test(name)))
    await writeFile(
      join('dist', file),
      withWorldAsType(withoutInnerFields(await readFile(join('dist', file), 'utf8'))),
    );
}
