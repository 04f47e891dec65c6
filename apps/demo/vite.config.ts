import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that the built site works under any path.
  base: './',
  worker: { format: 'es' },
  build: { chunkSizeWarningLimit: 1000 },
});
