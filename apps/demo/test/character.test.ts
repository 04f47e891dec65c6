import { describe, expect, it } from 'vitest';
import { playsPages, shown, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the character page, in Chromium', () => {
  const open = useDemo();
  const showing = (page, state) => page.getByText(state).first().waitFor();
  const characters = async (page) => (await shown(page)).filter(({ x }) => x < 420);

  it('plays with real key presses', async () => {
    const page = await open('character');
    await showing(page, 'motion.ground.standing');
    const before = await characters(page);
    await page.keyboard.down('ArrowRight');
    await showing(page, 'action.free.walking');
    await page.keyboard.up('ArrowRight');
    const after = await characters(page);
    expect(before.map(({ x }, i) => after[i].x > x)).toEqual([true, true, true, true]);

    await page.evaluate(() => {
      window.entered = [];
      window.kinema.world.on({ name: 'kinema/StateEntered', isEvent: true }, ({ state }) =>
        window.entered.push(state),
      );
    });
    await page.keyboard.down('Space');
    await page.keyboard.press('x');
    await ticks(page, 60);
    expect(await page.evaluate(() => window.entered)).toEqual(
      expect.arrayContaining(['motion.air.jumping', 'motion.air.falling', 'action.attacking']),
    );
  });

  it('keeps a tuning in the air, through a slider moved and back, and in its address', async () => {
    const page = await open('character');
    await page.getByLabel('Blue preset').selectOption('dash');
    const code = () => page.getByLabel('as code').innerText();
    const [before, peak] = [await code(), await page.getByLabel('attackPeak').inputValue()];
    for (const value of ['10', peak]) await page.getByLabel('attackPeak').fill(value);
    await page.reload();
    expect((await code()).split('\n').sort()).toEqual(before.split('\n').sort());

    await page.getByLabel('Blue preset').selectOption('smooth');
    await page.locator('canvas').first().click();
    const jumperX = () =>
      page.evaluate(() => [
        window.kinema.world.time,
        window.kinema.shown().find(({ shape, color }) => shape === 'link' && color === 'cyan').x,
      ]);
    const [t0, x0] = await jumperX();
    for (const key of ['ArrowRight', 'Space']) await page.keyboard.down(key);
    await ticks(page, 40);
    const [t1, x1] = await jumperX();
    expect([x1 > x0, (x1 - x0) / (t1 - t0) <= 30]).toEqual([true, true]);
  });

  it('plays with a gamepad, and follows its sliders', async () => {
    const page = await open('character');
    await page.getByLabel('attackPeak').fill('50');
    await showing(page, '50 px/s in');
    await page.evaluate(
      () =>
        (navigator.getGamepads = () => [
          { mapping: '', axes: [-1, -1], buttons: [] },
          { mapping: 'standard', axes: [0, 0], buttons: [] },
          { mapping: 'standard', axes: [0.5, 0], buttons: [] },
        ]),
    );
    await ticks(page, 30);
    const sample = () =>
      page.evaluate(() => [window.kinema.world.time, window.kinema.shown().find(({ y }) => y === 510).x]);
    const [t0, x0] = await sample();
    await ticks(page, 30);
    const [t1, x1] = await sample();
    expect((x1 - x0) / (t1 - t0)).toBeCloseTo(25, 1);
  });
});
