import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { executablePath, inChromium } from '../support/chromium';
import { findProgram } from '../support/programs';
import { backends } from '../support/worlds';
import { bundle } from './bundle';
import { sized } from '../support/sizes';

const TICKS = sized(3000, 3000, 10_000);
/** The ticks that an engine plays on from another's snapshot. */
const SWAPPED = 500;
const script = bundle('engine-run.ts');
const folder = mkdtempSync(join(tmpdir(), 'kinema-engines-'));
afterAll(() => rmSync(folder, { recursive: true }));

// The bare shells are engines without a browser round them, and lack TextEncoder and TextDecoder.
const textCoding = readFileSync(createRequire(import.meta.url).resolve('fast-text-encoding'), 'utf8');

const inShell = (program, print, prelude = '') =>
  program &&
  (async (request) => {
    const file = join(folder, 'run.js');
    writeFileSync(
      file,
      `${prelude};\n${script};\n${print}(JSON.stringify(proof.run(${JSON.stringify(request)})));`,
    );
    return JSON.parse((await promisify(execFile)(program, [file], { maxBuffer: 1e8 })).stdout);
  });

const inPage = (request, policy) =>
  inChromium(`${script};\nwindow.result = proof.run(${JSON.stringify(request)});`, { policy });

const engines = {
  Node: inShell(process.execPath, 'console.log'),
  Chromium: executablePath && inPage,
  SpiderMonkey: inShell(findProgram('js102', 'js115', 'js128', 'js140'), 'print', textCoding),
  JavaScriptCore: inShell(findProgram('jsc'), 'print', textCoding),
};

let reference;
beforeAll(async () => {
  reference = await engines.Node({ backend: 'simd', ticks: TICKS });
  expect(new Set(Object.values(reference.checksums)).size).toBe(TICKS / 250);
});

describe.each(Object.entries(engines))('%s', (name, run) => {
  it.skipIf(!run).each(backends)(
    `gives Node's checksums over ${TICKS} ticks on %s, and swaps snapshots with it`,
    async (backend) => {
      const result = name === 'Node' && backend === 'simd' ? reference : await run({ backend, ticks: TICKS });
      expect([result.backend, result.checksums]).toEqual([backend, reference.checksums]);
      const [there, back] = [
        await run({ backend, ticks: SWAPPED, from: reference.halfWay }),
        await engines.Node({ backend: 'auto', ticks: SWAPPED, from: result.halfWay }),
      ];
      const expected = Object.fromEntries(
        [TICKS / 2 + 250, TICKS / 2 + SWAPPED].map((tick) => [tick, reference.checksums[tick]]),
      );
      expect([there.checksums, back.checksums]).toEqual([expected, expected]);
    },
    300_000,
  );
});

describe.skipIf(!executablePath)('a page that forbids WebAssembly and eval', () => {
  const policy = "default-src 'none'; script-src 'self'";

  it('forbids them, and says so to a world that insists on SIMD', async () => {
    const attempts = [
      "eval('1')",
      'new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))',
      "proof.run({ backend: 'simd', ticks: 2 })",
    ];
    const code = `${script}; window.result = [${attempts.map((each) => `() => ${each}`)}].map((attempt) => { try { attempt(); } catch (error) { return error.code ?? error.name; } });`;
    expect(await inChromium(code, { policy })).toEqual(['EvalError', 'CompileError', 'BACKEND_UNAVAILABLE']);
  });

  it("falls back to JavaScript, and gives Node's checksums", async () => {
    const { backend, checksums } = await inPage({ backend: 'auto', ticks: TICKS }, policy);
    expect([backend, checksums]).toEqual(['js', reference.checksums]);
  }, 300_000);
});
