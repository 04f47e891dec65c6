import { button, buttons } from './controls';

const STEP = 1 / 60;

/** Pause, step and restart for a scene. Its page passes each frame's time through `seconds`. */
export class Transport {
  readonly element: HTMLElement;
  private readonly pause = button('Pause', () => (this.paused = !this.paused));
  private isPaused = false;
  private steps = 0;

  constructor(restart: () => void) {
    const step = (): void => {
      this.paused = true;
      this.steps++;
    };
    this.element = buttons(this.pause, button('Step', step), button('Restart', restart));
  }

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(value: boolean) {
    this.isPaused = value;
    this.pause.textContent = value ? 'Resume' : 'Pause';
  }

  /** How much of a frame's time the scene is to run. */
  seconds(elapsed: number): number {
    const { steps } = this;
    this.steps = 0;
    return this.isPaused ? steps * STEP : elapsed;
  }
}
