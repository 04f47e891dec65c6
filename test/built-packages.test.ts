import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, expect, it } from 'vitest';

const names = readdirSync('packages');
const folder = mkdtempSync(join(tmpdir(), 'kinema-'));
mkdirSync(join(folder, 'node_modules/@kinema'), { recursive: true });
for (const name of names) symlinkSync(resolve('packages', name), join(folder, 'node_modules/@kinema', name));
afterAll(() => rmSync(folder, { recursive: true }));

function node(file, code) {
  writeFileSync(join(folder, file), code);
  return execFileSync(process.execPath, [file], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined },
  });
}

// The command's own tests cover its README, whose examples are for a shell.
const readmes = [
  'README.md',
  ...names.filter((name) => name !== 'cli').map((name) => `packages/${name}/README.md`),
];
const exampleIn = (file) => /```js\n([^]*?)```/.exec(readFileSync(file, 'utf8'))[1];

const guides = [...readFileSync('docs/determinism.md', 'utf8').matchAll(/```js\n([^]*?)```/g)].map(
  ([, code], i) => [`docs/determinism.md (${i + 1})`, code],
);

it.each([...readmes.map((file) => [file, exampleIn(file)]), ...guides])(
  'runs the example in %s on the built packages, as ESM and as CommonJS, and prints what it says',
  (_, code) => {
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]);
    const rounded = (text) =>
      text.replace(/\d+\.\d{3,}/g, (number) => String(Number(Number(number).toFixed(2))));
    expect(promised).not.toEqual([]);
    expect(rounded(node('example.mjs', code)).trim().split('\n')).toEqual(promised);
    const required = code.replace(/import (\{[^}]*\}) from ('.*');/g, 'const $1 = require($2);');
    expect(rounded(node('example.cjs', required)).trim().split('\n')).toEqual(promised);
  },
);

it('type-checks those examples against the built types', () => {
  const files = readmes.map((file, i) => {
    writeFileSync(join(folder, `example${i}.mts`), exampleIn(file));
    return `example${i}.mts`;
  });
  const flags = '--noEmit --strict --target es2022 --module nodenext'.split(' ');
  const check = () =>
    execFileSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags, ...files], {
      cwd: folder,
      stdio: 'inherit',
    });
  expect(check).not.toThrow();
});

it('lets the ESM and CommonJS copies work together', () => {
  const code = `
    import { createRequire } from 'node:module';
    import { createWorld, KinemaError } from '@kinema/ecs-core';
    import { Frozen, Position } from '@kinema/movement-core';
    import { linearMovement } from '@kinema/movement-linear';
    const require = createRequire(import.meta.url);
    const [core, sine] = [require('@kinema/movement-core'), require('@kinema/movement-sine')];
    const world = createWorld().use(linearMovement()).use(sine.sineMovement());
    const e = world.spawn(Position(), core.Velocity({ dx: 4 }), sine.Wave({ amplitude: 3, frequency: Math.PI }), Frozen({ duration: 0.5 }));
    world.step(1);
    try { core.Position({ x: NaN }); } catch (error) { console.log(error instanceof KinemaError); }
    console.log(Object.values(world.get(e, Position)).map(Math.round).join(), core.deltaOf(world, e) === 0.5);`;
  expect(node('mixed.mjs', code)).toBe('true\n2,3 true\n');
});

it('has no broken link in its docs', () => {
  const pages = [
    ...readmes,
    'CONTRIBUTING.md',
    'packages/cli/README.md',
    ...readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => `docs/${file}`),
  ];
  const links = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((match) =>
      join(page, '..', match[1]),
    ),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !existsSync(link))).toEqual([]);
});

it('ships its JSON Schemas', () => {
  expect(node('schema.cjs', "console.log(require('@kinema/formats/schemas/scene.json').title)")).toBe(
    'A Kinema scene\n',
  );
});

it("leaves what the first program does not use out of that program's bundle", async () => {
  const input = join(folder, 'first.js');
  writeFileSync(input, exampleIn('README.md'));
  const { output } = await build({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rollupOptions: { input } },
  });
  const markers = [
    'kinema/movement-sine',
    'kinema/bounds',
    'relativeTo',
    'Knockback',
    'easeInOutBounce',
    'is not a known key',
    'kinema/Bound',
  ];
  expect(markers.filter((marker) => output[0].code.includes(marker))).toEqual(['kinema/movement-sine']);
});
