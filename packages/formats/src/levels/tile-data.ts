// The ids of a Tiled layer, from any of its encodings.
import { describeValue } from '@kinema/ecs-core';
import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';

/** Deflate packs about a thousand to one at best, so a slice unpacks to a few megabytes at most. */
const SLICE = 4096;

/** The bytes that a zstd frame asks its reader to set aside, which the library does unasked. */
function windowOf(frame: Uint8Array): number {
  if (!(frame[4] & 32)) return 1024 * ((1 << (frame[5] >> 3)) >>> 0) * (1 + (frame[5] & 7) / 8);
  const at = 5 + [0, 1, 2, 4][frame[4] & 3];
  return frame.subarray(at, at + (1 << (frame[4] >> 6))).reduceRight((size, byte) => 256 * size + byte, 0);
}

function unpack(packed: Uint8Array, compression: unknown, length: number): Uint8Array {
  const Reader = new Map<unknown, typeof Unzlib | typeof Gunzip | typeof Decompress>([
    ['zlib', Unzlib],
    ['gzip', Gunzip],
    ['zstd', Decompress],
  ]).get(compression);
  if (!Reader)
    throw new Error(
      `has the compression ${describeValue(compression)}, which is not supported. Use zlib, gzip, zstd or none`,
    );
  const tooLong = new Error(`unpacks to more than its ${length / 4} tiles`);
  const bytes = new Uint8Array(length);
  let [filled, pieces] = [0, 0];
  const reader = new Reader((piece: Uint8Array) => {
    // Each zstd block costs as much as the window, however little it holds.
    if (filled + piece.length > length || (Reader === Decompress && ++pieces > 8 + length / 1024))
      throw tooLong;
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    if (Reader === Decompress && packed[0] === 0x28 && windowOf(packed) > Math.max(2 * length, 1 << 23))
      throw tooLong;
    for (let at = 0; at < packed.length; at += SLICE)
      reader.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  } catch (error) {
    throw error === tooLong
      ? error
      : new Error(`is not valid ${String(compression)}: ${(error as Error).message}`);
  }
  return bytes.subarray(0, filled);
}

function fromBase64(text: string, compression: unknown, count: number): ArrayLike<number> {
  let packed;
  try {
    packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    throw new Error('is not valid base64');
  }
  const { buffer, length } = compression ? unpack(packed, compression, 4 * count) : packed;
  if (length % 4 !== 0) throw new Error(`has ${length} bytes, and each tile takes 4`);
  return new Uint32Array(buffer, 0, length / 4);
}

/** With their flip bits. It throws an error whose message says what is wrong with the layer. */
export function idsOf(
  data: unknown,
  encoding: unknown,
  compression: unknown,
  count: number,
): ArrayLike<number> {
  let ids: ArrayLike<unknown>;
  if (Array.isArray(data)) ids = data;
  else if (typeof data !== 'string' || !data.trim()) ids = [];
  else if (encoding === 'base64') ids = fromBase64(data, compression, count);
  else if (encoding === 'csv')
    ids = data
      .trim()
      .replace(/,$/, '')
      .split(/\s*,\s*|\s*\n\s*/)
      .map((id) => (/^\d+$/.test(id) ? Number(id) : id));
  else
    throw new Error(`has the encoding ${describeValue(encoding)}, which is not supported. Use csv or base64`);
  if (ids.length !== count)
    throw new Error(`has ${ids.length} tiles, and its width and height make ${count}`);
  const odd = Array.isArray(ids) ? ids.findIndex((id) => id !== (id as number) >>> 0) : -1;
  if (odd >= 0) throw new Error(`has ${describeValue(ids[odd])} as tile ${odd}, which is no tile's id`);
  return ids as ArrayLike<number>;
}
