import { defineConfig } from 'tsup';

// Only the benchmark's own code is bundled. Kinema and its peers are loaded as they ship.
export default defineConfig({
  entry: ['src/main.ts', 'src/worker.ts'],
  format: 'esm',
  target: 'node20',
  skipNodeModulesBundle: true,
  tsconfig: '../../tsconfig.base.json',
  clean: true,
});
