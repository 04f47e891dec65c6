import { defineConfig } from 'vite';
import { fieldHelp } from './field-help';

export default defineConfig({
  // Relative, so that the built site works under any path.
  base: './',
  plugins: [fieldHelp()],
  worker: { format: 'es' },
  build: { chunkSizeWarningLimit: 1000 },
});
