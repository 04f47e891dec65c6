// What snapshots and replays share: a prefix, a JSON header, and arrays that can be read in place.
import { KinemaError } from '../errors';
import { Hash } from '../hash';

export interface FileKind {
  readonly name: string;
  /** Four letters, as a little-endian word. */
  readonly magic: number;
  /** The latest version of the format. */
  readonly version: number;
  refuse(cause: string): never;
}

/** The options of `world.snapshot`. */
export interface SnapshotOptions {
  /**
   * Memory to write to from its start, such as the `buffer` of a snapshot that is no longer needed. If it is too small,
   * new memory is used. Never give that of a Node `Buffer`, which other data can share.
   */
  buffer?: ArrayBufferLike;
  /** False skips the hash that detects corruption, and `restore` must be told so too. It is for bytes that stay in memory, and only points to a large tile map. Default true. */
  integrity?: boolean;
}

export type Section = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** Six words: magic, format version, total bytes, header bytes, and the two words of the seal. */
const PREFIX_BYTES = 24;

/** Every section starts on a multiple of eight bytes. */
const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** The hash of everything after the prefix. */
const sealOf = ({ buffer, byteOffset, length }: Uint8Array): number[] =>
  new Hash().words(new Int32Array(buffer, byteOffset + PREFIX_BYTES, (length - PREFIX_BYTES) >>> 2)).finish();

export function pack(
  kind: FileKind,
  header: string,
  sections: readonly Section[],
  { buffer, integrity = true }: SnapshotOptions = {},
): Uint8Array<ArrayBuffer> {
  const all = [new TextEncoder().encode(header), ...sections];
  const length = all.reduce((sum, section) => sum + padded(section.byteLength), PREFIX_BYTES);
  // Memory that was too small once gets room to spare, so that a growing world does not allocate at every tick.
  const memory =
    buffer && buffer.byteLength >= length ? buffer : new ArrayBuffer(length + (buffer ? length >>> 3 : 0));
  const bytes = new Uint8Array(memory as ArrayBuffer, 0, length);
  let at = PREFIX_BYTES;
  for (const section of all) {
    const { byteLength } = section;
    if (byteLength > 0) bytes.set(new Uint8Array(section.buffer, section.byteOffset, byteLength), at);
    for (at += byteLength; at % 8 !== 0; at++) bytes[at] = 0;
  }
  new Uint32Array(memory, 0, 6).set([
    kind.magic,
    kind.version,
    length,
    all[0].length,
    ...(integrity ? sealOf(bytes) : [0, 0]),
  ]);
  return bytes;
}

interface ArrayType<T> {
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Hands out a file's sections in place. No length in it is trusted before it is seen to fit. */
export class Reader<Header> {
  readonly header: Header;
  private readonly bytes: Uint8Array;
  private at = PREFIX_BYTES;

  constructor(
    private readonly kind: FileKind,
    given: Uint8Array,
    integrity: boolean,
  ) {
    const { name, refuse } = kind;
    if (!ArrayBuffer.isView(given) || given.BYTES_PER_ELEMENT !== 1) refuse(`a ${name} is a Uint8Array`);
    const bytes = (this.bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given));
    const [magic, version, total, headerBytes, low, high] = new Uint32Array(
      bytes.buffer,
      bytes.byteOffset,
      Math.min(bytes.length >>> 2, 6),
    );
    if (magic !== kind.magic) refuse(`these bytes are not a Kinema ${name}`);
    if (version > kind.version) refuse(`the ${name} has format ${version}, and needs a later Kinema`);
    if (!(bytes.length >= Math.max(total, PREFIX_BYTES)))
      refuse(`the ${name} is truncated at ${bytes.length} bytes`);
    if (integrity && low === 0 && high === 0)
      refuse(`the ${name} is corrupted, or was saved with { integrity: false } and needs that here too`);
    if (version < 1 || bytes.length > total || (integrity && sealOf(bytes).join() !== `${low},${high}`))
      refuse(`the ${name} is corrupted`);
    this.header = JSON.parse(new TextDecoder().decode(this.take(Uint8Array, headerBytes))) as Header;
  }

  take<T>(Type: ArrayType<T>, count: number): T {
    const { at, bytes } = this;
    this.at += padded(count * Type.BYTES_PER_ELEMENT);
    if (!Number.isInteger(count) || count < 0 || this.at > bytes.length) this.wrongLength();
    return new Type(bytes.buffer, bytes.byteOffset + at, count);
  }

  finish(): void {
    if (this.at !== this.bytes.length) this.wrongLength();
  }

  private wrongLength(): never {
    return this.kind.refuse(`a length in the ${this.kind.name} is wrong`);
  }
}

/** Reads a file from start to end with `read`. Whatever goes wrong is a `KinemaError`. */
export function unpack<Header, Result>(
  kind: FileKind,
  bytes: Uint8Array,
  integrity: boolean,
  read: (reader: Reader<Header>) => Result,
): Result {
  try {
    const reader = new Reader<Header>(kind, bytes, integrity);
    const result = read(reader);
    reader.finish();
    return result;
  } catch (error) {
    // A header that passes the seal but has the wrong shape was forged, and can trip anything.
    if (error instanceof KinemaError) throw error;
    return kind.refuse(`its header is malformed (${error})`);
  }
}
