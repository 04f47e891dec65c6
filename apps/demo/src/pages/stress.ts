import sceneText from '../scenes/swarm.ts?raw';
import type { StressReply, StressRequest } from '../stress/worker';
import { element, layout, slider, sourceView, status } from '../ui/controls';
import type { Page } from './page';

const counts = [
  1000, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000, 1_000_000, 1_500_000, 2_000_000,
];
const FRAME_MS = 1000 / 60;
/** A browser's clock is coarse, so times are means over this many steps. */
const WINDOW = 30;

/** One backend: its worker, its picture and its times. */
class Side {
  readonly element: HTMLElement;
  private readonly worker = new Worker(new URL('../stress/worker.ts', import.meta.url), { type: 'module' });
  private readonly canvas = element('canvas', { role: 'img', width: 600, height: 375 });
  private readonly title = element('h2');
  private readonly times = status();
  private readonly meter = element('progress', {
    max: FRAME_MS,
    ariaLabel: "The simulation's share of a frame",
  });
  private recent: StressReply[] = [];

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

  async step(count: number): Promise<StressReply> {
    this.worker.postMessage({ backend: this.backend, count, tint: this.tint } satisfies StressRequest);
    const reply = await new Promise<StressReply>(
      (resolve) => (this.worker.onmessage = ({ data }) => resolve(data as StressReply)),
    );
    this.recent = [...this.recent.filter(({ size }) => size === reply.size).slice(1 - WINDOW), reply];
    this.canvas.getContext('2d')!.putImageData(reply.picture, 0, 0);
    this.canvas.ariaLabel = this.title.textContent =
      reply.backend === 'simd' ? 'WebAssembly SIMD' : 'Plain JavaScript';
    this.times.textContent = `simulation: ${this.simulationMs.toFixed(2)} ms, ${((100 * this.simulationMs) / FRAME_MS).toFixed(0)}% of a frame\ndrawing: ${this.mean('drawingMs').toFixed(2)} ms`;
    this.meter.value = this.simulationMs;
    return reply;
  }

  private mean(key: 'simulationMs' | 'drawingMs'): number {
    return this.recent.reduce((sum, reply) => sum + reply[key], 0) / this.recent.length;
  }
}

export const stressPage: Page = async (signal) => {
  const sides = [new Side('auto', [0.3, 0.8, 1.3], signal), new Side('js', [1.3, 0.7, 0.25], signal)];
  const summary = status();
  let count = 100_000;
  const control = slider(
    'Entities',
    [0, counts.length - 1, 1],
    (index) => (count = counts[index]),
    (index) => counts[index].toLocaleString('en'),
  );
  control.set(counts.indexOf(count));

  // They take turns, so that neither slows the other.
  async function frame(): Promise<void> {
    const wanted = count;
    const [fast, slow] = [await sides[0].step(wanted), await sides[1].step(wanted)];
    const ratio = sides[1].simulationMs / sides[0].simulationMs;
    summary.textContent = [
      `entities: ${fast.size.toLocaleString('en')}`,
      `pictures: ${fast.fingerprint === slow.fingerprint ? 'identical' : 'different'}`,
      fast.backend === 'js'
        ? 'This browser has no WebAssembly SIMD.'
        : Number.isFinite(ratio)
          ? `SIMD is ${ratio.toFixed(1)}× as fast`
          : '',
    ].join('\n');
    requestAnimationFrame(frame);
  }
  void frame();

  const about =
    'The same swarm on both backends. Each entity has a velocity and a sine wave, and every one is drawn. A frame is 16.7 ms.';
  return [
    ...layout(
      'Stress',
      about,
      [element('div', { className: 'pair' }, ...sides.map((side) => side.element))],
      [control, summary],
    ),
    sourceView("The scene's code", sceneText),
  ];
};
