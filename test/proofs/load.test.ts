import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { executablePath, inChromium } from '../support/chromium';
import { backends } from '../support/worlds';
import { bundle } from './bundle';
import { sized, thorough } from '../support/sizes';

const script = bundle('load-run.ts');

async function inNode(name, request) {
  const running = promisify(execFile)(process.execPath, ['--expose-gc', '-']);
  running.child.stdin.end(
    `${script}; Promise.resolve(proof.${name}(${JSON.stringify(request)})).then((result) => console.log(JSON.stringify(result)));`,
  );
  return JSON.parse((await running).stdout);
}

describe.each(backends)('on %s', (backend) => {
  const [total, count] = [sized(1_000_000, 1_000_000, 10_000_000), sized(40_000, 400_000, 4_000_000)];

  it.runIf(thorough || backend === 'simd')(
    `keeps memory flat and no stale handle alive over ${total} spawns and destroys`,
    async () => {
      const { bytes, stale, checked } = await inNode('churn', { backend, total });
      expect([stale, checked > 900_000]).toEqual([0, true]);
      // Any leak would be a byte or more for each entity. Unused paths are swept in batches, so the level has a ripple.
      expect(Math.min(...bytes.slice(7)) - Math.max(...bytes.slice(1, 4))).toBeLessThan(300_000);
    },
    600_000,
  );

  it(`moves and rolls back ${count} live entities`, async () => {
    expect(await inNode('crowd', { backend, count })).toEqual({ size: count, wrong: 0 });
  }, 600_000);
});

describe('small worlds side by side', () => {
  const count = sized(400, 5000);

  it(`are ${count} in Node, and are collected when dropped`, async () => {
    expect(await inNode('manyWorlds', { count })).toMatchObject({ wrong: 0, kept: 0, nextBackend: 'simd' });
  }, 600_000);

  it.skipIf(!executablePath)(
    `are ${count} in Chromium, which rations WebAssembly memories, and are collected when dropped`,
    async () => {
      const result = await inChromium(`${script}; window.result = proof.manyWorlds({ count: ${count} });`);
      expect(result).toMatchObject({ wrong: 0, kept: 0, nextBackend: 'simd' });
      expect(result.onSimd).toBeGreaterThan(50);
    },
    600_000,
  );
});
