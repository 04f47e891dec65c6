import { setImmediate } from 'node:timers/promises';
import { print, progressMeter } from './output';
import type { Sample } from './simulate';

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits)) + 0;

/** A leading apostrophe keeps a spreadsheet from running a name as a formula. */
function csvCell(text: string): string {
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export async function printTrace(
  frames: Iterable<{ time: number; samples: Sample[] }>,
  seconds: number,
  format: 'csv' | 'jsonl',
): Promise<void> {
  const meter = progressMeter(true);
  let chunk = format === 'csv' ? 'time,entity,x,y\n' : '';
  for (const frame of frames) {
    for (const sample of frame.samples) {
      const [time, x, y] = [rounded(frame.time, 6), rounded(sample.x, 4), rounded(sample.y, 4)];
      chunk +=
        format === 'csv'
          ? `${time},${csvCell(sample.label)},${x},${y}\n`
          : `${JSON.stringify({ time, entity: sample.label, x, y })}\n`;
    }
    meter.show(frame.time / seconds);
    if (chunk.length < 16_384) continue;
    await print(chunk);
    chunk = '';
    // A closed pipe is only noticed when the event loop turns.
    await setImmediate();
  }
  await print(chunk);
  meter.clear();
}
