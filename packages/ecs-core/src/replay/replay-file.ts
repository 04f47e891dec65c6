// The layout of a replay, which docs/snapshots.md describes in full.
import { fail } from '../errors';
import { pack, unpack, type FileKind, type Reader } from '../snapshot/container';
import { SIMULATION_VERSION } from '../snapshot/format';

/** For tools that record: what `writeReplay` takes. */
export interface Recording {
  /** The snapshot that it starts from. */
  start: Uint8Array;
  /** Each input from `inputToJson`, and the number of the tick after the last that it holds for. */
  inputs: string[];
  ends: number[];
  /** Ticks from one checksum to the next. */
  checkInterval: number;
  /** The `shortChecksum` after each of those intervals. */
  checksums: number[];
}

interface Header {
  simulation: number;
  startBytes: number;
  checkInterval: number;
  inputs: string[];
}

function refuse(cause: string): never {
  fail('BAD_REPLAY', `Cannot play: ${cause}. The world is unchanged.`);
}

/** Its magic is "KNMR". */
const REPLAY: FileKind = { name: 'replay', magic: 0x524d4e4b, version: 1, refuse };

/** The half of a world's checksum that a replay keeps. */
export const shortChecksum = (checksum: string): number => parseInt(checksum.slice(8), 16);

/** For tools that record: the bytes of a replay, for `createPlayback`. */
export function writeReplay({
  start,
  inputs,
  ends,
  checkInterval,
  checksums,
}: Recording): Uint8Array<ArrayBuffer> {
  const header: Header = { simulation: SIMULATION_VERSION, startBytes: start.length, checkInterval, inputs };
  return pack(REPLAY, JSON.stringify(header), [start, Uint32Array.from(ends), Uint32Array.from(checksums)]);
}

export const readReplay = (bytes: Uint8Array): Recording =>
  unpack(REPLAY, bytes, true, (reader: Reader<Header>) => {
    const { startBytes, checkInterval, inputs } = reader.header;
    const start = reader.take(Uint8Array, startBytes).slice();
    const ends = [...reader.take(Uint32Array, inputs.length)];
    for (const input of inputs) JSON.parse(input);
    if (
      !Number.isInteger(checkInterval) ||
      checkInterval < 1 ||
      ends.some((end, i) => end <= (ends[i - 1] ?? 0))
    )
      refuse('its header is malformed');
    const checksums = [...reader.take(Uint32Array, Math.floor((ends.at(-1) ?? 0) / checkInterval))];
    return { start, inputs, ends, checkInterval, checksums };
  });
