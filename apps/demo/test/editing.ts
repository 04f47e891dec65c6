// Ways to use the editor in a page.
import { expect } from 'vitest';

export const scene = `{
  // a slow walk
  "paths": { "way": { "curve": "lines", "points": [
    { "x": 0, "y": 0 }, // from here
    { "x": 600, "y": 0 }
  ] } },
  "entities": [
    { "id": "walker", "components": { "BezierPath": { "path": "way", "duration": 60 } } },
    { "id": "post", "components": { "Position": { "x": 300, "y": 400 } } }
  ]
}`;

export const poll = (read) => expect.poll(read, { timeout: 30_000 });
export const textOf = (page) => page.evaluate(() => window.kinema.editor.pane.text);
export const placeOf = (page, id) =>
  page.evaluate((id) => {
    const mover = window.kinema.editor.frame?.movers.find((each) => each.id === id);
    return mover && [mover.x, mover.y].map(Math.round);
  }, id);
export const onScreen = (page, x, y) =>
  page.evaluate(
    (point) => {
      const { camera, canvas } = window.kinema.editor.board;
      const [at, box] = [camera.toScreen(point), canvas.getBoundingClientRect()];
      return [box.x + at.x, box.y + at.y];
    },
    { x, y },
  );
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const importFile = (page, name, content) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

export async function type(page, text) {
  await page.getByLabel('The scene, as JSON').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}
