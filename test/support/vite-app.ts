import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect } from 'vitest';
import { complaintsOf, launchChromium } from './chromium';

/** Builds a folder with Vite and no configuration, and gives `use` its page, whose console must stay clean. */
export async function inBuiltApp(root, use) {
  const outDir = mkdtempSync(join(tmpdir(), 'kinema-app-'));
  const options = { root, configFile: false, logLevel: 'silent', build: { outDir } };
  await build(options);
  const server = await preview({ ...options, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 840, height: 540 } });
    const complaints = complaintsOf(page);
    await page.goto(server.resolvedUrls.local[0]);
    await use(page).finally(() => expect(complaints).toEqual([]));
  } finally {
    await Promise.all([browser.close(), server.close()]);
    rmSync(outDir, { recursive: true });
  }
}

/** How many pixels of the page's canvas are bright, as it appears on screen. */
export async function litPixels(page, screenshot?) {
  const png = screenshot ?? (await page.locator('canvas').screenshot());
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      return data.filter((green, i) => i % 4 === 1 && green > 128).length;
    },
    [...png],
  );
}
