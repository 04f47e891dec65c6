import { defineCache, slotOf, type World } from '@kinema/ecs-core';
import { Dice, Position, Velocity, type Steering, type Urge } from '@kinema/movement-core';
import { Neighbours } from '../crowds/neighbours';
import { Flock } from './flock';
import { BIRD, flockKernel } from './flock-kernel';
import { tune } from './tuning';

class WorldFlocking {
  private readonly neighbours;
  private readonly birds;
  private readonly flocks;
  private readonly dice = new Dice();
  /** One that is advanced alone sees no others. */
  private isAlone = false;

  constructor(private readonly world: World) {
    this.flocks = world.storage(Flock);
    this.neighbours = new Neighbours(world);
    this.birds = world.createBuffer();
  }

  prepare(isAlone: boolean): void {
    if ((this.isAlone = isAlone)) return;
    const { world, flocks, neighbours, birds } = this;
    birds.reserve(BIRD * flocks.size);
    const length = neighbours.find(flocks, world.storage(Position).grouped, 0.5);
    const { count, discs, owners, pairs } = neighbours;
    flocks.columns.pullX.fill(0, 0, flocks.size);
    flocks.columns.pullY.fill(0, 0, flocks.size);
    world
      .kernel(flockKernel)
      .pull(
        count,
        length,
        discs,
        owners,
        pairs,
        birds.values,
        flocks.columns,
        world.storage(Velocity).columns,
      );
  }

  steer(row: number, steering: Steering): void {
    const { dice, isAlone } = this;
    const own = this.flocks.columns;
    tune(steering, own, row);
    const pace = Math.sqrt(steering.dx * steering.dx + steering.dy * steering.dy);
    if (pace === 0) dice.seed = Math.imul(slotOf(steering.entity), 0x85ebca6b);
    const x = (pace > 0 ? steering.dx / pace : dice.next() - 0.5) + (isAlone ? 0 : own.pullX[row]);
    const y = (pace > 0 ? steering.dy / pace : dice.next() - 0.5) + (isAlone ? 0 : own.pullY[row]);
    const scale = steering.speed / (Math.sqrt(x * x + y * y) || 1);
    steering.want.x = x * scale;
    steering.want.y = y * scale;
    steering.head();
  }
}

const Flocking = defineCache('kinema/flocking', (world) => new WorldFlocking(world));

export const flocking: Urge = {
  component: Flock,
  prepare: (world, isAlone) => world.cache(Flocking).prepare(isAlone),
  steer: (world, row, steering) => world.cache(Flocking).steer(row, steering),
};
