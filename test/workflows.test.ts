import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findProgram } from './support/programs';

const actionlint = findProgram('actionlint');

it.skipIf(!actionlint)('has workflows that actionlint passes', () => {
  const files = readdirSync('.github/workflows').map((file) => `.github/workflows/${file}`);
  const { status, stdout, stderr } = spawnSync(actionlint, files, { encoding: 'utf8' });
  expect({ status, said: stdout + stderr }).toEqual({ status: 0, said: '' });
});
