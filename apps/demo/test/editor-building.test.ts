import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { playsPages, phone, useDemo } from './browser';
import { importFile, onScreen, placeOf, poll, press, scene, textOf, type } from './editing';

const sizes = {
  desktop: {},
  tablet: { viewport: { width: 800, height: 1000 }, hasTouch: true },
  phone,
};

describe.runIf(playsPages)('building a level, in Chromium', () => {
  const open = useDemo();
  const dataOf = async (page) => parse(await textOf(page));
  const read = (page, get) => page.evaluate(`(${get})(window.kinema.editor)`);
  const settled = (page) =>
    poll(() => read(page, ({ preview }) => preview.staleness.textContent === '' && !preview.fitting)).toBe(
      true,
    );
  const showCanvas = (page) => page.locator('.board canvas').scrollIntoViewIfNeeded();
  const click = async (page, x, y) => page.mouse.click(...(await onScreen(page, x, y)));
  const near = (x, y) => ({ x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) });

  async function drag(page, from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  }

  async function paused(options, start = (page) => press(page, 'New')) {
    const page = await open('editor', options);
    await press(page, 'Pause');
    await start(page);
    await settled(page);
    return page;
  }

  async function enter(page, label, value) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }

  describe.each(Object.entries(sizes))('on a %s', (name, options) => {
    it('moves a handle as far as the pointer, without scrolling, and shows a typo', async () => {
      const page = await paused(options, (page) => press(page, 'Fit'));
      await showCanvas(page);
      const scrolled = () => page.evaluate(() => window.scrollY);
      const [[x, y], before, scale] = [
        await onScreen(page, 900, 400),
        await scrolled(),
        await read(page, ({ board }) => board.camera.scale),
      ];
      await drag(page, [x, y], [x, y + 20]);
      expect([(await dataOf(page)).entities[3].components.Position, await scrolled()]).toEqual([
        { x: 900, y: Math.round(400 + 20 / scale) },
        before,
      ]);
      await poll(() => read(page, ({ pane }) => pane.view.scrollDOM.scrollTop)).toBeGreaterThan(300);

      const sides = await page
        .locator('.editor button:visible')
        .evaluateAll((all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight]));
      expect(Math.min(...sides) >= 44).toBe(name !== 'desktop');
      await type(page, scene.replace('"post",', '"post"'));
      const message = page
        .getByRole('alert')
        .getByText('Line 9: is not valid JSON: a comma is missing before "components"');
      const box = await message.boundingBox();
      expect([box.y >= 0, box.y + box.height <= page.viewportSize().height]).toEqual([true, true]);
      await page.getByText('Out of date: the text has an error').waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    });

    it('draws a curve and a route, inserts and times a wave, and undoes it all', async () => {
      const page = await paused(options);
      const empty = await textOf(page);
      await press(page, 'Curve');
      await showCanvas(page);
      await click(page, 100, 100);
      await drag(page, await onScreen(page, 400, 200), await onScreen(page, 500, 200));
      await page.mouse.dblclick(...(await onScreen(page, 800, 100)));
      await press(page, 'Route');
      await showCanvas(page);
      for (const [x, y] of [
        [100, 300],
        [300, 300],
        [200, 450],
        [100, 300],
      ])
        await click(page, x, y);
      const { paths, routes } = await dataOf(page);
      expect(paths.curve.points).toEqual([
        near(100, 100),
        near(150, 117),
        near(300, 200),
        near(400, 200),
        near(500, 200),
        near(733, 117),
        near(800, 100),
      ]);
      expect(routes.route).toEqual({
        mode: 'loop',
        points: [near(100, 300), near(300, 300), near(200, 450)],
      });

      await enter(page, 'Time in seconds', '3');
      await press(page, 'Wave');
      await enter(page, 'Formation count', '3');
      const mark = page.getByLabel('Start of wave');
      await mark.scrollIntoViewIfNeeded();
      const [{ x, y }, { width }] = [await mark.boundingBox(), await page.locator('.marks').boundingBox()];
      await drag(page, [x + 5, y + 5], [x + 5 + width / 2, y + 5]);
      expect((await dataOf(page)).entities[2]).toMatchObject({
        at: 18,
        components: { Formation: { count: 3 } },
      });
      await enter(page, 'Time in seconds', '20');
      await poll(() => read(page, ({ frame }) => frame.movers.length)).toBe(6);
      for (let step = 0; step < 10; step++) await press(page, 'Undo');
      expect(await textOf(page)).toBe(empty);
    });
  });

  it('leads from a shot to its prefab, whose components the inspector edits', async () => {
    const page = await paused();
    await press(page, 'Gun');
    await enter(page, 'Time in seconds', '0.5');
    await poll(() => read(page, ({ frame }) => frame.tick)).toBe(30);
    const drawn = () => read(page, ({ board }) => board.drawnTracks.length);
    await poll(drawn).toBeGreaterThan(100);
    const { x, y } = await read(page, ({ frame }) => frame.movers.find(({ id }) => !id));
    await click(page, x, y);
    expect(
      await read(page, ({ pane: { view } }) =>
        view.state.sliceDoc(view.state.selection.main.from).slice(0, 6),
      ),
    ).toBe('"shot"');
    expect(await drawn()).toBe(1);
    await enter(page, 'Lifetime duration', '-1');
    await page.getByText(/duration must be/).waitFor();
    await page.getByLabel('Add a component').selectOption('Acceleration');
    await press(page, 'Remove Look');
    await enter(page, 'Acceleration ax', '12');
    expect((await dataOf(page)).prefabs.shot).toEqual({
      Lifetime: { duration: 3 },
      Acceleration: { ax: 12, ay: 200 },
    });
    await click(page, 20, 20);
    expect(await drawn()).toBe(5);
  });

  it("moves a guard with its route's first point, and deletes both", async () => {
    const page = await paused();
    await press(page, 'Patrol');
    await drag(page, await onScreen(page, 480, 300), await onScreen(page, 200, 100));
    const { routes, entities } = await dataOf(page);
    expect([routes.route.points[0], entities[0].components.Position]).toEqual([
      near(200, 100),
      near(200, 100),
    ]);
    await poll(() => placeOf(page, 'guard')).toEqual(Object.values(routes.route.points[0]));
    await page.keyboard.press('.');
    await page.keyboard.press('Delete');
    expect(await dataOf(page)).toEqual({ length: 30, routes: {}, entities: [] });
  });

  it('paints tiles, also beyond a map, and opens a level', async () => {
    const page = await paused();
    await press(page, 'Tiles');
    await poll(() => placeOf(page, 'ground')).toEqual([224, 140]);
    const before = await textOf(page);
    await drag(
      page,
      await onScreen(page, 224 + 16 + 13 * 32, 188),
      await onScreen(page, 224 + 16 + 17 * 32, 188),
    );
    expect((await dataOf(page)).maps.room.rows.slice(0, 2)).toEqual([
      '#..............#..',
      '#............#####',
    ]);
    await press(page, 'Undo');
    expect(await textOf(page)).toBe(before);
    await page.locator('input[type=file]').setInputFiles('apps/demo/src/scenes/platformer/cavern.tmx');
    await poll(() => read(page, ({ board }) => board.placedMaps[0]?.map.columns)).toBeGreaterThan(50);
  });

  it('edits BulletML as XML, at a zoom that shows it', async () => {
    const xml = readFileSync('apps/demo/src/patterns/whip.xml', 'utf8');
    const page = await paused({}, (page) => importFile(page, 'whip.xml', xml));
    await page.getByLabel('The pattern, as XML').click();
    await settled(page);
    expect(await read(page, ({ board }) => board.camera.scale)).toBeGreaterThan(0.25);
    const pattern = async () => (await dataOf(page)).assets.bulletml.pattern.text;
    const before = await pattern();
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText('<!-- "é" -->');
    expect(await pattern()).toBe(`${before}<!-- "é" -->`);
    await page.keyboard.press('Control+z');
    expect([await pattern(), await read(page, ({ patterns }) => patterns.view.state.doc.toString())]).toEqual(
      [before, before],
    );
  });

  it('saves examples that the command passes, under their names and with their lengths', async () => {
    const page = await paused();
    for (const [name, length] of [
      ['starter', '60'],
      ['stage', '140'],
    ]) {
      await page.getByLabel('Examples').selectOption(name);
      const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
      const { status } = spawnSync(process.execPath, [
        'packages/cli/bin/kinema.js',
        'check',
        await download.path(),
      ]);
      expect([
        status,
        download.suggestedFilename(),
        await page.getByLabel('Length in seconds').inputValue(),
      ]).toEqual([0, `${name}.json`, length]);
    }
    await enter(page, 'Length in seconds', '150');
    expect((await dataOf(page)).length).toBe(150);
    await type(page, '{');
    await press(page, 'Save');
    await page.getByText('The text has an error, so').waitFor();
  });

  it('holds no surprise in Share, Undo, Down, a double click, Space or an SVG', async () => {
    const page = await paused({}, (page) => type(page, scene));
    const view = () => onScreen(page, 600, 0);
    const before = await view();
    await page.mouse.dblclick(...before);
    await page.getByLabel('Examples').press('ArrowDown');
    await page.keyboard.press('Escape');
    expect(await textOf(page)).toBe(scene);
    await press(page, 'Share');
    await page.getByLabel('Link to this scene').waitFor();
    await importFile(page, 'arc.svg', '<svg><circle cx="9000" cy="9000" r="10"/></svg>');
    await page.getByLabel('Link to this scene').waitFor({ state: 'hidden' });
    expect(await textOf(page)).toMatch(/^(?![^]*\.\d{4})[^]*\.\d{3}/);
    await settled(page);
    await press(page, 'Undo');
    await poll(view).toEqual(before);
    await page.keyboard.press('Space');
    expect([await textOf(page), await read(page, ({ timeline }) => timeline.playing)]).toEqual([scene, true]);
  });

  it('completes a whole entry and a whole command', async () => {
    const page = await paused({}, (page) =>
      type(page, '{ "scripts": { "s": { "commands": [] } }, "entities": [] }'),
    );
    for (const [back, typed, option] of [
      [3, 'wav', /^Wave/],
      [0, 'moveT', /^moveTo$/],
    ]) {
      const text = await textOf(page);
      const anchor = back ? text.length - back : text.indexOf('[]') + 1;
      await page.evaluate((anchor) => window.kinema.editor.pane.reveal(anchor), anchor);
      await page.keyboard.type(typed);
      await page.locator('.cm-tooltip').getByRole('option', { name: option }).click();
    }
    await page.keyboard.type('70');
    expect(await dataOf(page)).toMatchObject({
      scripts: { s: { commands: [{ type: 'moveTo', x: 70, y: 0, speed: 100 }] } },
      entities: [{ components: { Formation: { prefab: 'flyer' } } }],
      prefabs: { flyer: {} },
    });
    await settled(page);
  });

  it('opens the work that the first release has kept', async () => {
    const page = await open('motions');
    const work = { pane: scene, tick: 47 * 60, length: 90 * 60, playing: false };
    await page.evaluate((json) => localStorage.setItem('kinema-editor', json), JSON.stringify(work));
    await page.getByRole('link', { name: 'Editor' }).click();
    await poll(() => page.evaluate(() => window.kinema.editor?.frame?.tick)).toBe(work.tick);
    expect([await placeOf(page, 'walker'), await page.getByLabel('Length in seconds').inputValue()]).toEqual([
      [470, 0],
      '90',
    ]);
  });
});
