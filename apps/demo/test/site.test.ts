import { describe, expect, it } from 'vitest';
import { blocksIn } from '../../../test/support/doc-code';
import { works } from '../src/scenes/swarms/works';
import { executablePath, phone, useDemo } from './browser';
import { sized, thorough } from '../../../test/support/sizes';

describe.skipIf(!executablePath)('the site, in Chromium', () => {
  const open = useDemo();

  const pages = [
    '',
    'platformer',
    'editor',
    'motions',
    'shooter',
    'character',
    'zone',
    'online',
    'bulletml',
    'stress',
  ];
  it.each(sized(['', 'editor'], pages))(
    'fits "%s" on a phone, with its source and with named controls that a keyboard reaches',
    async (path) => {
      const page = await open(path, phone);
      await page.locator('main h1').waitFor();
      expect(await page.locator('header [aria-current]').getAttribute('href')).toBe(`#/${path}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
      expect(await page.locator('details pre, textarea, .cm-content').count()).toBeGreaterThan(0);
      const faulty = await page
        .locator('main :is(a, button, input, select, textarea, canvas):visible')
        .evaluateAll((all) =>
          all
            .filter(
              (each) =>
                !(each.ariaLabel || each.labels?.[0]?.textContent || each.textContent) ||
                (each.tabIndex < 0 && each.tagName !== 'CANVAS'),
            )
            .map((each) => each.outerHTML),
        );
      expect(faulty).toEqual([]);
    },
  );

  it.runIf(thorough)(
    'says what Kinema is beside the stage, with a program and the way to install',
    async () => {
      const page = await open('', { viewport: { width: 1366, height: 768 } });
      for (const each of [
        page.getByRole('heading', { name: /is a TypeScript library/ }),
        page.getByText('npm run tarballs'),
        page.locator('canvas'),
      ]) {
        const { y, height } = await each.boundingBox();
        expect(y + height).toBeLessThan(768);
      }
      expect(await page.getByLabel('A first program').textContent()).toBe(
        blocksIn('README.md', 'js')[0].trim(),
      );
      await page.getByRole('link', { name: 'Start the tutorial' }).click();
      await page.getByRole('heading', { name: /^Tutorial/ }).waitFor();
    },
  );

  it.runIf(thorough)(
    'has the manual, the packages and the reference, with a search and a way back',
    async () => {
      const page = await open('online');
      await page.getByRole('link', { name: 'Manual' }).click();
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByRole('searchbox').fill('dropThrough');
      const results = page.getByRole('option').getByRole('link');
      await results.nth(1).waitFor();
      const found = await results.evaluateAll((links) => links.map(({ pathname }) => pathname));
      expect(found).toEqual(
        expect.arrayContaining([
          '/some/where/manual/packages/terrain/',
          '/some/where/manual/docs/api/terrain.html',
        ]),
      );
      await results.first().click();
      await page.getByRole('link', { name: 'Demos' }).click();
      await page.getByRole('heading', { name: /is a TypeScript library/ }).waitFor();
    },
  );

  it.runIf(thorough)(
    'runs the stress page up to 2,000,000 entities, with the same picture from both backends',
    async () => {
      const page = await open('stress');
      await page.getByRole('slider').press('End');
      await page.getByText('entities: 2,000,000').waitFor({ timeout: 100_000 });
      expect(await page.locator('figure h2').allTextContents()).toEqual([
        'WebAssembly SIMD',
        'Plain JavaScript',
      ]);
      expect(await page.locator('main').innerText()).toMatch(
        /(simulation: [\d.]+ ms[^]*drawing: [\d.]+ ms[^]*){2}tick: \d+\npictures: identical/,
      );
    },
  );

  it.runIf(thorough)('steps each scene of the stress page, and runs one backend alone', async () => {
    const page = await open('stress');
    await page.getByRole('slider').press('Home');
    await page.getByRole('button', { name: 'Pause' }).click();
    for (const name of Object.keys(works).reverse()) {
      await page.getByLabel('Scene', { exact: true }).selectOption(name);
      await page.getByText(/entities: 1,000\s+tick: 0\s+pictures: identical/).waitFor();
      await page.getByRole('button', { name: 'Step' }).click();
      await page.getByText(/tick: 1\s+pictures: identical/).waitFor();
    }
    await page.getByLabel('Backend').selectOption('Plain JavaScript');
    await page.getByText(/tick: 0$/).waitFor();
    expect(await page.locator('figure h2').allTextContents()).toEqual(['Plain JavaScript']);
  });
});
