import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));
const timeout = (mode: string): number => ({ soak: 1_800_000, release: 600_000 })[mode] ?? 120_000;

/** These take minutes together, and run only under `.ci/run` and `pnpm soak`. Each has a process of its own, since some break its globals. */
const heavy = 'test/proofs/{engines,faults,forgery,hosts,load,two-copies}.test.ts';
/** It takes WebAssembly's memories away, which the modules of `ecs-core` remember. */
const disturbing = 'packages/ecs-core/test/world.test.ts';

export default defineConfig(({ mode }) => {
  /** Tests in which `@kinema/…` is a package's `entry`. Those that are not isolated share their modules, which spares warming those up. */
  const project = (
    name: string,
    entry: string,
    include: string[],
    isolate = false,
  ): TestProjectInlineConfiguration => ({
    mode,
    resolve: { alias: [{ find: /^@kinema\/([\w-]+)$/, replacement: `${packages}/$1/${entry}` }] },
    test: {
      name,
      include,
      exclude: ['**/node_modules/**', ...(isolate ? [] : [heavy, disturbing])],
      isolate,
      testTimeout: timeout(mode),
      hookTimeout: timeout(mode),
      server: { deps: { external: [/packages[\\/][\w-]+[\\/]dist[\\/]/] } },
    },
  });
  const source = 'src/index.ts';
  // The built packages run faster than the sources do under Vitest, but only a command that has just built them can trust them.
  const built = process.env.KINEMA_BUILT || mode === 'soak' ? 'dist/index.js' : source;
  const projects = [
    project('packages', source, ['packages/*/test/**/*.test.ts']),
    project('disturbing', source, [disturbing], true),
    project('whole', built, ['apps/*/test/**/*.test.ts', 'test/{,proofs/,proofs/released/}*.test.ts']),
    ...(process.env.KINEMA_THOROUGH || mode === 'soak' ? [project('heavy', built, [heavy], true)] : []),
  ];
  return {
    test: {
      // The release tests install from a registry and take minutes, so they run apart from the rest.
      projects:
        mode === 'release' ? [project('release', source, ['test/release/*.test.ts'], true)] : projects,
      // The default leaves a core free, which on two of them doubles the time.
      maxWorkers: '100%',
      coverage: {
        enabled: Boolean(process.env.KINEMA_COVERAGE) && mode !== 'release',
        include: ['packages/*/src/**'],
        exclude: ['**/generated/**'],
        reporter: ['text-summary', 'json-summary', 'html'],
        reportOnFailure: true,
        thresholds: { lines: 95 },
      },
    },
  };
});
