import { parseXml } from '@rgrove/parse-xml';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { sized, thorough } from '../../../test/support/sizes';

const bin = resolve('packages/cli/bin/kinema.js');
const cwd = mkdtempSync(join(tmpdir(), 'kinema-cli-'));
const example = (name) => resolve('examples/files', name);
const kinema = (args, input) => spawnSync(process.execPath, [bin, ...args], { cwd, input, encoding: 'utf8' });
const file = (name, text) => (writeFileSync(join(cwd, name), text), name);
afterAll(() => rmSync(cwd, { recursive: true }));

const bad = file(
  'bad.json',
  '{ "commands": [\n  { "type": "wait", "duration": -1 },\n  { "type": "aim", "angle": 90 } ] }',
);

it('checks files, with code frames, warnings and exit codes', () => {
  expect(kinema(['check', ...readdirSync('examples/files').map(example)])).toMatchObject({
    status: 0,
    stdout: '7 files: 0 errors, 0 warnings\n',
  });
  const { status, stdout } = kinema([
    'check',
    bad,
    'absent.json',
    file('latin.csv', Buffer.from('x,y,zone\n1,2,caf\xe9', 'latin1')),
  ]);
  expect(status).toBe(1);
  expect(stdout).toContain(
    `bad.json:2:33 error: commands[0].duration must be at least 0 (got -1)\n  2 |   { "type": "wait", "duration": -1 },\n    | ${' '.repeat(32)}^\n`,
  );
  expect(stdout).toMatch(
    /bad.json:3:29 warning: .*"90deg"[^]*absent.json:1:1 error: cannot be read[^]*latin.csv:2:1 error: is not UTF-8/,
  );
  expect(JSON.parse(kinema(['check', '--json', bad]).stdout)).toMatchObject({
    errors: 1,
    warnings: 1,
    problems: [{ file: 'bad.json', line: 2 }, { severity: 'warning' }],
  });
});

it('advises its own option for a component that it does not know', () => {
  const scene = file('own.json', '{ "entities": [{ "components": { "Appearance": {} } }] }');
  expect(kinema(['check', scene]).stdout).toContain('Its plugin must be in a --plugin module.');
});

it.runIf(thorough)('has help and a version, and exits with 2 on bad usage', () => {
  expect(kinema(['--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('kinema trace boss.json'),
  });
  expect(kinema(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  for (const args of [
    [],
    ['check'],
    ['trace', bad, '--hz', '0'],
    ['trace', bad, '--from', '1'],
    ['check', bad, '--plugin', 'absent'],
    ['plot', example('snake.json'), '-o', 'snake.png'],
  ])
    expect(kinema(args).status).toBe(2);
});

it.runIf(thorough)('traces standard input as CSV or JSON Lines, and the same from its conversion', () => {
  const script = readFileSync(example('boss-phase1.json'), 'utf8');
  const expected =
    'time,entity,x,y\n0,boss_phase1,1000,300\n0.5,boss_phase1,900,300\n0.75,boss_phase1,850,300\n';
  expect(kinema(['trace', '-', '--from', '1000,300', '--seconds', '0.75', '--hz', '2'], script).stdout).toBe(
    expected,
  );
  expect(
    kinema(
      ['trace', '-', '--seconds', '0.75', '--hz', '2'],
      kinema(['convert', '-', '--from', '1000,300'], script).stdout,
    ).stdout,
  ).toBe(expected);
  const lines = kinema([
    'trace',
    example('swoop.svg'),
    '--seconds',
    '1',
    '--hz',
    '1',
    '--speed',
    `${50 * Math.PI}`,
    '--format',
    'jsonl',
  ])
    .stdout.trim()
    .split('\n');
  expect(JSON.parse(lines[3])).toEqual({ time: 1, entity: 'guard', x: 720, y: 520 });
});

it.runIf(thorough)('loads a plugin, and follows the seed', () => {
  const core = pathToFileURL(resolve('packages/ecs-core/dist/index.js'));
  const plugin = file(
    'acme.mjs',
    `import { defineTag } from '${core}'; export default () => ({ name: 'acme', components: [defineTag('Shiny')] });`,
  );
  const commands = [{ type: 'moveBy', x: { random: [0, 99] }, duration: 0 }];
  const scene = file(
    'shiny.json',
    JSON.stringify({
      scripts: { s: { commands } },
      entities: [{ components: { Shiny: true, MovementScript: { script: 's' } } }],
    }),
  );
  const [a, b, c] = [1, 1, 2].map(
    (seed) => kinema(['trace', scene, '--plugin', plugin, '--seconds', '0.1', '--seed', `${seed}`]).stdout,
  );
  expect([a === b, a === c, kinema(['check', scene]).status]).toEqual([true, false, 1]);
});

it('keeps names as text in CSV and SVG', () => {
  const named = file('named.json', JSON.stringify({ name: '=1+1,"<script>\u0001', commands: [] }));
  expect(kinema(['trace', named, '--seconds', '0']).stdout).toContain('0,"\'=1+1,""<script>');
  expect(parseXml(kinema(['plot', named]).stdout).root.text).toContain('=1+1,"<script>');
});

it.runIf(thorough)('leaves an existing output as it was when a run fails', () => {
  const runaway = file(
    'runaway.json',
    '{"commands":[{"type":"loop","commands":[{"type":"moveTo","x":0,"y":0,"speed":1}]}]}',
  );
  file('out.svg', 'precious');
  for (const input of [bad, runaway]) expect(kinema(['plot', input, '-o', 'out.svg']).status).toBe(1);
  expect(kinema(['plot', runaway, '-o', runaway]).status).toBe(2);
  expect(readFileSync(join(cwd, 'out.svg'), 'utf8')).toBe('precious');
  expect(kinema(['plot', example('routes.csv'), '-o', 'out.svg']).status).toBe(0);
  expect(parseXml(readFileSync(join(cwd, 'out.svg'), 'utf8')).root.text).toMatch(
    /x \(px\)[^]*café\/1[^]*every 1 s/,
  );
});

it('streams, and ends quietly on a closed pipe', async () => {
  const child = spawn(process.execPath, [bin, 'trace', example('snake.json'), '--seconds', '1e9']);
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([(await once(child, 'close'))[0], complaints]).toEqual([0, '']);
});

it.each([
  [
    'sjis.xml',
    Buffer.from('<?xml version="1.0" encoding="Shift_JIS"?><bulletml><!-- \x92\x65 --></bulletml>', 'latin1'),
    /XML declaration/,
  ],
  ['wide.svg', Buffer.from('\ufeff<svg/>', 'utf16le'), /XML declaration/],
  ['bare.svg', Buffer.from('<svg/>', 'utf16le'), /XML declaration/],
  ['wide.json', Buffer.from('\ufeff{}', 'utf16le'), /Save it as UTF-8\n/],
  ['wide.csv', Buffer.from('\ufeffx,y', 'utf16le'), /spreadsheet/],
])('gives advice that fits the encoding of %s', (name, bytes, advice) => {
  expect(kinema(['check', file(name, bytes)]).stdout).toMatch(advice);
});

it("maps a table's columns", () => {
  const table = file('lanes.csv', 'lane,tx,y,wait\n1,0,0,0\n1,5,0,500\n2,0,9,0\n');
  const x = ['--column', 'tx={"as":"x","scale":16}'];
  expect(kinema(['check', table, ...x]).stdout).toMatch(/"lane" is left out.*--column/);
  const all = [...x, '--column', 'lane=spawnID', '--column', 'wait=pause(ms)'];
  const { routes } = JSON.parse(kinema(['convert', table, ...all]).stdout);
  expect(routes).toMatchObject({
    1: { points: [{ x: 0 }, { x: 80, pause: 0.5 }] },
    2: { points: [{ y: 9 }] },
  });
  expect(kinema(['check', table, '--column', 'wait=puase'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "pause"'),
  });
});

it.each([
  ['only-import', { exports: { import: './main.mjs' } }, 'main.mjs', 'export default () => PLUGIN;'],
  ['compiled', { main: 'main.js' }, 'main.js', 'exports.__esModule = true; exports.default = () => PLUGIN;'],
  ['plain', { main: 'main.js' }, 'main.js', 'module.exports = () => PLUGIN;'],
])('loads the plugin package %s', (name, manifest, main, code) => {
  mkdirSync(join(cwd, 'node_modules', name), { recursive: true });
  file(`node_modules/${name}/package.json`, JSON.stringify({ name, ...manifest }));
  const plugin = `(console.error('made'), { name: '${name}', systems: [] })`;
  file(`node_modules/${name}/${main}`, code.replace('PLUGIN', plugin));
  expect(kinema(['check', example('snake.json'), '--plugin', name])).toMatchObject({
    status: 0,
    stderr: 'made\n',
  });
});

it.runIf(thorough).each(sized([10], [10], [1_000_000, 10]))(
  'checks a million rows in a heap of 512 MB, in routes of %i points',
  (points) => {
    const rows = Array.from(
      { length: 1e6 },
      (_, i) => `${Math.floor(i / points)},z,${i % points},${i % 997}.5,${i % 991},1`,
    );
    const table = file('million.csv', `spawnID,zone,step,x,y,z\n${rows.join('\n')}`);
    const args = ['--max-old-space-size=512', bin, 'check', table];
    expect(spawnSync(process.execPath, args, { cwd, encoding: 'utf8' }).stdout).toMatch(
      /0 errors, 0 warnings/,
    );
  },
  300_000,
);

it.runIf(thorough)('warns of a layer that nothing is on, and draws colliders at the time marks', () => {
  const Collider = { shape: 'capsule', radius: 5, width: 40, hits: 'wall' };
  const components = { Position: {}, Velocity: { dx: 50 }, Facing: { angle: '30deg' }, Collider };
  const scene = file('shapes.json', JSON.stringify({ entities: [{ components }] }));
  expect(kinema(['check', scene]).stdout).toMatch(/warning: .*hits names the layer "wall"/);
  const shapesIn = (...flags) =>
    parseXml(kinema(['plot', scene, '--seconds', '10', ...flags]).stdout)
      .root.children.map(({ attributes }) => attributes)
      .filter((each) => each?.rx);
  const shapes = shapesIn();
  expect([shapes.length, shapesIn('--no-shapes').length]).toEqual([11, 0]);
  const [{ width, height, rx, transform }] = shapes;
  expect([width / height, height / rx]).toEqual([expect.closeTo(4, 1), expect.closeTo(2, 1)]);
  expect(transform).toContain('rotate(30.00)');
});

it.runIf(thorough)('checks and plots a level with its tileset, and a scene with a map', () => {
  file('rock.tsx', '<tileset tilewidth="8" tileheight="8"><tile id="0" type="oneWay"/></tileset>');
  const levelOf = (ids) =>
    file(
      'cave.tmx',
      `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="rock.tsx"/>
<layer name="Solid" width="2" height="1"><data encoding="csv">${ids}</data></layer></map>`,
    );
  expect(kinema(['check', levelOf('1')]).stdout).toContain('cave.tmx:2:1 error: <layer> has 1 tiles');
  expect(kinema(['check', levelOf('1,2')]).stdout).toBe('1 file: 0 errors, 0 warnings\n');
  expect(kinema(['plot', 'cave.tmx']).stdout).toMatch(/d="M0 0L1 0V0.25L0 0.25z"[^]*d="M1 0L2 0V1L1 1z"/);
  const faller = { Position: { x: 8, y: -50 }, Velocity: { dy: 99 }, Solid: { width: 4, height: 4 } };
  const scene = JSON.parse(kinema(['convert', 'cave.tmx']).stdout);
  scene.entities.push({ id: 'stone', components: faller });
  expect(kinema(['trace', '-', '--hz', '1', '--seconds', '1'], JSON.stringify(scene)).stdout).toBe(
    'time,entity,x,y\n0,stone,8,-50\n1,stone,8,-2\n',
  );
});
