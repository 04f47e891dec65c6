import { FORMAT_VERSION, MAGIC, padded, PREFIX_BYTES, refuse, sealOf, type Header } from './format';

interface ArrayType<T> {
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Opens a snapshot and hands out its sections in place. No length in it is trusted before it is seen to fit. */
export class SnapshotReader {
  readonly header: Header;
  private readonly bytes: Uint8Array;
  private at = PREFIX_BYTES;

  constructor(given: Uint8Array) {
    if (!ArrayBuffer.isView(given) || given.BYTES_PER_ELEMENT !== 1) refuse('a snapshot is a Uint8Array');
    const bytes = (this.bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given));
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / 4));
    const [magic, format, total, headerBytes, low, high] = words;
    if (magic !== MAGIC) refuse('these bytes are not a Kinema snapshot');
    if (format > FORMAT_VERSION) refuse(`the snapshot has format ${format}, and needs a later Kinema`);
    if (!(bytes.length >= Math.max(total, PREFIX_BYTES)))
      refuse(`the snapshot is truncated at ${bytes.length} bytes`);
    if (format < 1 || bytes.length > total || sealOf(words).join() !== `${low},${high}`)
      refuse('the snapshot is corrupted');
    this.header = JSON.parse(new TextDecoder().decode(this.take(Uint8Array, headerBytes))) as Header;
  }

  take<T>(Type: ArrayType<T>, count: number): T {
    const { at, bytes } = this;
    this.at += padded(count * Type.BYTES_PER_ELEMENT);
    if (!Number.isInteger(count) || count < 0 || this.at > bytes.length)
      refuse('a length in the snapshot is wrong');
    return new Type(bytes.buffer, bytes.byteOffset + at, count);
  }

  finish(): void {
    if (this.at !== this.bytes.length) refuse('a length in the snapshot is wrong');
  }
}
