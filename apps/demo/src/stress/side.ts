import { element, status } from '../ui/controls';
import type { StressReply, StressRequest } from './worker';

const FRAME_MS = 1000 / 60;
/** A browser's clock is coarse, so times are means over this many steps. */
const WINDOW = 30;

/** One backend: its worker, its picture and its times. */
export class Side {
  readonly element: HTMLElement;
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly canvas = element('canvas', { role: 'img', width: 600, height: 375 });
  private readonly title = element('h2');
  private readonly times = status();
  private readonly meter = element('progress', {
    max: FRAME_MS,
    ariaLabel: "The simulation's share of a frame",
  });
  private recent: StressReply[] = [];
  private run = -1;

  constructor(
    private readonly backend: StressRequest['backend'],
    private readonly tint: StressRequest['tint'],
    signal: AbortSignal,
  ) {
    this.element = element(
      'figure',
      {},
      this.canvas,
      element('figcaption', {}, this.title, this.times, this.meter),
    );
    signal.addEventListener('abort', () => this.worker.terminate());
  }

  get simulationMs(): number {
    return this.mean('simulationMs');
  }

  async ask(request: Omit<StressRequest, 'backend' | 'tint'>): Promise<StressReply> {
    this.worker.postMessage({ ...request, backend: this.backend, tint: this.tint } satisfies StressRequest);
    const reply = await new Promise<StressReply>((resolve, reject) => {
      this.worker.onmessage = ({ data }) => resolve(data as StressReply);
      this.worker.onerror = ({ message }) => reject(new Error(message ?? 'Its worker could not be loaded.'));
    });
    const alike = this.recent.filter(({ size }) => size === reply.size && request.run === this.run);
    this.recent = request.steps ? [...alike.slice(1 - WINDOW), reply] : alike;
    this.run = request.run;
    this.canvas.getContext('2d')!.putImageData(reply.picture, 0, 0);
    this.canvas.ariaLabel = this.title.textContent =
      reply.backend === 'simd' ? 'WebAssembly SIMD' : 'Plain JavaScript';
    this.times.textContent = `simulation: ${this.simulationMs.toFixed(2)} ms, ${((100 * this.simulationMs) / FRAME_MS).toFixed(0)}% of a frame\ndrawing: ${this.mean('drawingMs').toFixed(2)} ms`;
    this.meter.value = this.simulationMs;
    return reply;
  }

  private mean(key: 'simulationMs' | 'drawingMs'): number {
    return this.recent.reduce((sum, reply) => sum + reply[key], 0) / (this.recent.length || 1);
  }
}
