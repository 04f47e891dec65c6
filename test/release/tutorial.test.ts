import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { executablePath } from '../support/chromium';
import { blocksIn } from '../support/doc-code';
import { projectIn, scratchFolder } from '../support/project';
import { typeErrorsIn } from '../support/type-errors';
import { inBuiltApp, litPixels } from '../support/vite-app';
import { cloneTo } from './clone';

const page = 'docs/tutorial.md';
const folder = scratchFolder();
const steps = blocksIn(page, 'ts');
let shooter;

beforeAll(async () => {
  const clone = await cloneTo(join(folder, 'kinema'));
  await clone.run(`cd ..\n${blocksIn(page, 'sh').join('')}`);
  shooter = projectIn(join(folder, 'shooter'));
  shooter.write('index.html', blocksIn(page, 'html')[0]);
  shooter.write('main.ts', steps.join('\n'));
});

it('type-checks after every step', () => {
  const files = steps.map((_, i) => shooter.write(`step-${i + 1}.ts`, steps.slice(0, i + 1).join('\n')));
  expect(files.length).toBeGreaterThan(4);
  expect(typeErrorsIn(files, { module: 'preserve' })).toBe('');
});

it('builds with the Vite that it installs', async () => {
  await shooter.run('npx --no vite build');
  expect(shooter.read('dist/index.html')).toMatch(/assets\/index-.*\.js/);
});

it.skipIf(!executablePath)('gives a game that scores, is hit, freezes and rewinds', () =>
  inBuiltApp(shooter.folder, async (game) => {
    const status = () => game.locator('output').textContent();
    const patiently = { timeout: 90_000 };
    await game.keyboard.down('Space');
    await expect.poll(status, patiently).toMatch(/Score [1-9]\d*\. Hit [1-9]/);
    expect(await litPixels(game)).toBeGreaterThan(300);
    await game.keyboard.up('Space');
    await game.keyboard.press('KeyF');
    const rewound = () => game.keyboard.press('KeyR').then(status);
    await expect.poll(rewound, patiently).toBe('Score 0. Hit 0 times.');
  }),
);
