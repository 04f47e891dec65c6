import { describe, expect, it } from 'vitest';
import { thorough } from '../../../test/support/sizes';
import { executablePath, ticks, useDemo } from './browser';

describe.skipIf(!executablePath)('the shell, in Chromium', () => {
  const open = useDemo();
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const tickOf = (page) => page.evaluate(() => window.kinema.world.tick);

  async function follow(page, name) {
    await page.getByRole('link', { name, exact: true }).press('Enter');
    await page.waitForFunction(
      (title) => document.title.startsWith(title) && !document.querySelector('[aria-busy]'),
      name,
    );
  }

  it.runIf(thorough)('gives each scene pause, step and restart, and the keys', async () => {
    const page = await open('editor');
    for (const name of [
      'Play',
      'Platformer',
      'Waves and paths',
      'Patterns',
      'Character feel',
      'Zone',
      'Two players',
    ]) {
      await follow(page, name);
      expect(await page.evaluate(() => document.activeElement.tagName)).toBe('MAIN');
      await ticks(page, 30);
      await press(page, 'Pause');
      const paused = await tickOf(page);
      await press(page, 'Step');
      await expect.poll(() => tickOf(page), { message: name, timeout: 20_000 }).toBe(paused + 1);
      const restarted = await page
        .getByRole('button', { name: 'Restart' })
        .evaluate((button) => button.click() ?? window.kinema.world.tick);
      expect([restarted < paused, await page.evaluate(() => document.activeElement.tagName)]).toEqual([
        true,
        'MAIN',
      ]);
    }
  });

  it('says that an address is not found, and that a page cannot be loaded', async () => {
    const page = await open('motions');
    await page.goto(page.url().replace('motions', 'nope'));
    await page.getByRole('heading', { name: 'Page not found' }).waitFor();
    await page.route('**/assets/stress-*.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'throw new Error("cut off")' }),
    );
    await follow(page, 'Stress');
    await page.getByText('cut off').waitFor();
    await page.unrouteAll();
    await press(page, 'Try again');
    await page.getByRole('heading', { name: 'Stress' }).waitFor();
  });
});
