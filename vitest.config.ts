import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));
const timeout = (mode: string): number => ({ soak: 1_800_000, release: 600_000 })[mode] ?? 120_000;

export default defineConfig(({ mode }) => ({
  // Tests run on the sources. Those of the built packages load dist/ by its path.
  resolve: { alias: [{ find: /^@kinema\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: {
    // The release tests install from a registry and take minutes, so they run apart from the rest.
    include:
      mode === 'release'
        ? ['test/release/*.test.ts']
        : ['{packages,apps}/*/test/**/*.test.ts', 'test/{,proofs/,proofs/released/}*.test.ts'],
    testTimeout: timeout(mode),
    // The default leaves a core free, which on two of them doubles the time.
    maxWorkers: '100%',
    hookTimeout: timeout(mode),
    coverage: {
      enabled: Boolean(process.env.KINEMA_COVERAGE) && mode !== 'release',
      include: ['packages/*/src/**'],
      exclude: ['**/generated/**'],
      reporter: ['text-summary', 'json-summary', 'html'],
      reportOnFailure: true,
      thresholds: { lines: 95 },
    },
  },
}));
