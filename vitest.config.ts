import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig(({ mode }) => ({
  // Tests run on the sources. Those of the built packages load dist/ by its path.
  resolve: { alias: [{ find: /^@kinema\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: mode === 'soak' ? 1_800_000 : 120_000,
    // The default leaves a core free, which on two of them doubles the time.
    maxWorkers: '100%',
    hookTimeout: 120_000,
    coverage: {
      enabled: Boolean(process.env.KINEMA_COVERAGE),
      include: ['packages/*/src/**'],
      exclude: ['**/generated/**'],
      reporter: ['text-summary', 'json-summary', 'html'],
      reportOnFailure: true,
      thresholds: { lines: 95 },
    },
  },
}));
