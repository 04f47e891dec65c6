import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { projectIn } from '../support/project';

export const pnpm = `npx --yes ${JSON.parse(readFileSync('package.json', 'utf8')).packageManager}`;

/** A repository whose one commit is this working tree, so that work is tested before it is committed. */
export async function cloneTo(folder, variables = {}) {
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of String(listed).split('\0').filter(existsSync)) cpSync(file, join(folder, file));
  // What the checkout has built from the same sources is not built again.
  const clone = projectIn(folder, { TURBO_CACHE_DIR: resolve('.turbo/cache'), ...variables });
  await clone.run(`
    git init --quiet --initial-branch main
    git config user.name Test
    git config user.email test@example.invalid
    git config commit.gpgsign false
    git add --all
    git commit --quiet --message Start`);
  return clone;
}
