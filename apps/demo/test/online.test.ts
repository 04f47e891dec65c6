import { describe, expect, it } from 'vitest';
import { Duel } from '../src/scenes/duel';
import { playsPages, shown, useDemo } from './browser';

it('both sides of the duel confirm the same hits, and fewer than they simulate', () => {
  const duel = new Duel((player, tick) => ({
    x: 0,
    y: tick < 500 && tick % (11 + player) < 5 ? 1 : 0,
    fire: tick < 500,
  }));
  for (let frame = 0; frame < 700; frame++) duel.frame(1 / 60);
  const [left, right] = duel.sides;
  expect(left.hits).toEqual(right.hits);
  expect(left.hits[0]).toBeGreaterThan(5);
  expect(left.simulated).toBeGreaterThan(left.hits[0] + left.hits[1]);
});

describe.runIf(playsPages)('the page for two players, in Chromium', () => {
  const open = useDemo();

  it('is flown by the keys, waits while every packet is lost, and then goes on', async () => {
    const page = await open('online');
    await page.keyboard.down('ArrowUp');
    await expect
      .poll(
        async () => (await shown(page)).find(({ shape, color }) => shape === 'dart' && color === 'cyan').y,
        { timeout: 30_000 },
      )
      .toBe(0);
    await page.getByLabel('Packets lost').fill('100');
    await expect
      .poll(() => page.locator('.status').first().innerText(), { timeout: 30_000 })
      .toContain('30, waiting');
    await page.getByLabel('Packets lost').fill('0');
    await expect
      .poll(() => page.locator('.status').first().innerText(), { timeout: 30_000 })
      .not.toContain('waiting');
  });
});
