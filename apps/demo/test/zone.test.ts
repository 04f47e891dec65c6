import { describe, expect, it } from 'vitest';
import { executablePath, shown, ticks, useDemo } from './browser';

describe.skipIf(!executablePath)('the zone page, in Chromium', () => {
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
    expect(await shown(page)).toHaveLength(11);
  });
});
