import { once } from 'node:events';
import { join } from 'node:path';
import { runServer } from 'verdaccio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { packages } from '../../tools/workspace.js';
import { programsIn } from '../support/doc-code';
import { projectIn, scratchFolder } from '../support/project';
import { cloneTo, pnpm } from './clone';

const folder = scratchFolder();
const bumps = { 'ecs-core': 'minor', 'movement-sine': 'patch' };

function nextVersionOf({ name, manifest }) {
  const [major, minor, patch] = manifest.version.split('.').map(Number);
  const next = { minor: `${major}.${minor + 1}.0`, patch: `${major}.${minor}.${patch + 1}` };
  return next[bumps[name]] ?? manifest.version;
}

let server, registry, clone;
afterAll(() => server?.close());

beforeAll(async () => {
  server = await runServer({
    self_path: folder,
    storage: join(folder, 'registry'),
    packages: { '@kinema/*': { access: '$all', publish: '$all' } },
    log: { type: 'stdout', level: 'fatal' },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  registry = `http://127.0.0.1:${server.address().port}/`;

  clone = await cloneTo(join(folder, 'kinema'));
  await clone.run(`${pnpm} install --frozen-lockfile --prefer-offline`);
  // Changesets that are waiting in the checkout would change the versions.
  await clone.run(`find .changeset -name '*.md' ! -name README.md -delete`);
  for (const [name, bump] of Object.entries(bumps))
    clone.write(`.changeset/${name}.md`, `---\n'@kinema/${name}': ${bump}\n---\n\nA ${bump} change.\n`);
  clone.write('.npmrc', `@kinema:registry=${registry}\n${registry.replace('http:', '')}:_authToken=none\n`);
  await clone.run(`
    ${pnpm} changeset version
    git commit --quiet --all --message Release
    ${pnpm} exec env npm_config_registry=${registry} changeset publish`);
});

it('bumps what the changesets name, and nothing that has a bumped core as a peer', async () => {
  for (const each of packages) {
    const published = await (await fetch(registry + each.manifest.name)).json();
    expect([each.name, Object.keys(published.versions)]).toEqual([each.name, [nextVersionOf(each)]]);
    expect(JSON.stringify(published)).not.toContain('workspace:');
  }
});

it('writes changelogs and tags', async () => {
  const tags = await clone.run('git tag');
  for (const each of packages.filter(({ name }) => name in bumps)) {
    const latest = clone.read(`packages/${each.name}/CHANGELOG.md`).split('\n## ')[1];
    expect(latest.split('\n')[0]).toBe(nextVersionOf(each));
    expect(latest).toContain(`A ${bumps[each.name]} change.`);
    expect(tags).toContain(`${each.manifest.name}@${nextVersionOf(each)}`);
  }
});

it('publishes packages that install by name, with their peers, and run', async () => {
  const game = projectIn(join(folder, 'game'));
  game.write('.npmrc', `@kinema:registry=${registry}\n`);
  await game.run('npm init -y && npm install @kinema/movement-linear @kinema/movement-sine @kinema/cli');
  await game.expectToRun(programsIn('README.md')[0]);
  const cli = packages.find(({ name }) => name === 'cli');
  expect(await game.run('npx --no -- kinema --version')).toBe(`${nextVersionOf(cli)}\n`);
});
