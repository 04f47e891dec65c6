import { fileURLToPath } from 'node:url';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { complaintsOf, executablePath, launchChromium } from '../../../test/support/chromium';

export { executablePath };

/** Serves the built demo under a sub-path. Returns the way to open a page, whose console must stay clean. */
export function useDemo() {
  let server, browser, page;
  const complaints = [];
  beforeAll(async () => {
    server = await preview({
      root: fileURLToPath(new URL('..', import.meta.url)),
      base: '/some/where/',
      logLevel: 'silent',
      preview: { host: '127.0.0.1', port: 0 },
    });
    browser = await launchChromium();
  });
  afterEach(async () => {
    await page?.context().close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  return async (path, options = {}) => {
    page = await (await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })).newPage();
    complaintsOf(page, complaints);
    await page.goto(`${server.resolvedUrls.local[0]}#/${path}`);
    await running(page);
    return page;
  };
}

/** Waits for some steps of the page's world. */
export async function ticks(page, count) {
  const until = (await page.evaluate(() => window.kinema.world.tick)) + count;
  await page.waitForFunction((tick) => window.kinema.world.tick >= tick, until);
}

export const shown = (page) => page.evaluate(() => window.kinema.shown());

/** Waits until a page shows something that moves. */
export const running = (page) =>
  page.waitForFunction(
    () =>
      window.kinema?.world?.tick > 0 ||
      window.kinema?.editor?.frame ||
      /entities: \d/.test(document.body.innerText),
  );

export const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
