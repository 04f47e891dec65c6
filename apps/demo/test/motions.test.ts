import { describe, expect, it } from 'vitest';
import { playsPages, shown, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the page of waves and paths, in Chromium', () => {
  const open = useDemo();

  /** For each shape, the axes along which it moves in the next few steps. */
  async function movement(page) {
    const before = await shown(page);
    await ticks(page, 10);
    const after = await shown(page);
    const axes = (shape) =>
      ['x', 'y']
        .filter((axis) => before.some((was, i) => was.shape === shape && was[axis] !== after[i][axis]))
        .join('');
    return Object.fromEntries(['dart', 'saucer', 'boss', 'ship'].map((shape) => [shape, axes(shape)]));
  }

  it('moves things on the SIMD backend, freezes them, and switches plugins', async () => {
    const page = await open('motions');
    await expect(page.locator('.status').textContent()).resolves.toContain('backend: simd');
    const picture = await page.locator('canvas').screenshot();
    await ticks(page, 5);
    expect(picture.equals(await page.locator('canvas').screenshot())).toBe(false);

    await page.getByRole('button', { name: 'Restart' }).click();
    await ticks(page, 150);
    expect((await shown(page)).find(({ shape }) => shape === 'boss').x).toBeLessThan(800);
    expect(await movement(page)).toMatchObject({ dart: 'x', saucer: 'xy', ship: 'xy' });

    await page.getByRole('button', { name: 'Freeze' }).click();
    expect(await movement(page)).toEqual({ dart: '', saucer: '', boss: '', ship: '' });

    await ticks(page, 190);

    const world = await page.evaluateHandle(() => window.kinema.world);
    await page.getByLabel('movement-linear').uncheck();
    expect(await movement(page)).toMatchObject({ dart: '', saucer: 'y', ship: 'xy' });
    for (const name of ['sine', 'script', 'bezier']) await page.getByLabel(`movement-${name}`).uncheck();
    await ticks(page, 45);
    expect(await movement(page)).toEqual({ dart: '', saucer: '', boss: '', ship: '' });
    for (const name of ['linear', 'sine', 'bezier']) await page.getByLabel(`movement-${name}`).check();
    expect(await movement(page)).toEqual({ dart: 'x', saucer: 'xy', boss: '', ship: 'xy' });
    expect(await world.evaluate((earlier) => earlier === window.kinema.world)).toBe(true);
  });
});
