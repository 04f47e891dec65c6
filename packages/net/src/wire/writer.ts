import { hashOf, HEAD, TAIL, VERSION, type PacketKind } from './envelope';

/** Writes one packet after another, in memory that it reuses. */
export class Writer {
  /** The bytes so far. Set it back to take off what was written last. */
  length = 0;
  private bytes = new Uint8Array(256);
  private view = new DataView(this.bytes.buffer);
  private readonly encoder = new TextEncoder();

  constructor(
    private readonly kind: PacketKind,
    private readonly game: number,
  ) {}

  begin(): this {
    this.bytes.set([0x4b, 0x4e, this.kind.code, VERSION]);
    this.view.setUint32(4, this.game, true);
    this.length = HEAD;
    return this;
  }

  /** Returns a copy. */
  finish(): Uint8Array<ArrayBuffer> {
    const { length } = this;
    this.word(hashOf(this.bytes, length));
    return this.bytes.slice(0, length + TAIL);
  }

  /** A whole number from 0 to 2⁵³, in seven bits for each byte. */
  count(value: number): void {
    this.reserve(8);
    for (; value > 127; value = Math.floor(value / 128)) this.bytes[this.length++] = (value % 128) + 128;
    this.bytes[this.length++] = value;
  }

  signed(value: number): void {
    this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  word(value: number): void {
    this.reserve(4);
    this.view.setUint32((this.length += 4) - 4, value, true);
  }

  float(value: number): void {
    this.reserve(4);
    this.view.setFloat32((this.length += 4) - 4, value, true);
  }

  double(value: number): void {
    this.reserve(8);
    this.view.setFloat64((this.length += 8) - 8, value, true);
  }

  text(value: string): void {
    const encoded = this.encoder.encode(value);
    this.count(encoded.length);
    this.reserve(encoded.length);
    this.bytes.set(encoded, this.length);
    this.length += encoded.length;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const bytes = new Uint8Array(2 * (this.length + more));
    bytes.set(this.bytes);
    this.view = new DataView((this.bytes = bytes).buffer);
  }
}
