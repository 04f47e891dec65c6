import { readdirSync } from 'node:fs';
import { easingNames } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { thorough } from '../../../test/support/sizes';
import { crowds } from '../src/contestants/crowds/kinema';
import { fullWorld } from '../src/motions/plugins';
import { rows } from '../src/motions/rows';

const COUNT = 1000;

const isComponent = (value) => typeof value === 'function' && 'layout' in value;

/** Every component that a package exports, by its exported name. */
async function publicComponents() {
  const folders = readdirSync(new URL('../../../packages', import.meta.url)).filter((name) => name !== 'cli');
  const modules = await Promise.all(folders.map((name) => import(`../../../packages/${name}/src/index.ts`)));
  return modules.flatMap(Object.entries).filter(([, value]) => isComponent(value));
}

describe('the rows of motions', () => {
  it.runIf(thorough)('put every public component to work', async () => {
    const unused = new Map(await publicComponents());
    expect(unused.size).toBeGreaterThan(30);
    const works = [
      ...rows.filter(({ part }) => part !== 'easings').map(({ ours }) => ours),
      ...Object.values(crowds),
    ];
    for (const work of works) {
      const world = fullWorld('simd');
      work(COUNT, world).step();
      for (const [name, component] of unused) if (world.storage(component).size > 0) unused.delete(name);
    }
    expect([...unused.keys()]).toEqual([]);
  });

  it('have each easing', () => {
    const names = rows.map(({ name }) => name);
    for (const ease of easingNames.filter((name) => name !== 'linear'))
      expect(names).toEqual(expect.arrayContaining([`path-${ease}`, `moveBy-${ease}`]));
  });

  it.each(rows.filter((_, i) => thorough || i % 5 === 0).map((row) => [row.name, row]))(
    'do the same work as their rivals: %s',
    (_, row) => {
      const [ours, rival] = [row.ours(COUNT, fullWorld('simd')), row.rival(COUNT)];
      for (let tick = 0; tick < 60; tick++) for (const trial of [ours, rival]) trial.step();
      for (let index = 0; index < COUNT; index += 10) {
        const [a, b] = [ours.positionOf(index), rival.positionOf(index)];
        expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThanOrEqual(row.tolerance);
      }
    },
  );
});
