import { button, element } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { HZ } from './protocol';

const LONGEST_SECONDS = 600;

/** Play, pause, step and scrub. It only keeps the time, and tells when that changes. */
export class Timeline {
  readonly element: HTMLElement;
  tick = 0;
  length = 60 * HZ;
  playing = false;
  private readonly play = button('Play', () => this.set({ playing: !this.playing }));
  private readonly slider = element('input', { type: 'range', min: '0', ariaLabel: 'Timeline' });
  private readonly time = element('input', {
    type: 'number',
    min: '0',
    step: 'any',
    ariaLabel: 'Time in seconds',
  });
  private readonly total = element('input', {
    type: 'number',
    min: '1',
    max: `${LONGEST_SECONDS}`,
    ariaLabel: 'Length in seconds',
  });

  constructor(
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    const { slider, time, total } = this;
    const step = (label: string, symbol: string, by: number): HTMLElement =>
      Object.assign(
        button(symbol, () => this.set({ tick: this.tick + by, playing: false })),
        { ariaLabel: label, title: label },
      );
    slider.oninput = () => this.set({ tick: slider.valueAsNumber, playing: false });
    time.onfocus = () => this.set({ playing: false });
    time.onchange = () =>
      this.set({
        tick: time.valueAsNumber * HZ,
        length: Math.max(this.length, Math.ceil(time.valueAsNumber) * HZ),
      });
    total.onchange = () => this.set({ length: Math.round(total.valueAsNumber) * HZ });
    this.play.className = 'primary';
    this.element = element(
      'div',
      { className: 'timeline' },
      this.play,
      step('Step back', '‹', -1),
      step('Step forward', '›', 1),
      slider,
      element('span', {}, time, ' of ', total, ' s'),
    );
    let owed = 0;
    everyFrame(signal, (elapsed) => {
      owed = this.playing ? (owed % 1) + Math.min(elapsed, 0.25) * HZ : 0;
      if (owed >= 1) this.set({ tick: this.tick >= this.length ? 0 : this.tick + Math.floor(owed) });
    });
  }

  /** A number that is missing or makes no sense leaves things as they are. */
  set({
    tick = NaN,
    length = NaN,
    playing = this.playing,
  }: Partial<Pick<Timeline, 'tick' | 'length' | 'playing'>>): void {
    this.length = length >= HZ ? Math.min(length, LONGEST_SECONDS * HZ) : this.length;
    this.tick = Math.min(Math.max(Math.round(Number.isFinite(tick) ? tick : this.tick), 0), this.length);
    this.playing = playing;
    this.play.textContent = playing ? 'Pause' : 'Play';
    Object.assign(this.slider, {
      max: `${this.length}`,
      value: `${this.tick}`,
      ariaValueText: `${(this.tick / HZ).toFixed(2)} seconds`,
    });
    this.time.value = (this.tick / HZ).toFixed(2);
    if (!playing || document.activeElement !== this.total) this.total.value = `${this.length / HZ}`;
    this.onChange();
  }
}
