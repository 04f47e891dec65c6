import { element } from '../ui/controls';

/** CSS pixels, and the steps that are shown. */
const [HEIGHT, LEFT, STEPS] = [130, 76, 300];

/** Speed against time, for the last five seconds of steps. It is drawn at the size at which it is shown, so its labels never shrink. */
export class SpeedGraph {
  readonly canvas = element('canvas', { role: 'img', ariaLabel: "Both runners' speed against time" });
  private readonly history: number[][] = [];

  constructor(private readonly colors: readonly string[]) {
    this.canvas.style.height = `${HEIGHT}px`;
  }

  add(speeds: number[]): void {
    if (this.history.push(speeds) > STEPS) this.history.shift();
  }

  draw(): void {
    const { canvas, history } = this;
    const width = canvas.clientWidth;
    // Setting a canvas's size clears it too.
    Object.assign(canvas, { width: width * devicePixelRatio, height: HEIGHT * devicePixelRatio });
    const context = canvas.getContext('2d')!;
    const top = Math.ceil(Math.max(1, ...history.flat().map(Math.abs)) / 100) * 100;
    const xOf = (stepsAgo: number): number => width - (stepsAgo * (width - LEFT)) / STEPS;
    const yOf = (speed: number): number => HEIGHT / 2 - (speed / top) * (HEIGHT / 2 - 12);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = '12px system-ui';
    for (const speed of [-top, 0, top]) {
      context.fillStyle = '#263050';
      context.fillRect(LEFT, yOf(speed), width, 1);
      context.fillStyle = '#93a0c0';
      context.fillText(`${speed} px/s`, 8, yOf(speed) + 4);
    }
    for (let second = 1; second < 5; second++)
      context.fillText(`−${second} s`, xOf(60 * second), HEIGHT - 16);
    context.lineWidth = 2;
    this.colors.forEach((color, line) => {
      context.strokeStyle = color;
      context.beginPath();
      history.forEach((speeds, i) => context.lineTo(xOf(history.length - i), yOf(speeds[line])));
      context.stroke();
    });
  }
}
