import { once } from 'node:events';
import { rename, rm, writeFile } from 'node:fs/promises';

/** Writes to standard output, and waits while the reader is behind, so that memory stays flat. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Text from a file, with nothing in it that a terminal would take for a command. */
export const printable = (text: string): string =>
  text.replace(/[^\n\P{Cc}]/gu, (control) => (control === '\t' ? ' ' : '\ufffd'));

/** Replaces a file in one step, so that a failure leaves the old one as it was. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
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
