import { describe, expect, it } from 'vitest';
import { playsPages, shown, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the BulletML page, in Chromium', () => {
  const open = useDemo();
  const document =
    '<bulletml><action label="top"><fire><speed>$rank*2</speed><bullet/></fire><wait>999</wait></action></bulletml>';

  it('plays its own patterns and a file, at the rank and the pointer, and shows faults as text', async () => {
    const page = await open('bulletml');
    for (const name of ['ambush', 'fireworks', 'whip']) {
      await page.getByLabel('Pattern').selectOption(name);
      await ticks(page, 5);
      expect((await shown(page)).length).toBeGreaterThan(2);
    }
    await page.getByLabel('Rank').fill('1');
    await page.locator('canvas').hover({ position: { x: 5, y: 5 } });
    await page
      .getByLabel('Open a file')
      .setInputFiles({ name: 'one.xml', mimeType: 'text/xml', buffer: Buffer.from(document) });
    await page.getByText(/^bullets: 1$/).waitFor();
    await ticks(page, 10);
    const bullet = (await shown(page)).find(({ shape }) => shape === 'dart');
    expect([bullet.x < 470, bullet.y < 190]).toEqual([true, true]);
    await page.getByRole('textbox').fill(document.replace('<wait>999</wait>', '<img/>'));
    await expect(page.getByRole('alert').textContent()).resolves.toMatch(
      /text:1:\d+ <img> is not an element/,
    );
  });

  it('warns of a likely mistake, and keeps an edit through another pattern and a reload', async () => {
    const page = await open('bulletml');
    const own = document.replace('<speed>', '<speed typ="absolute">');
    await page.getByRole('textbox').fill(own);
    await page.getByText(/text:1:\d+ .*Did you mean "type"/).waitFor();
    expect(await page.getByLabel('Pattern').inputValue()).toBe('your own');
    for (const name of ['whip', 'your own']) await page.getByLabel('Pattern').selectOption(name);
    expect(await page.getByRole('textbox').inputValue()).toBe(own);
    await page.getByLabel('Pattern').selectOption('whip');
    await page.getByRole('textbox').press('Space');
    await page
      .getByLabel('Open a file')
      .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.from([137, 80]) });
    await page.getByText('a.png is not UTF-8').waitFor();
    await page.reload();
    expect(await page.getByLabel('Pattern').inputValue()).toBe('your own 2');
    await page.getByLabel('Pattern').selectOption('your own');
    expect(await page.getByRole('textbox').inputValue()).toBe(own);
  });

  it('plays a pattern that only moves its emitter, each time that its file is opened', async () => {
    const page = await open('bulletml');
    const moving =
      '<bulletml><action label="top"><accel><horizontal>0.5</horizontal><term>1</term></accel><wait>999</wait></action></bulletml>';
    for (let time = 0; time < 2; time++) {
      await page.getByLabel('Pattern').selectOption('whip');
      await page
        .getByLabel('Open a file')
        .setInputFiles({ name: 'a.xml', mimeType: 'text/xml', buffer: Buffer.from(moving) });
      await page.getByText(/^bullets: 0$/).waitFor();
      await ticks(page, 20);
      expect((await shown(page)).find(({ shape }) => shape === 'saucer').x).toBeGreaterThan(485);
    }
  });
});
