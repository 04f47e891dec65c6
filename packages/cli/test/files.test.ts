import { readScene } from '@kinema/formats';
import { execFileSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readText } from '../src/input';
import { writeOutput } from '../src/output';
import { simulate } from '../src/simulate';

const folder = mkdtempSync(join(tmpdir(), 'kinema-files-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));

describe.skipIf(process.platform === 'win32')('an output', () => {
  it('is written through a link, and keeps its permissions', async () => {
    writeFileSync(at('real'), 'old', { mode: 0o600 });
    for (const target of ['real', 'absent']) {
      symlinkSync(target, at(`to-${target}`));
      await writeOutput(at(`to-${target}`), 'new');
      expect([lstatSync(at(`to-${target}`)).isSymbolicLink(), readFileSync(at(target), 'utf8')]).toEqual([
        true,
        'new',
      ]);
    }
    expect(statSync(at('real')).mode & 0o777).toBe(0o600);
  });

  it('is written into a named pipe', async () => {
    execFileSync('mkfifo', [at('pipe')]);
    const [text] = await Promise.all([readFile(at('pipe'), 'utf8'), writeOutput(at('pipe'), 'new')]);
    expect([text, statSync(at('pipe')).isFIFO()]).toEqual(['new', true]);
  });

  it('stays as it was when the write fails', async () => {
    writeFileSync(at('kept'), 'old');
    mkdirSync(at(`kept.${process.pid}.tmp`));
    await expect(writeOutput(at('kept'), 'new')).rejects.toThrow(/kept cannot be written/);
    expect(readFileSync(at('kept'), 'utf8')).toBe('old');
  });
});

it('names the first line that is not UTF-8', async () => {
  writeFileSync(
    at('mixed'),
    Buffer.concat([Buffer.from('é\r\n\ufffd\r\n'), Buffer.from('caf\xe9', 'latin1')]),
  );
  await expect(readText(at('mixed'))).rejects.toThrow(/:3:1 is not UTF-8 text/);
});

it("gives an unnamed entity a label that is no other's id", () => {
  const entities = [{}, { id: '#1' }, {}].map((each) => ({ ...each, components: { Position: {} } }));
  const [{ samples }] = simulate(readScene(JSON.stringify({ entities })), { seconds: 0, hz: 1, seed: 0 });
  expect(samples.map(({ label }) => label).sort()).toEqual(['#1', '#2', '#3']);
});
