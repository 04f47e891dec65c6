import { createRandom, createWorld, type Backend, type Entity, type World } from '@kinema/ecs-core';
import { cos, Position, sin, TAU, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, SineWave } from '@kinema/movement-sine';
import { HEIGHT, WIDTH } from './scene';

const RIBBONS = 7;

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
    const { world, entities } = this;
    const random = createRandom(entities.length);
    while (entities.length > count) world.destroy(entities.pop()!);
    while (entities.length < count) {
      const ribbon = entities.length % RIBBONS;
      const [x, across] = [random.range(0, WIDTH), random.range(-1, 1)];
      const dx = 40 + 14 * ribbon;
      const frequency = 0.5 + 0.17 * ribbon;
      // A newcomer falls in with the phase that its ribbon has come to.
      const phase =
        (((x - dx * world.time) / WIDTH) * TAU * (1 + (ribbon % 3)) + frequency * world.time + 0.9 * across) %
        TAU;
      const sway = SineWave({
        centerY: HEIGHT / 2 + 150 * sin(ribbon * 2.4) + 26 * across,
        amplitude: 85 + 25 * cos(3 * across),
        frequency,
        phase,
      });
      entities.push(world.spawn(Position({ x }), Velocity({ dx }), sway));
    }
  }
}
