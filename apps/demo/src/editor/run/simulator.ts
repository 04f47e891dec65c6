import type { Reply, Request, Wish } from './protocol';

/** A worker that is silent for this long while it has work has hung, and is replaced. */
const PATIENCE_MS = 6000;

/** The page's end of the worker. A scene that hangs costs that worker, and the last good one is shown again. */
export class Simulator {
  private worker!: Worker;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private sent = 0;
  private wish: Wish = { tick: 0, length: 0, selected: 0 };
  /** The latest text that was read without error, and the latest that has also run to its end. */
  private readText: string | undefined;
  goodText: string | undefined;

  constructor(
    private readonly onReply: (reply: Reply) => void,
    private readonly onHang: () => void,
    signal: AbortSignal,
  ) {
    this.start();
    signal.addEventListener('abort', () => {
      clearTimeout(this.watchdog);
      this.worker.terminate();
    });
  }

  want(changes: Partial<Wish>): void {
    this.wish = { ...this.wish, text: undefined, ...changes };
    this.send({ wish: this.wish });
  }

  send(request: Request): void {
    this.sent++;
    this.worker.postMessage(request);
    this.watchdog ??= setTimeout(() => this.replace(), PATIENCE_MS);
  }

  private start(): void {
    this.sent = 0;
    this.worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('read' in data && !data.problems.some(({ severity }) => severity === 'error'))
        this.readText = data.read;
      if ('tracks' in data && data.complete) this.goodText = this.readText;
      if ('busy' in data) {
        clearTimeout(this.watchdog);
        this.watchdog =
          data.busy || data.heard < this.sent ? setTimeout(() => this.replace(), PATIENCE_MS) : undefined;
      }
      this.onReply(data);
    };
  }

  private replace(): void {
    const text = this.goodText;
    this.worker.terminate();
    this.watchdog = this.goodText = undefined;
    this.start();
    this.onHang();
    if (text !== undefined) this.want({ text });
  }
}
