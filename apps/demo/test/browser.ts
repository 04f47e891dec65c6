import { fileURLToPath } from 'node:url';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { complaintsOf, executablePath, launchChromium } from '../../../test/support/chromium';
import { thorough } from '../../../test/support/sizes';

export { executablePath };

/** `npm test` only visits each page. To play them takes minutes. */
export const playsPages = thorough && executablePath;

/** Serves the built demo under a sub-path. */
export const serveDemo = () =>
  preview({
    root: fileURLToPath(new URL('..', import.meta.url)),
    base: '/some/where/',
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });

/**
 * Serves the demo for some tests. Returns the way to open a page, whose console must stay clean. A page that the menu
 * lists is reached by a click on it, as people do.
 */
export function useDemo(launch = launchChromium) {
  let server, browser, page;
  const complaints = [];
  beforeAll(async () => {
    server = await serveDemo();
    browser = await launch();
  });
  afterEach(async () => {
    await page?.context().close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  async function open(path, options = {}) {
    page = await (await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })).newPage();
    complaintsOf(page, complaints);
    await page.goto(`${server.resolvedUrls.local[0]}#/${path.includes('/') ? path : 'start'}`);
    if (!path.includes('/')) await page.locator(`header nav a[href="#/${path}"]`).click();
    await running(page);
    return page;
  }
  return Object.assign(open, { complaints });
}

/** Goes to another page by its name in the menu. */
export async function follow(page, name) {
  await page
    .getByRole('navigation', { name: 'Pages' })
    .getByRole('link', { name, exact: true })
    .press('Enter');
  await page.waitForFunction(
    (title) => document.title.startsWith(title) && !document.querySelector('[aria-busy]'),
    name,
  );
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
