import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { litPixels } from '../../../test/support/vite-app';
import { everything } from '../src/scenes/shooter/freeze';
import { follow, playsPages, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the shell, in Chromium', () => {
  const open = useDemo();
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const tickOf = (page) => page.evaluate(() => window.kinema.world.tick);

  it('gives each scene pause, step and restart, and the keys', async () => {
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

  it('says that it is offline, and loads the page once it is not', async () => {
    const page = await open('motions');
    await page.context().setOffline(true);
    await follow(page, 'Zone');
    await page.getByText('You are offline.').waitFor();
    await press(page, 'Try again');
    await page.getByText('You are still offline.').waitFor();
    await page.context().setOffline(false);
    await press(page, 'Try again');
    await page.getByRole('heading', { name: 'Zone patrols' }).waitFor();
    expect(open.complaints.splice(0).filter((each) => !each.includes('INTERNET_DISCONNECTED'))).toEqual([]);
  });

  it('leaves nothing of the stage behind, when that is left while it loads', async () => {
    const page = await open('motions');
    await press(page, 'Pause');
    await press(page, 'Restart');
    const clean = await litPixels(page);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/assets/stage-*.js', (route) => held.then(() => route.continue()));
    await page.getByRole('link', { name: 'Play', exact: true }).click();
    await follow(page, 'Waves and paths');
    await Promise.all([page.waitForResponse('**/assets/stage-*.js'), release()]);
    await ticks(page, 20);
    await press(page, 'Pause');
    await press(page, 'Restart');
    expect(await litPixels(page)).toBe(clean);
  });

  it('freezes for 3 s from the last press, however many there were', async () => {
    const page = await open('shooter');
    await ticks(page, 30);
    const start = await page.getByRole('button', { name: 'Freeze for 3 s' }).evaluate((button) => {
      for (let i = 0; i < 5; i++) button.click();
      return window.kinema.world.time;
    });
    await page.evaluate((seconds) => window.kinema.world.step(seconds), 2.9 + everything[0].length - start);
    await page.waitForFunction(() => window.kinema.world.time < 1, undefined, { timeout: 8000 });
  });

  it('lists every file of a scene by its name, in colours', async () => {
    const page = await open('shooter/boss');
    expect(await page.locator('summary').allTextContents()).toEqual(
      expect.arrayContaining(['shooter/boss.ts', 'shooter/boss.json', 'shooter/setting.ts', 'scene.ts']),
    );
    await page.getByText('shooter/setting.ts').click();
    const listing = page.getByLabel('shooter/setting.ts');
    await listing
      .locator('span', { hasText: /^import$/ })
      .first()
      .waitFor();
    expect(await listing.textContent()).toBe(readFileSync('apps/demo/src/scenes/shooter/setting.ts', 'utf8'));
  });
});
