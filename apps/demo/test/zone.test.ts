import { describe, expect, it } from 'vitest';
import { playsPages, shown, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the zone page, in Chromium', () => {
  const open = useDemo();

  it('patrols, stops when its timer is off, chases and loses its leaders', async () => {
    const page = await open('zone');
    async function moving() {
      await ticks(page, 2);
      const before = await shown(page);
      await ticks(page, 10);
      return (await shown(page)).filter(({ x, y }, i) => x !== before[i].x || y !== before[i].y).length;
    }
    expect(await moving()).toBeGreaterThan(1);
    await page.getByLabel('Movement timer').selectOption('Off');
    expect(await moving()).toBe(0);
    await page.getByRole('button', { name: 'Start a chase' }).click();
    expect(await moving()).toBe(1);
    await page.getByRole('button', { name: 'Remove the leaders' }).click();
    expect(await shown(page)).toHaveLength(11 + 212);
  });

  it('has a horde that comes round the walls to the pointer', async () => {
    const page = await open('zone');
    const canvas = page.locator('main canvas');
    const { width, height } = await canvas.boundingBox();
    await canvas.hover({ position: { x: width / 4, y: height * 0.3 } });
    await ticks(page, 420);
    expect(
      (await shown(page)).filter(({ x, y }) => x > 150 && x < 330 && y > 150 && y < 270).length,
    ).toBeGreaterThan(20);
  });
});
