import { describe, expect, it } from 'vitest';
import { executablePath, phone, useDemo } from './browser';
import { sized, thorough } from '../../../test/support/sizes';

describe.skipIf(!executablePath)('the site, in Chromium', () => {
  const open = useDemo();

  it.each([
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
  ])(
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

  const swarm = sized('100,000', '2,000,000');
  it(`runs the stress page up to ${swarm} entities, with the same picture from both backends`, async () => {
    const page = await open('stress');
    if (thorough) await page.getByRole('slider').press('End');
    await page.getByText(`entities: ${swarm}`).waitFor({ timeout: 100_000 });
    expect(await page.locator('h2').allTextContents()).toEqual(['WebAssembly SIMD', 'Plain JavaScript']);
    expect(await page.locator('main').innerText()).toMatch(
      /(simulation: [\d.]+ ms[^]*drawing: [\d.]+ ms[^]*){2}pictures: identical/,
    );
  });
});
