import { HEAD, open, refuse, TAIL, type PacketKind } from './envelope';

/** Reads a stranger's packet. No length in it is trusted before it is seen to fit. */
export class Reader {
  private readonly bytes;
  private readonly view;
  private at = HEAD;
  private readonly end;
  private decoder: { decode(bytes: Uint8Array): string } | undefined;

  constructor(given: Uint8Array | ArrayBuffer, kind: PacketKind, game: number) {
    this.bytes = open(given, kind, game);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.end = this.bytes.length - TAIL;
  }

  get isOver(): boolean {
    return this.at === this.end;
  }

  finish(): void {
    if (!this.isOver) refuse('it has bytes after its end');
  }

  /** `what` names the number, for the refusal of one that is above `most`. */
  count(what: string, most = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.take(1)];
      value += (byte & 127) * scale;
      if (value > most || scale > 1e15) refuse(`${what} is out of range`);
    }
    return value;
  }

  signed(what: string, most: number): number {
    const value = this.count(what, 2 * most + 1);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  word(): number {
    return this.view.getUint32(this.take(4), true);
  }

  float(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  text(what: string, mostBytes: number): string {
    const length = this.count(`the length of ${what}`, mostBytes);
    const at = this.take(length);
    return (this.decoder ??= new TextDecoder('utf-8', { ignoreBOM: true })).decode(
      this.bytes.subarray(at, at + length),
    );
  }

  private take(length: number): number {
    if (this.at + length > this.end) refuse('it ends too soon');
    return (this.at += length) - length;
  }
}
