import type { Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import type { Plugin, ViteDevServer } from 'vite';

const BASE = '/manual/';

async function start(server: Server): Promise<ViteDevServer> {
  const { createServer } = await import('vitepress');
  const options = { base: BASE, middlewareMode: true, hmr: { server } };
  return createServer(fileURLToPath(new URL('.', import.meta.url)), options);
}

/** Adds the manual to the demo's development server. It starts when it is first asked for, so the demo is no slower to start. */
export const manual = (): Plugin => ({
  name: 'manual',
  configureServer({ middlewares, httpServer }) {
    let started: Promise<ViteDevServer> | undefined;
    middlewares.use((request, response, next) => {
      if (!request.url?.startsWith(BASE)) return next();
      (started ??= start(httpServer as Server)).then((own) => own.middlewares(request, response, next), next);
    });
    httpServer?.once('close', () => void started?.then((own) => own.close()));
  },
});
