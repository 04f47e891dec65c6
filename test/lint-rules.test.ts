import { ESLint } from 'eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint();
const rulesBrokenBy = async (name, code, file = 'src/probe.ts') =>
  (await eslint.lintText(code, { filePath: `packages/${name}/${file}` }))[0].messages.map(
    ({ ruleId }) => ruleId,
  );

it.each([
  ['ecs-core', '@kinema/movement-core', false],
  ['ecs-core', 'zod', false],
  ['movement-core', '@kinema/ecs-core', true],
  ['movement-core', '@kinema/movement-linear', false],
  ['movement-sine', '@kinema/movement-linear', true],
  ['movement-sine', '@kinema/movement-script', false],
  ['movement-sine', '@kinema/ecs-core/src/world', false],
  ['movement-sine', '../../ecs-core/src/world', false],
  ['movement-sine', 'node:fs', false],
  ['movement-sine', '@kinema/movement-core/plugins', true],
])('lets %s import %s: %s', async (name, source, allowed) => {
  const broken = await rulesBrokenBy(name, `export * from '${source}';`);
  expect(broken.includes('no-restricted-imports')).toBe(!allowed);
});

it.each([
  'Math.sin(1)',
  'Math.atan2(1, 2)',
  'Math.hypot(1, 2)',
  'Math.random()',
  '2 ** 0.3',
  'Date.now()',
  'performance.now()',
  "eval('1')",
])('bans %s in simulation code', async (call) => {
  expect(await rulesBrokenBy('movement-linear', `export const value = ${call};`)).toHaveLength(1);
});

it.each([
  ['movement-core', 'clocks', '../hierarchy/parent', true],
  ['movement-core', 'hierarchy', '../clocks/clocks', false],
  ['movement-core', 'features/bounds', '../../host/loop', false],
  ['ecs-core', 'storage', '../components/field', true],
  ['ecs-core', 'storage', '../plugins/plugin', false],
  ['ecs-core', 'components', '../world', false],
])('lets %s, in %s, import %s: %s', async (name, folder, source, allowed) => {
  const broken = await rulesBrokenBy(name, `export type * from '${source}';`, `src/${folder}/probe.ts`);
  expect(broken.includes('no-restricted-imports')).toBe(!allowed);
});

it.each([
  'export const late = Stage.settle + 0.5;',
  'export const system = { stage: Phase.walls - 1 };',
  'export const system = { stage: 650 };',
  'columns.exactX[row] = 1;',
  '[startX[row], startY[row]] = [0, 0];',
])('refuses in a motion: %s', async (code) => {
  expect(await rulesBrokenBy('movement-steering', code)).toContain('no-restricted-syntax');
});

it('reports an undefined name in a test', async () => {
  expect(await rulesBrokenBy('ecs-core', 'export const a = Postion;', 'test/probe.test.ts')).toEqual([
    'no-undef',
  ]);
});
