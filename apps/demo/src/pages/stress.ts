import { sourcesOf } from '../code/sources';
import { works } from '../scenes/swarms/works';
import { Side } from '../stress/side';
import type { StressReply } from '../stress/worker';
import { choice, element, layout, slider, status } from '../ui/controls';
import { Transport } from '../ui/transport';
import type { Page } from './page';

const counts = [
  1000, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000, 1_000_000, 1_500_000, 2_000_000,
];

/** The sides that each choice shows. */
const backends: Record<string, number[]> = { Both: [0, 1], 'WebAssembly SIMD': [0], 'Plain JavaScript': [1] };

function compared([fast, slow]: StressReply[], ratio: number): string[] {
  if (!slow) return [];
  const pictures = `pictures: ${fast.fingerprint === slow.fingerprint ? 'identical' : 'different'}`;
  if (fast.backend === 'js') return [pictures, 'This browser has no WebAssembly SIMD.'];
  return Number.isFinite(ratio) ? [pictures, `SIMD is ${ratio.toFixed(1)}× as fast`] : [pictures];
}

export const stressPage: Page = async (signal) => {
  const sides = [new Side('auto', [0.3, 0.8, 1.3], signal), new Side('js', [1.3, 0.7, 0.25], signal)];
  const [summary, aboutWork] = [status(), element('p')];
  const pictures = element('div', { className: 'pair' });
  let [work, backend, wanted, run] = [Object.keys(works)[0], 'Both', 100_000, 0];
  const allowed = (count: number): number => Math.min(count, works[work].most);
  const control = slider(
    'Entities',
    [0, counts.length - 1, 1],
    (index) => (wanted = counts[index]),
    (index) => allowed(counts[index]).toLocaleString('en'),
  );
  function restart(): void {
    run++;
    pictures.replaceChildren(...backends[backend].map((index) => sides[index].element));
    aboutWork.textContent = works[work].about;
    control.set(counts.indexOf(wanted));
  }
  const transport = new Transport(restart);
  restart();

  // The sides take turns, so that neither slows the other.
  let drawn = '';
  async function frame(): Promise<void> {
    const request = { work, run, count: allowed(wanted), steps: transport.seconds(1) > 0 };
    if (request.steps || drawn !== `${run} ${request.count}`) {
      const replies = [];
      for (const index of backends[backend]) replies.push(await sides[index].ask(request));
      const [{ size, tick }] = replies;
      drawn = `${request.run} ${size}`;
      const ratio = sides[1].simulationMs / sides[0].simulationMs;
      summary.textContent = [
        `entities: ${size.toLocaleString('en')}`,
        `tick: ${tick}`,
        ...compared(replies, ratio),
      ].join('\n');
    }
    if (!signal.aborted) requestAnimationFrame(next);
  }
  const next = (): void =>
    void frame().catch(({ message }: Error) => (summary.textContent = `The swarm has stopped. ${message}`));
  next();

  const about =
    "The benchmark's kinds of work, on WebAssembly SIMD and on plain JavaScript. Every entity is drawn. A frame is 16.7 ms.";
  const controls = [
    transport.element,
    choice('Scene', Object.keys(works), work, (name) => {
      work = name;
      restart();
    }),
    aboutWork,
    choice('Backend', Object.keys(backends), backend, (name) => {
      backend = name;
      restart();
    }),
    control,
    summary,
  ];
  return [...layout('Stress', about, [pictures], controls), sourcesOf(['swarms/works.ts'])];
};
