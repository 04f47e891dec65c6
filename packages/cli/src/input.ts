import { KinemaError } from '@kinema/ecs-core';
import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** A mistake in how the command was called, as against one in a file. */
export class UsageError extends Error {}

const MAX_BYTES = 64 * 1024 * 1024;

export const displayName = (file: string): string => (file === '-' ? '<stdin>' : file);

function refuse(file: string, code: 'INVALID_DATA' | 'LIMIT_EXCEEDED', message: string, line = 1): never {
  const fault = { file: displayName(file), line, column: 1, path: '', message };
  throw new KinemaError(code, `${fault.file}:${line}:1 ${message}`, [fault]);
}

/** How to save a file as UTF-8, by its first sign after any byte order mark. */
function adviceFor(bytes: Buffer): string {
  const sign = String.fromCharCode(bytes.find((byte) => byte > 32 && byte < 128) ?? 0);
  if (sign === '<')
    return 'Save it as UTF-8 in a text editor, and let its XML declaration say encoding="UTF-8"';
  return '{['.includes(sign) ? 'Save it as UTF-8' : 'Save it as UTF-8 (in a spreadsheet, "CSV UTF-8")';
}

/** The text of a file, or for `-`, of standard input. */
export async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-'
      ? process.stdin
      : createReadStream(file, { highWaterMark: 1 << 20 })) {
      chunks.push(chunk as Buffer);
      if ((size += (chunk as Buffer).length) > MAX_BYTES) break;
    }
  } catch (error) {
    refuse(file, 'INVALID_DATA', `cannot be read: ${(error as Error).message}`);
  }
  if (size > MAX_BYTES) refuse(file, 'LIMIT_EXCEEDED', 'is larger than the limit of 64 MB for a text file');
  const bytes = Buffer.concat(chunks);
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  const line = lines.findIndex((each) => !isUtf8(Buffer.from(each, 'latin1'))) + 1;
  return refuse(file, 'INVALID_DATA', `is not UTF-8 text. ${adviceFor(bytes)}`, line || 1);
}

/** Templates, tilesets and levels are found beside the map. Only an ordinary file within the limit is opened. */
export const loaderBeside =
  (file: string) =>
  (path: string): string | undefined => {
    const full = resolve(file === '-' ? '.' : dirname(file), path);
    const stats = statSync(full, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(full, 'utf8') : undefined;
  };
