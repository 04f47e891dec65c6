// Hosts that lack something, or have ways of their own.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { executablePath, inChromium } from '../support/chromium';
import { bundle } from './bundle';

const script = bundle('engine-run.ts');
const inHost = (code, backend) =>
  runInNewContext(`${code}; JSON.stringify(proof.run({ backend: '${backend}', ticks: 250 }).checksums)`, {
    TextEncoder,
    TextDecoder,
  });
const expected = inHost(script, 'js');

it('carries on with the twins where compiling is forbidden once a world has been made', () => {
  const onlyOnce = `const { Module } = WebAssembly; let made = 0;
    WebAssembly.Module = function (bytes) {
      if (made++) throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
      return new Module(bytes);
    };`;
  expect(inHost(onlyOnce + script, 'auto')).toBe(expected);
  expect(() => inHost(onlyOnce + script, 'simd')).toThrow(/kernel cannot be compiled here.*'auto'/);
});

it('runs where a function does not take its name from its key', () => {
  const compilerOptions = { target: 'es5', downlevelIteration: true, ignoreDeprecations: '6.0' };
  const keyed = /\{\[\w+\]:\w+=>\w+\(\w+\)\}/;
  expect(script).toMatch(keyed);
  const lowered = script.replace(keyed, (literal) => {
    const { outputText } = ts.transpileModule(`return (${literal});`, { compilerOptions });
    return `(() => { ${outputText} })()`;
  });
  expect(inHost(lowered, 'js')).toBe(expected);
});

it.skipIf(!executablePath)("lets go of Phaser's pooled sprites and destroyed bobs", async () => {
  const phaser = readFileSync('examples/phaser/node_modules/phaser/dist/phaser.min.js', 'utf8');
  expect(await inChromium(`${phaser};${bundle('phaser-run.ts')};window.result = proof.run(Phaser);`)).toEqual(
    {
      isSame: true,
      reborn: [7, 18],
      stopped: [100, 100, 100],
      gone: 0,
    },
  );
});
