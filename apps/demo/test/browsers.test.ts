import { launch } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { launchChromium } from '../../../test/support/chromium';
import { findProgram } from '../../../test/support/programs';
import { thorough } from '../../../test/support/sizes';
import { litPixels } from '../../../test/support/vite-app';
import { follow, playsPages, running, serveDemo, shown, ticks, useDemo } from './browser';

const firefoxPath = thorough && findProgram('firefox-esr', 'firefox');

/** Nothing is written over the picture of the zone, so what is lit there has been drawn. */
async function expectDrawn(page) {
  await ticks(page, 5);
  expect(await litPixels(page)).toBeGreaterThan(1000);
}

describe.runIf(playsPages)('a browser with no WebGL', () => {
  const open = useDemo(() => launchChromium('--disable-3d-apis'));

  it('draws on a plain canvas', async () => {
    const page = await open('');
    await follow(page, 'Zone');
    expect(await page.locator('canvas').evaluate((canvas) => Boolean(canvas.getContext('2d')))).toBe(true);
    await expectDrawn(page);
  });
});

describe.runIf(playsPages)('a lost WebGL context', () => {
  const open = useDemo();

  it.each([
    ['comes back', 'webgl2'],
    ['stays lost', '2d'],
  ])('leaves the scene drawn when it %s', async (_, kind) => {
    const page = await open('zone');
    await page.locator('canvas').evaluate((canvas, comesBack) => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      if (comesBack)
        canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext()));
      extension.loseContext();
    }, kind === 'webgl2');
    await page.waitForFunction((name) => {
      const context = document.querySelector('canvas').getContext(name);
      return context && !context.isContextLost();
    }, kind);
    await expectDrawn(page);
    expect(open.complaints.splice(0).filter((each) => !each.includes('CONTEXT_LOST'))).toEqual([]);
  });
});

// Playwright needs a command that Debian's Firefox lacks, so Puppeteer drives this one.
it.runIf(firefoxPath)('Firefox plays the platformer on SIMD, and shows every page', async () => {
  const server = await serveDemo();
  const browser = await launch({ browser: 'firefox', executablePath: firefoxPath });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(`${server.resolvedUrls.local[0]}#/start`);
    async function visit(path) {
      await page.evaluate(() => delete window.kinema);
      await page.locator(`header nav a[href="#/${path}"]`).click();
      await running(page);
    }
    await visit('platformer');
    const heroX = async () => (await shown(page)).find(({ shape }) => shape === 'robot').x;
    const start = await heroX();
    await page.keyboard.down('ArrowRight');
    await page.waitForFunction(
      (x) => window.kinema.shown().find(({ shape }) => shape === 'robot').x > x,
      {},
      start + 30,
    );
    await page.keyboard.up('ArrowRight');
    expect(await page.evaluate(() => window.kinema.world.backend)).toBe('simd');
    for (const path of ['', 'editor', 'motions', 'shooter', 'character', 'online', 'bulletml', 'zone'])
      await visit(path);
    expect(await litPixels(page, await (await page.$('canvas')).screenshot())).toBeGreaterThan(1000);
    await visit('stress');
    await page.waitForFunction(() => document.body.innerText.includes('pictures: identical'));
    expect(errors).toEqual([]);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});
