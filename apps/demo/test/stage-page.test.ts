import { describe, expect, it } from 'vitest';
import { autopilot } from '../src/scenes/stage/autopilot';
import { Game, HZ } from '../src/scenes/stage/game';
import { Score } from '../src/scenes/stage/rules/score';
import { playsPages, phone, shown, ticks, useDemo } from './browser';

describe.runIf(playsPages)('the stage, in Chromium', () => {
  const open = useDemo();
  const small = { viewport: { width: 700, height: 600 } };
  const hero = async (page) => (await shown(page)).find(({ shape }) => shape === 'hero');
  const bolts = async (page) =>
    (await shown(page)).filter(({ shape, color }) => shape === 'dart' && color === 'cyan').length;
  const tickOf = (page) => page.evaluate(() => window.kinema.world.tick);
  const banner = (page, text) => page.getByRole('status').getByText(text, { exact: true });

  it('flies itself, and then plays, pauses and rewinds by keyboard', async () => {
    const page = await open('', small);
    await page.getByText(/^Score 0*[1-9]/).waitFor({ timeout: 60_000 });
    await page.keyboard.press('Enter');
    await page.getByText('Score 000000').waitFor();
    await ticks(page, 10);
    expect([await hero(page), await bolts(page), await banner(page, 'Kinema').count()]).toEqual([
      expect.objectContaining({ x: 170, y: 300 }),
      0,
      0,
    ]);
    await page.keyboard.down('ArrowUp');
    await page.keyboard.down('Space');
    await ticks(page, 40);
    expect([(await hero(page)).y < 250, (await bolts(page)) > 1]).toEqual([true, true]);
    await page.keyboard.up('ArrowUp');
    await page.keyboard.press('p');
    await banner(page, 'Paused').waitFor();
    const paused = await tickOf(page);
    await page.waitForTimeout(400);
    expect(await tickOf(page)).toBe(paused);
    await page.keyboard.down('r');
    await page.waitForFunction(() => window.kinema.world.tick === 0);
    expect(await hero(page)).toMatchObject({ x: 170, y: 300 });
  });

  it('plays by gamepad', async () => {
    const page = await open('', small);
    await page.evaluate(
      () => (navigator.getGamepads = () => [{ axes: [1, 0], buttons: [{ pressed: true }] }]),
    );
    await banner(page, 'Kinema').waitFor({ state: 'detached' });
    await ticks(page, 40);
    expect([(await hero(page)).x > 250, (await hero(page)).y, (await bolts(page)) > 1]).toEqual([
      true,
      300,
      true,
    ]);
  });

  it.each([
    { width: 750, height: 342 },
    { width: 1366, height: 625 },
  ])('shows the whole field and its buttons in a window of %j', async (viewport) => {
    const page = await open('', { viewport });
    const boxes = await page
      .locator('.stage :is(canvas, button)')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    expect(boxes.filter(({ right, bottom }) => right > viewport.width || bottom > viewport.height)).toEqual(
      [],
    );
    expect(boxes[0].height).toBeGreaterThan(0.7 * viewport.height);
  });

  it('plays by touch on a phone', async () => {
    const page = await open('', phone);
    await page.getByRole('button', { name: 'Play' }).tap({ force: true });
    await banner(page, 'Kinema').waitFor({ state: 'detached' });
    const { x, y } = await page.locator('canvas').boundingBox();
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: x + 60, y: y + 60 }],
    });
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchMove',
      touchPoints: [{ x: x + 60, y: y + 120 }],
    });
    const second = { x: x + 200, y: y + 40, id: 1 };
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: x + 60, y: y + 120, id: 0 }, second],
    });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [second] });
    await ticks(page, 40);
    expect([(await hero(page)).y > 350, (await bolts(page)) > 1]).toEqual([true, true]);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.getByRole('button', { name: 'Pause' }).tap();
    await banner(page, 'Tap Resume to go on').waitFor();
  });

  it.each([
    ['Victory', autopilot],
    ['Game over', () => ({ x: 0, y: 0, fire: false, launchPod: false })],
  ])('ends in %s, and starts again', async (title, pilot) => {
    const game = new Game();
    while (game.world.resource(Score).outcome === 'open') {
      game.control(pilot(game));
      game.world.step(1 / HZ);
    }
    const page = await open('', small);
    await page.keyboard.press('Enter');
    await banner(page, 'Kinema').waitFor({ state: 'detached' });
    await page.evaluate(
      (bytes) => void window.kinema.world.restore(Uint8Array.from(bytes)),
      [...game.world.snapshot()],
    );
    await banner(page, title).waitFor();
    await page.getByRole('button', { name: 'Play again' }).click();
    await page.getByText('Lives 4').waitFor();
    expect(await banner(page, title).count()).toBe(0);
  });

  it('keeps a game when Play is clicked in the menu, and undoes a defeat that has stood for 12 s', async () => {
    const game = new Game();
    const last = [];
    while (game.world.resource(Score).outcome === 'open') {
      if (game.world.tick % 20 === 0) last.unshift(game.world.snapshot());
      game.world.step(1 / HZ);
    }
    const page = await open('', small);
    await page.keyboard.press('Enter');
    await banner(page, 'Kinema').waitFor({ state: 'detached' });
    await page.evaluate((bytes) => void window.kinema.world.restore(Uint8Array.from(bytes)), [...last[1]]);
    await page.getByRole('link', { name: 'Play', exact: true }).click();
    await banner(page, 'Game over').waitFor();
    await page.evaluate(() => {
      for (let tick = 0; tick < 630; tick++) window.kinema.world.step(1 / 60);
    });
    expect(await hero(page)).toBeUndefined();
    await page.keyboard.down('r');
    await expect.poll(() => hero(page), { timeout: 20_000 }).toBeDefined();
  });
});
