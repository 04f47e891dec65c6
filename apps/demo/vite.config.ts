import { defineConfig } from 'vite';
import { manual } from '../manual/serve.ts';
import { fieldHelp } from './field-help.ts';

export default defineConfig({
  // Relative, so that the built site works under any path.
  base: './',
  plugins: [fieldHelp(), manual()],
  worker: { format: 'es' },
  build: { chunkSizeWarningLimit: 1000 },
});
