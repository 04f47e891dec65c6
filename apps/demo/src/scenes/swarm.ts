import {
  columnsOf,
  createRandom,
  createWorld,
  definePrefab,
  type Backend,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { cos, Position, sin, TAU, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, SineWave } from '@kinema/movement-sine';
import { HEIGHT, WIDTH } from './scene';

const RIBBONS = 7;

const speck = definePrefab('speck');

/** Ribbons of entities, each with a velocity and a sine wave of its own. The same count gives the same swarm. */
export class Swarm {
  readonly world: World;
  private readonly entities: Entity[] = [];

  constructor(backend: Backend | 'auto') {
    this.world = createWorld({ backend }).use(linearMovement()).use(sineMovement());
  }

  get size(): number {
    return this.entities.length;
  }

  resize(count: number): void {
    if (count < this.size) this.world.destroyMany(this.entities.splice(count).reverse());
    if (count > this.size) for (const entity of this.spawn(count - this.size)) this.entities.push(entity);
  }

  private spawn(count: number): Float64Array {
    const { world, size } = this;
    const random = createRandom(size);
    const [x, dx, centerY, amplitude, frequency, phase] = Array.from(
      { length: 6 },
      () => new Float64Array(count),
    );
    for (let i = 0; i < count; i++) {
      const ribbon = (size + i) % RIBBONS;
      x[i] = random.range(0, WIDTH);
      const across = random.range(-1, 1);
      dx[i] = 40 + 14 * ribbon;
      centerY[i] = HEIGHT / 2 + 150 * sin(ribbon * 2.4) + 26 * across;
      amplitude[i] = 85 + 25 * cos(3 * across);
      frequency[i] = 0.5 + 0.17 * ribbon;
      // A newcomer falls in with the phase that its ribbon has come to.
      const along = ((x[i] - dx[i] * world.time) / WIDTH) * TAU * (1 + (ribbon % 3));
      phase[i] = (along + frequency[i] * world.time + 0.9 * across) % TAU;
    }
    const sways = columnsOf(SineWave, { centerY, amplitude, frequency, phase });
    return world.spawnMany(speck, count, columnsOf(Position, { x }), columnsOf(Velocity, { dx }), sways);
  }
}
