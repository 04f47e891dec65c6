import { element } from '../ui/controls';

const [WIDTH, HEIGHT, STEPS] = [960, 130, 300];

/** Speed against time, for the last five seconds of steps. */
export class SpeedGraph {
  readonly canvas = element('canvas', {
    width: WIDTH,
    height: HEIGHT,
    role: 'img',
    ariaLabel: "Both runners' speed against time",
  });
  private readonly history: number[][] = [];

  constructor(private readonly colors: readonly string[]) {}

  add(speeds: number[]): void {
    if (this.history.push(speeds) > STEPS) this.history.shift();
  }

  draw(): void {
    const context = this.canvas.getContext('2d')!;
    const top = Math.ceil(Math.max(1, ...this.history.flat().map(Math.abs)) / 100) * 100;
    const yOf = (speed: number): number => HEIGHT / 2 - (speed / top) * (HEIGHT / 2 - 12);
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.font = '12px system-ui';
    for (const speed of [-top, 0, top]) {
      context.fillStyle = '#263050';
      context.fillRect(80, yOf(speed), WIDTH, 1);
      context.fillStyle = '#93a0c0';
      context.fillText(`${speed} px/s`, 8, yOf(speed) + 4);
    }
    for (let second = 1; second < 5; second++)
      context.fillText(`−${second} s`, WIDTH - (second * (WIDTH - 80)) / 5, HEIGHT - 16);
    context.lineWidth = 2;
    this.colors.forEach((color, line) => {
      context.strokeStyle = color;
      context.beginPath();
      this.history.forEach((speeds, i) =>
        context.lineTo(WIDTH - ((this.history.length - i) * (WIDTH - 80)) / STEPS, yOf(speeds[line])),
      );
      context.stroke();
    });
  }
}
