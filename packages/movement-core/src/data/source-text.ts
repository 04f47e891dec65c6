import { describeValue, KinemaError, type ErrorCode, type Fault } from '@kinema/ecs-core';

const MAX_LENGTH = 64 * 1024 * 1024;
const MOST_FAULTS = 200;

/** What every reader of a file's text takes. */
export interface TextOptions {
  /** The file's name, for messages. */
  file?: string;
  /** Told of likely mistakes that are not errors. */
  onWarning?(warning: Fault): void;
}

/** The text of a file that is being read. It gathers faults, and gives each its `file:line:column`. */
export class SourceText {
  /** Without a byte order mark, and with plain line breaks. Offsets are into this. */
  readonly text: string = '';
  private readonly faults: Fault[] = [];
  private lineStarts: number[] | undefined;

  constructor(
    text: string,
    private readonly options: TextOptions = {},
  ) {
    if (typeof text !== 'string')
      this.stop(
        0,
        `must be given as a string (got ${describeValue(text)}). ${ArrayBuffer.isView(text) || (text as unknown) instanceof ArrayBuffer ? 'Decode it first' : "Give the file's text"}`,
        'INVALID_VALUE',
      );
    if (text.length > MAX_LENGTH)
      this.stop(0, 'is larger than the limit of 64 MB for a text file', 'LIMIT_EXCEEDED');
    if (text.includes('\0')) this.stop(0, 'is not plain text, or is UTF-16. Save it as UTF-8');
    this.text = text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
    if (!/\S/.test(this.text)) this.stop(0, 'is empty');
  }

  /** Notes a fault. Reading goes on, unless there are already too many to be of use. */
  fault(offset: number, message: string, path = ''): undefined {
    this.report(offset, { path, message });
  }

  /** The same for a whole fault, such as one of a `DataReader`, which keeps its code. */
  report(offset: number, fault: Fault): undefined {
    if (this.faults.push({ ...fault, ...this.locate(offset, fault.message, fault.path) }) >= MOST_FAULTS)
      this.finish();
  }

  /** Reports a likely mistake to `onWarning`. */
  warn(offset: number, message: string, path = ''): void {
    this.options.onWarning?.(this.locate(offset, message, path));
  }

  /** Notes a fault after which nothing more can be read, and throws. */
  stop(offset: number, message: string, code: ErrorCode = 'INVALID_DATA', path = ''): never {
    this.faults.push(this.locate(offset, message, path));
    throw this.error(code);
  }

  /** Throws one error that lists every fault, if there is any. */
  finish(): void {
    if (this.faults.length > 0) throw this.error('INVALID_DATA');
  }

  private error(code: ErrorCode): KinemaError {
    const faults = this.faults.sort((a, b) => a.line! - b.line! || a.column! - b.column!);
    const lines = faults.map(
      ({ file, line, column, path, message }) =>
        `${file}:${line}:${column} ${path ? `${path} ` : ''}${message}`,
    );
    return new KinemaError(code, lines.join('\n'), faults);
  }

  private locate(offset: number, message: string, path: string): Fault {
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (let at = 0; (at = this.text.indexOf('\n', at) + 1) > 0;) this.lineStarts.push(at);
    }
    let low = 0;
    for (let high = this.lineStarts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return {
      path,
      message,
      file: this.options.file ?? '<text>',
      line: low + 1,
      column: offset - this.lineStarts[low] + 1,
    };
  }
}
