import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig({
  // Tests run on the sources. Those of the built packages load dist/ by its path.
  resolve: { alias: [{ find: /^@kinema\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
