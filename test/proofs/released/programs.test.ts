// The first release's examples, tutorial and stage, unchanged, on today's packages.
import { Collider as NewCollider, collisions, Touched } from '@kinema/collision';
import { createWorld, defineComponent, defineEvent, f32 } from '@kinema/ecs-core';
import { readScene, spawnScene } from '@kinema/formats';
import { Position } from '@kinema/movement-core';
import { envelopeMovement } from '@kinema/movement-envelope';
import { tween, tweens } from '@kinema/movement-tween';
import { navigation } from '@kinema/navigation';
import { cpSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { autopilot } from '../../fixtures/1.0.0/programs/scenes/stage/autopilot';
import { Game, HZ } from '../../fixtures/1.0.0/programs/scenes/stage/game';
import { Score } from '../../fixtures/1.0.0/programs/scenes/stage/rules/score';
import { executablePath } from '../../support/chromium';
import { linkedProject } from '../../support/project';
import { thorough } from '../../support/sizes';
import { typeErrorsIn } from '../../support/type-errors';
import { inBuiltApp, litPixels } from '../../support/vite-app';

const project = linkedProject();
cpSync('test/fixtures/1.0.0/programs', project.folder, { recursive: true });
project.write('package.json', '{ "type": "module" }');
for (const [name, user] of [
  ['pixi.js', 'examples/pixi'],
  ['phaser', 'examples/phaser'],
  ['assemblyscript', '.'],
])
  symlinkSync(
    realpathSync(join(user, 'node_modules', name)),
    join(project.folder, 'node_modules', name),
    'junction',
  );

it('runs the rollback example, whose peers agree with a match that had no network', async () => {
  const ends = (await project.run('node rollback/main.js')).match(/\w{16}, hits [1-9]\d*,[1-9]\d*/g);
  expect([ends.length, new Set(ends).size]).toEqual([3, 1]);
});

it('checks the example files', async () => {
  const files = readdirSync(join(project.folder, 'files')).map((name) => `files/${name}`);
  expect(await project.run(`node ${resolve('packages/cli/bin/kinema.js')} check ${files.join(' ')}`)).toBe(
    '6 files: 0 errors, 0 warnings\n',
  );
});

it("lets a game have a Collider, Solid, Tween and Dash of its own beside Kinema's", () => {
  const names = ['Collider', 'Solid', 'Tween', 'Dash'];
  const own = names.map((name) => defineComponent(name, { mine: f32() }));
  const plugins = [collisions(), navigation(), tweens(), envelopeMovement()];
  const components = { Position: {}, ...Object.fromEntries(names.map((name, i) => [name, { mine: i + 1 }])) };
  const world = createWorld();
  const scene = readScene(JSON.stringify({ entities: [{ id: 'hero', components }] }), {
    plugins,
    components: own,
  });
  const hero = spawnScene(world, scene).get('hero');
  const heard = [];
  for (const plugin of plugins) world.use(plugin);
  world.on(defineEvent('Touched'), () => heard.push('own'));
  world.on(Touched, () => heard.push('new'));
  world.add(hero, NewCollider({ radius: 1, hits: 'wall' }));
  world.spawn(Position(), NewCollider({ radius: 1, layer: 'wall' }));
  tween(world, hero, own[2], { mine: 13 }, { duration: 1, ease: 'linear' });
  world.restore(world.snapshot());
  world.step(0.5);
  expect([own.map((type) => world.get(hero, type).mine), heard]).toEqual([[1, 2, 8, 4], ['new']]);
});

describe.runIf(thorough)('at length', () => {
  it("builds and runs the third party's plugin, with its kernel", async () => {
    const printed = await project.run('cd plugin\nnode build.js\nnode main.js');
    const expected = Array.from(
      { length: 16 },
      (_, i) => (100 * (i + 1)) / 16 + (15 - i) * ((((i + 1) / 2 + 1) % 2) - 1),
    );
    expect(printed).toContain(`simd: ${expected.join(' ')}\njs: ${expected.join(' ')}\n`);
  });

  // The plugin imports what the test above has built.
  it('type-checks the programs', () => {
    const files = [
      'canvas/main.js',
      'pixi/main.js',
      'phaser/main.js',
      'rollback/peer.js',
      'plugin/shake.js',
      'tutorial/main.ts',
      'scenes/stage/autopilot.ts',
    ];
    const raw = project.write(
      'raw.d.ts',
      "declare module '*?raw' { const text: string; export default text; }",
    );
    const options = {
      checkJs: true,
      module: 'preserve',
      skipLibCheck: true,
      types: ['node'],
      typeRoots: [resolve('node_modules/@types')],
    };
    expect(typeErrorsIn([raw, ...files.map((file) => join(project.folder, file))], options)).toBe('');
  });

  it('plays the stage, with its own collision code, to victory', () => {
    const game = new Game();
    while (game.world.resource(Score).outcome === 'open' && game.world.time < 300) {
      game.control(autopilot(game));
      game.world.step(1 / HZ);
    }
    expect(game.world.resource(Score).outcome).toBe('victory');
  });

  it.skipIf(!executablePath).each([
    ['canvas', /Laps: \d/],
    ['pixi', /Missiles spent: \d/],
    ['phaser', /Got away: [1-9]/],
    ['tutorial', /Score [1-9]/],
  ])('draws and plays %s in a browser', (name, status) =>
    inBuiltApp(join(project.folder, name), async (page) => {
      await page.keyboard.down('Space');
      await page.getByText(status).waitFor({ timeout: 90_000 });
      expect(await litPixels(page)).toBeGreaterThan(300);
    }),
  );
});
