import { button, element } from '../../ui/controls';
import { everyFrame } from '../../ui/frames';
import { HZ } from '../run/protocol';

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

  /** `marks` stand above the slider. `onLength` hears of the seconds that were typed for the length, which belongs to the text. */
  constructor(
    marks: HTMLElement,
    private readonly onChange: () => void,
    onLength: (seconds: number) => void,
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
    const lengthen = (seconds: number): void =>
      seconds >= 1 ? onLength(Math.min(seconds, LONGEST_SECONDS)) : undefined;
    time.onchange = () => {
      const seconds = time.valueAsNumber;
      if (seconds * HZ > this.length) lengthen(Math.ceil(seconds));
      this.set({ tick: seconds * HZ });
    };
    total.onchange = () => {
      lengthen(Math.round(total.valueAsNumber));
      total.value = `${this.length / HZ}`;
    };
    this.play.className = 'primary';
    this.element = element(
      'div',
      { className: 'timeline' },
      this.play,
      step('Step back', '‹', -1),
      step('Step forward', '›', 1),
      element('div', { className: 'scrubber' }, marks, slider),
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
    this.length = length > 0 ? Math.min(Math.ceil(length), LONGEST_SECONDS * HZ) : this.length;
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
