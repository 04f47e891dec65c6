// The zone server is run by movement-waypoint's tests, against both of its databases.
import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { executablePath } from './support/chromium';
import { inBuiltApp, litPixels } from './support/vite-app';
import { thorough } from './support/sizes';

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });

describe.runIf(thorough && executablePath)('in a browser', () => {
  it.each([
    ['canvas', /Laps: \d/],
    ['pixi', /Missiles spent: \d/],
    ['phaser', /Got away: [1-9]/],
    ['shooter', /Score [1-9].* [1-9]\d* rollbacks/],
    ['platformer', /coins [1-9]/],
    ['horde', /[1-9]\d* kills/],
  ])('the %s example draws, and plays to its first event', (name, status) =>
    inBuiltApp(`examples/${name}`, async (page) => {
      await page.getByText(status).waitFor({ timeout: 90_000 });
      expect(await litPixels(page)).toBeGreaterThan(500);
    }),
  );
});

it("the third party's plugin adds its shake to a script's move, on both backends", () => {
  const expected = Array.from({ length: 16 }, (_, i) => {
    const t = (i + 1) / 16;
    return 100 * t + 16 * (1 - t) * (((8 * t + 1) % 2) - 1);
  });
  expect(node('examples/plugin/main.js')).toBe(`simd: ${expected.join(' ')}\njs: ${expected.join(' ')}\n`);
});

it('the two peers roll back, and end with the bits of a match that had no network', () => {
  const lines = node('examples/rollback/main.js').trim().split('\n');
  expect(lines).toHaveLength(3);
  expect(new Set(lines.map((line) => /\w{16}, hits [1-9]\d*,[1-9]\d*/.exec(line)[0])).size).toBe(1);
  for (const line of lines.slice(0, 2)) expect(Number(/(\d+) rollbacks/.exec(line)[1])).toBeGreaterThan(20);
});
