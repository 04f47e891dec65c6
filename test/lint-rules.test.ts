import { ESLint } from 'eslint';
import { expect, it } from 'vitest';

const eslint = new ESLint();
const rulesBrokenBy = async (name, code) =>
  (await eslint.lintText(code, { filePath: `packages/${name}/src/probe.ts` }))[0].messages.map(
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
