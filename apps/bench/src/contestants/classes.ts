import { DT, kindOf, mover, rateOf, type Contestant, type Mover, type Trial } from '../work';
import { evenCurves, onCurve, Rounder } from './by-hand';

abstract class Thing {
  x: number;
  y: number;

  constructor({ x, y }: Mover) {
    this.x = x;
    this.y = y;
  }

  abstract update(dt: number): void;
}

class Bullet extends Thing {
  readonly dx: number;
  readonly dy: number;

  constructor(data: Mover) {
    super(data);
    this.dx = data.dx;
    this.dy = data.dy;
  }

  update(dt: number): void {
    this.x += this.dx * dt;
    this.y += this.dy * dt;
  }
}

class Swayer extends Bullet {
  private readonly centerY: number;
  private readonly frequency: number;
  private readonly amplitude: number;
  private readonly phase: number;
  private time = 0;

  constructor(data: Mover) {
    super(data);
    ({ y: this.centerY, frequency: this.frequency, amplitude: this.amplitude, phase: this.phase } = data);
  }

  override update(dt: number): void {
    this.x += this.dx * dt;
    this.y = this.centerY + this.amplitude * Math.sin(this.frequency * (this.time += dt) + this.phase);
  }
}

class Follower extends Thing {
  private readonly pace: number;
  private progress = 0;

  constructor(
    data: Mover,
    private readonly table: Float64Array,
  ) {
    super(data);
    this.pace = 1 / data.duration;
  }

  update(dt: number): void {
    if ((this.progress += this.pace * dt) >= 1) this.progress -= 1;
    this.x = onCurve(this.table, this.progress, 0);
    this.y = onCurve(this.table, this.progress, 1);
  }
}

class Scripted extends Thing {
  constructor(
    data: Mover,
    private readonly rounder: Rounder,
  ) {
    super(data);
  }

  update(): void {
    this.rounder.advance();
    this.x = this.rounder.x;
    this.y = this.rounder.y;
  }
}

const makers = {
  linear: (index: number) => new Bullet(mover(index)),
  sine: (index: number) => new Swayer(mover(index)),
  path: (index: number) => new Follower(mover(index), evenCurves[index % 16]),
  script: (index: number) => new Scripted(mover(index), new Rounder(index)),
};

const worn =
  (kind: 'linear' | 'sine') =>
  (count: number): Trial => {
    const things = Array.from({ length: count }, (_, index) => makers[kind](index));
    return {
      step: () => things.forEach((thing, index) => thing.update(DT * rateOf(index))),
      positionOf: (index) => things[index],
    };
  };

/** A class hierarchy with a virtual `update`. It is also what the worn worlds' results are checked against. */
export const classes: Contestant = {
  mixed(count) {
    const things: Thing[] = Array.from({ length: count }, (_, index) => makers[kindOf(index)](index));
    return {
      step() {
        for (let i = 0; i < things.length; i++) things[i].update(DT);
      },
      positionOf: (index) => things[index],
    };
  },
  wornLinear: worn('linear'),
  wornSine: worn('sine'),
};
