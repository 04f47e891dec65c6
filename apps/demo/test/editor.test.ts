import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { playsPages, running, useDemo } from './browser';
import { importFile, onScreen, placeOf, poll, press, scene, textOf, type } from './editing';

describe.runIf(playsPages)('the editor, in Chromium', () => {
  const open = useDemo();

  /** The slow walk, paused at second 47. */
  async function at47() {
    const page = await open('editor');
    await importFile(page, 'walk.json', `\uFEFF${scene.replaceAll('\n', '\r\n')}`);
    await poll(() => textOf(page)).toBe(scene);
    await page.getByLabel('Timeline').fill(String(47 * 60));
    await poll(() => placeOf(page, 'walker')).toEqual([470, 0]);
    await press(page, 'Fit');
    return page;
  }

  it('follows a dragged handle in the text and at the paused second, with one undo for the drag', async () => {
    const page = await at47();
    await page.mouse.move(...(await onScreen(page, 600, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, 300, 300)), { steps: 6 });
    await page.mouse.up();
    const dragged = scene.replace('"x": 600, "y": 0', '"x": 300, "y": 300');
    expect(await textOf(page)).toBe(dragged);
    await poll(() => placeOf(page, 'walker')).toEqual([235, 235]);
    await press(page, 'Undo');
    expect(await textOf(page)).toBe(scene);
    await poll(() => placeOf(page, 'walker')).toEqual([470, 0]);
    await page.locator('.board canvas').press('Control+Shift+z');
    expect(await textOf(page)).toBe(dragged);
  });

  it.each(['Control+z', 'Escape'])('ends a drag at %s, with the text as it was', async (key) => {
    const page = await at47();
    await page.mouse.move(...(await onScreen(page, 600, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, 400, 200)), { steps: 3 });
    expect(await textOf(page)).not.toBe(scene);
    await page.keyboard.press(key);
    await page.mouse.move(...(await onScreen(page, 300, 300)), { steps: 3 });
    await page.mouse.up();
    expect(await textOf(page)).toBe(scene);
  });

  it('undoes a held key at once, from any button, and comments a line out', async () => {
    const page = await at47();
    await page.mouse.click(...(await onScreen(page, 600, 0)));
    for (let i = 0; i < 12; i++) await page.keyboard.down('ArrowLeft');
    await page.keyboard.up('ArrowLeft');
    expect(await textOf(page)).toBe(scene.replace('600', '588'));
    await page.getByRole('button', { name: 'Fit' }).press('Control+z');
    expect(await textOf(page)).toBe(scene);
    await page.getByText('"post"').click();
    await page.keyboard.press('Control+/');
    expect(await textOf(page)).toBe(scene.replace('{ "id": "post"', '// { "id": "post"'));
  });

  it("lets no idle tab write over another's work, and gives each busy one its own", async () => {
    const first = await open('editor');
    const [idle, busy] = [await first.context().newPage(), await first.context().newPage()];
    for (const page of [idle, busy]) await page.goto(first.url()).then(() => running(page));
    const reloaded = (page) =>
      page
        .reload()
        .then(() => running(page))
        .then(() => textOf(page));
    await type(busy, `${scene} // busy`);
    await reloaded(busy);
    await type(first, scene);
    expect([await reloaded(first), await reloaded(busy), await reloaded(idle)]).toEqual([
      scene,
      `${scene} // busy`,
      scene,
    ]);
  });

  it('opens a scene that is not JSON, and tells of files left out and of what only the demo defines', async () => {
    const page = await open('editor');
    await press(page, 'Save');
    await page.getByText('what only this demo defines: Look').waitFor();
    const broken = '{ "paths": { "a": { "points": [{ "x": 0, "y": 0 } { "x": 1, "y": 2 }] } } }';
    await importFile(page, 'broken.json', broken);
    await poll(() => textOf(page)).toBe(broken);
    await page
      .locator('input[type=file]')
      .setInputFiles(['examples/files/swoop.svg', 'examples/files/routes.csv']);
    await page.getByText('Left out: routes.csv').waitFor();
  });

  it('adds, moves and deletes a point, zooms, pans, steps, and shows the components of an entity', async () => {
    const page = await at47();
    await page.mouse.dblclick(...(await onScreen(page, 200, 0)));
    await page.keyboard.press('Shift+ArrowDown');
    expect(await textOf(page)).toMatch(/from here\n {4}\{ "x": (199|20[01]), "y": 10 \},\n {4}\{ "x": 600/);
    await page.keyboard.press('Delete');
    expect(await textOf(page)).toBe(scene);

    const [x, y] = await onScreen(page, 100, 200);
    const width = async () => (await onScreen(page, 600, 0))[0] - (await onScreen(page, 0, 0))[0];
    const before = await width();
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, 200);
    await poll(width).toBeLessThan(before * 0.9);
    await page.mouse.down();
    await page.mouse.move(x + 30, y - 20, { steps: 3 });
    await page.mouse.up();
    const after = await onScreen(page, 100, 200);
    expect(Math.hypot(after[0] - x - 30, after[1] - y + 20)).toBeLessThan(1.5);

    await page.mouse.click(...(await onScreen(page, 470, 0)));
    await page.getByLabel('Selection').getByText('x 470, y 0').waitFor();
    await page
      .getByLabel('Selection')
      .getByText(/path way, duration 60/)
      .waitFor();
    await press(page, 'Step back');
    await page.getByLabel('Selection').getByText('x 469.83, y 0').waitFor();
    await press(page, 'Play');
    await poll(async () => (await placeOf(page, 'walker'))[0]).toBeGreaterThan(472);
  });

  it('keeps the last good preview and all the text through a broken edit and a reload', async () => {
    const page = await at47();
    const broken = scene.replace('"duration"', '"<img src=x onerror=alert(1)>"');
    await type(page, broken);
    for (const reloading of [false, true]) {
      if (reloading) await page.reload().then(() => running(page));
      await page
        .getByRole('alert')
        .getByText(/^Line 8: .*<img src=x.* is not a known key/)
        .waitFor();
      await page.locator('.cm-lintRange-error').first().waitFor();
      expect([
        await textOf(page),
        await placeOf(page, 'walker'),
        await page.locator('img[src=x]').count(),
      ]).toEqual([broken, [470, 0], 0]);
    }
    await press(page, 'Undo');
    expect(await textOf(page)).toBe(scene);
  });

  it("draws colliders, and opens a scene with the first release's Hitbox", async () => {
    const page = await open('editor');
    const Collider = { shape: 'box', width: 80, height: 20 };
    const components = { Position: { x: 300, y: 200 }, Hitbox: { radius: 9, side: 'prize' }, Collider };
    const corners = [0, 500].map((x) => ({ components: { Position: { x, y: x } } }));
    await type(page, JSON.stringify({ entities: [{ id: 'crate', components }, ...corners] }));
    await poll(() => placeOf(page, 'crate')).toEqual([300, 200]);
    await press(page, 'Fit');
    const isGreenAt = (point) =>
      page.evaluate((point) => {
        const { camera, canvas } = window.kinema.editor.board;
        const { x, y } = camera.toScreen(point);
        const copy = new OffscreenCanvas(3, 3).getContext('2d');
        copy.drawImage(canvas, 1 - Math.round(x), 1 - Math.round(y));
        const { data } = copy.getImageData(0, 0, 3, 3);
        return data.some((green, i) => i % 4 === 1 && green > data[i + 1] + 30);
      }, point);
    await poll(() => isGreenAt({ x: 340, y: 200 })).toBe(true);
    expect(await isGreenAt({ x: 300, y: 240 })).toBe(false);
  });

  it('completes a key with its whole value, and a name', async () => {
    const page = await at47();
    await type(page, '{ "paths": { "way": {} }, "prefabs": { "p": { ');
    for (const [typed, option] of [
      ['"Bez', 'BezierPath'],
      ['w', 'way'],
    ]) {
      await page.keyboard.type(typed);
      await page.locator('.cm-tooltip').getByRole('option', { name: option, exact: true }).click();
    }
    expect(await textOf(page)).toMatch(/"p": \{ "BezierPath": \{ "path": "way", "speed": 120 \}$/);
  });

  it('opens and drops each kind of file, names what is wrong with a bad one, and saves', async () => {
    const page = await open('editor');
    const files = {
      'swoop.svg': [readFileSync('examples/files/swoop.svg'), '"BezierPath"'],
      'routes.csv': [readFileSync('examples/files/routes.csv'), '"Patrol"'],
      'boss-phase1.json': [readFileSync('examples/files/boss-phase1.json'), '"MovementScript"'],
      'whip.xml': [readFileSync('apps/demo/src/patterns/whip.xml'), '"BulletMLEmitter"'],
      'map.tmx': [
        '<map><objectgroup><object id="1" name="moat" x="5" y="5"><polygon points="0,0 90,0 9,70"/></object></objectgroup></map>',
        '"moat"',
      ],
    };
    for (const [name, [content, mark]] of Object.entries(files)) {
      await importFile(page, name, content);
      await poll(() => page.evaluate(() => window.kinema.editor.shownText)).toContain(mark);
    }
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'dropped.json'));
      return transfer;
    }, scene);
    await page.getByLabel('The scene, as JSON').dispatchEvent('drop', { dataTransfer });
    await poll(() => textOf(page)).toBe(scene);
    await importFile(page, 'bad.svg', '<svg>\n<path d="M0 0 X"/></svg>');
    await page.getByText(/bad\.svg:2:\d+/).waitFor();
    await importFile(page, 'old.csv', Buffer.from([120, 44, 233, 10]));
    await page.getByText('old.csv is not UTF-8').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(scene);
  });

  it('shares a link, and refuses one that is damaged or is a bomb', async () => {
    const page = await at47();
    const shared = scene.replace('a slow walk', 'ñ 🐍 </script>');
    await type(page, shared);
    await press(page, 'Share');
    await page.getByText('It holds the scene').waitFor();
    const link = await page.getByLabel('Link to this scene').inputValue();
    await type(page, scene);
    const bomb = `${link.split('#')[0]}#/editor/${deflateSync(Buffer.alloc(2e8, 32)).toString('base64url')}`;
    for (const [address, message, text] of [
      [link.slice(0, -9), 'The link is damaged', scene],
      [bomb, "the editor's limit", scene],
      [link, 'Undo brings back', shared],
    ]) {
      await page.goto(address);
      await page.getByText(message).waitFor();
      expect(await textOf(page)).toBe(text);
    }
    await press(page, 'Undo');
    await page.reload().then(() => running(page));
    expect(await textOf(page)).toBe(scene);
  });

  it('stops a runaway scene, and stays alive', async () => {
    const page = await at47();
    const gun =
      '{ "prefabs": { "dot": {} }, "entities": [{ "components": { "Shootable": { "prefab": "dot", "interval": 0.0002 } } }] }';
    await type(page, gun);
    await page.getByText(/stopped at .* at most 20000 entities/).waitFor({ timeout: 60_000 });
    await type(page, scene);
    await poll(() => placeOf(page, 'walker')).toEqual([470, 0]);
    // Each of these runs nearly as many commands as the library allows, so that one step takes minutes.
    const commands =
      '[{ "type": "loop", "commands": [{ "type": "loop", "count": 40000, "commands": [{ "type": "stop" }] }, { "type": "wait", "duration": 0.002 }] }]';
    const slow = `{ "scripts": { "s": { "commands": ${commands} } }, "entities": [{ "count": 9000, "components": { "MovementScript": { "script": "s" } } }] }`;
    await poll(() => page.evaluate(() => window.kinema.editor.preview.notice.textContent)).toBe('');
    await type(page, slow);
    await page.getByText('took too long').waitFor();
    await poll(() => page.evaluate(() => window.kinema.editor.shownText)).toBe(scene);
    expect([await textOf(page), await placeOf(page, 'walker')]).toEqual([slow, [470, 0]]);
  });
});
