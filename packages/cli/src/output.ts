import { once } from 'node:events';
import { statSync } from 'node:fs';
import { chmod, realpath, rename, rm, writeFile } from 'node:fs/promises';

/** Writes to standard output, and waits while the reader is behind, so that memory stays flat. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Text from a file, with nothing in it that a terminal would take for a command. */
export const printable = (text: string): string =>
  text.replace(/[^\n\P{Cc}]/gu, (control) => (control === '\t' ? ' ' : '\ufffd'));

/** Replaces a file in one step, so that a failure leaves the old one as it was. */
async function replaceFile(path: string, text: string, mode: number): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text);
    await chmod(draft, mode);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes to what a path leads to. Only an ordinary file has content to lose; a pipe or a device must stay what it is. */
export async function writeOutput(path: string, text: string): Promise<void> {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    await (old?.isFile() ? replaceFile(await realpath(path), text, old.mode) : writeFile(path, text));
  } catch (error) {
    throw new Error(`${path} cannot be written (${(error as NodeJS.ErrnoException).code})`, { cause: error });
  }
}

/** Shows a long run's progress on a terminal, unless its results are scrolling by there. */
export function progressMeter(resultsOnStdout: boolean): { show(share: number): void; clear(): void } {
  const wanted = process.stderr.isTTY && !(resultsOnStdout && process.stdout.isTTY);
  let [next, shown] = [performance.now() + 500, false];
  return {
    show(share) {
      if (!wanted || performance.now() < next) return;
      [next, shown] = [performance.now() + 100, true];
      process.stderr.write(`\rSimulating: ${Math.floor(share * 100)}%`);
    },
    clear: () => void (shown && process.stderr.write('\r\x1b[K')),
  };
}
