// Where a contestant runs: in a Node process of its own, or in a Chromium page with a process of its own.
import { build } from 'esbuild';
import { fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Entry } from './races';
import type { NodeRequest } from './worker';

export interface Runner {
  ask<T>(request: NodeRequest): Promise<T>;
  stop(): unknown;
}

export type Host = (entry: Entry, count: number) => Promise<Runner>;

export const inNode: Host = async ({ contestant, work }, count) => {
  const child = fork(new URL('worker.js', import.meta.url), [contestant, work, String(count)], {
    serialization: 'advanced',
  });
  const reply = <T>(): Promise<T> =>
    new Promise((resolve, reject) => {
      const died = (code: number): void => reject(new Error(`${contestant} exited with ${code} on ${work}`));
      child.once('exit', died).once('message', (message) => {
        child.off('exit', died);
        resolve(message as T);
      });
    });
  await reply();
  return { ask: (request) => (child.send(request), reply()), stop: () => child.kill() };
};

/** Every contestant as one script for a page. Those that need Node are in it too, and fail only if they are raced. */
export async function pageScript(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, '../src/serve.ts')],
    bundle: true,
    write: false,
    external: ['node:*', 'module'],
    globalName: 'bench',
    target: 'es2022',
    logLevel: 'error',
    tsconfigRaw: '{ "compilerOptions": { "useDefineForClassFields": false } }',
  });
  return outputFiles[0].text;
}

/** `undefined` if Chromium is not on PATH. */
export async function openChromium(): Promise<
  { host: Host; version: string; close(): Promise<void> } | undefined
> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) return undefined;
  const script = await pageScript();
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  const host: Host = async ({ contestant, work }, count) => {
    const page = await browser.newPage();
    // An isolated page has a finer clock. The browser itself answers the request.
    const headers = {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    };
    await page.route('http://localhost/', (route) =>
      route.fulfill({ headers, contentType: 'text/html', body: '' }),
    );
    await page.goto('http://localhost/');
    await page.addScriptTag({ content: script });
    await page.evaluate(
      `bench.prepare(...${JSON.stringify([contestant, work, count])}).then((made) => { window.trial = made; })`,
    );
    return {
      ask: (request) => page.evaluate(`bench.answer(trial, ${count}, ${JSON.stringify(request)})`),
      stop: () => page.close(),
    };
  };
  return { host, version: browser.version(), close: () => browser.close() };
}
