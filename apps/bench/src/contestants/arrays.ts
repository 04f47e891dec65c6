// bitECS and piecs leave storage to the user, and both are fastest on Float64Arrays indexed by entity. So they share
// these arrays and loops, and differ in how they hand over the list of entities.
import { DT, type Mover } from '../work';

const columns = <Name extends string>(count: number, ...names: Name[]): Record<Name, Float64Array> =>
  Object.fromEntries(names.map((name) => [name, new Float64Array(count + 1)])) as Record<Name, Float64Array>;

export class Arrays {
  readonly position;
  readonly velocity;
  readonly wave;

  constructor(count: number) {
    this.position = columns(count, 'x', 'y');
    this.velocity = columns(count, 'dx', 'dy');
    this.wave = columns(
      count,
      'baseX',
      'baseY',
      'frequency',
      'amplitude',
      'phase',
      'time',
      'normalX',
      'normalY',
    );
  }

  launch(id: number, { x, y, dx, dy }: Mover): void {
    this.position.x[id] = x;
    this.position.y[id] = y;
    this.velocity.dx[id] = dx;
    this.velocity.dy[id] = dy;
  }

  fill(id: number, data: Mover): void {
    const { wave } = this;
    this.launch(id, data);
    wave.baseX[id] = data.x;
    wave.baseY[id] = data.y;
    wave.frequency[id] = data.frequency;
    wave.amplitude[id] = data.amplitude;
    wave.phase[id] = data.phase;
    wave.normalX[id] = -Math.sin(data.angle);
    wave.normalY[id] = Math.cos(data.angle);
  }

  positionOf(id: number): { x: number; y: number } {
    return { x: this.position.x[id], y: this.position.y[id] };
  }

  move(ids: ArrayLike<number>): void {
    const dt = DT;
    const { x, y } = this.position;
    const { dx, dy } = this.velocity;
    for (let i = 0, count = ids.length; i < count; i++) {
      const id = ids[i];
      x[id] += dx[id] * dt;
      y[id] += dy[id] * dt;
    }
  }

  sway(ids: ArrayLike<number>): void {
    const dt = DT;
    const { y } = this.position;
    const { baseY, frequency, amplitude, phase, time } = this.wave;
    for (let i = 0, count = ids.length; i < count; i++) {
      const id = ids[i];
      y[id] = baseY[id] + amplitude[id] * Math.sin(frequency[id] * (time[id] += dt) + phase[id]);
    }
  }

  /** Movement and wave in one pass, which is the least that a game without offsets would have to do. */
  weave(ids: ArrayLike<number>): void {
    const dt = DT;
    const { x, y } = this.position;
    const { dx, dy } = this.velocity;
    const { baseX, baseY, frequency, amplitude, phase, time, normalX, normalY } = this.wave;
    for (let i = 0, count = ids.length; i < count; i++) {
      const id = ids[i];
      const height = amplitude[id] * Math.sin(frequency[id] * (time[id] += dt) + phase[id]);
      x[id] = (baseX[id] += dx[id] * dt) + height * normalX[id];
      y[id] = (baseY[id] += dy[id] * dt) + height * normalY[id];
    }
  }
}
