import {
  defineCache,
  defineComponent,
  f64,
  i32,
  required,
  scratch,
  slotOf,
  u32,
  type World,
} from '@kinema/ecs-core';
import { Dice, Position, positionRows, Velocity, type Steering, type Urge } from '@kinema/movement-core';
import { Neighbours } from '../crowds/neighbours';
import { plugin } from '../plugin-name';
import { tune } from './tuning';

/** Flies with the others of its flock that are near, as birds do. */
export const Flock = defineComponent(
  'kinema/Flock',
  {
    /** Pixels within which it heeds another. For two that differ, it is their mean. */
    radius: f64(50, { above: 0, max: 1e6 }),
    /** Pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared. */
    acceleration: f64(300, { above: 0 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
    /** How much it makes for the middle of those. */
    cohesion: f64(1, { min: 0, max: 1e6 }),
    /** How much it takes their direction. */
    alignment: f64(1, { min: 0, max: 1e6 }),
    /** How much it shies from the nearest. */
    separation: f64(1, { min: 0, max: 1e6 }),
    /** Only those with the same number flock together. */
    group: u32(),
    positionRow: scratch(i32()),
    disc: scratch(i32()),
  },
  { plugin },
);

/** The numbers of a bird: its velocity and group, and sums over its neighbours. */
const [DX, DY, GROUP, COUNT, TO_X, TO_Y, WITH_X, WITH_Y, FROM_X, FROM_Y, SIZE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
/** With this, equal weights keep birds about a third of their radius apart. */
const SHYNESS = 4;

class WorldFlocking {
  private readonly neighbours = new Neighbours();
  private readonly dice = new Dice();
  private birds = new Float64Array(0);
  private readonly flocks;
  /** One that is advanced alone sees no others. */
  private isAlone = false;

  constructor(private readonly world: World) {
    this.flocks = world.storage(Flock);
  }

  prepare(isAlone: boolean): void {
    if ((this.isAlone = isAlone)) return;
    const { world, flocks, neighbours } = this;
    const positions = world.storage(Position);
    const { x, y } = positions.columns;
    const { dx, dy } = world.storage(Velocity).columns;
    const { radius, group, disc } = flocks.columns;
    const rows = positionRows(world, flocks);
    neighbours.begin(flocks.size);
    disc.fill(-1, 0, flocks.size);
    for (let row = 0; row < flocks.size; row++)
      if (rows[row] >= 0 && rows[row] < positions.grouped)
        neighbours.add(row, x[rows[row]], y[rows[row]], radius[row] / 2);
    const length = neighbours.find(world.tick % 1e9);
    const { count, owners } = neighbours;
    if (this.birds.length < SIZE * count) this.birds = new Float64Array(2 * SIZE * count);
    const birds = this.birds.fill(0, 0, SIZE * count);
    for (let k = 0; k < count; k++) {
      disc[owners[k]] = k;
      birds[SIZE * k + DX] = dx[rows[owners[k]]];
      birds[SIZE * k + DY] = dy[rows[owners[k]]];
      birds[SIZE * k + GROUP] = group[owners[k]];
    }
    this.sum(length);
  }

  steer(row: number, steering: Steering): void {
    const { birds, dice } = this;
    const own = this.flocks.columns;
    const at = SIZE * own.disc[row];
    tune(steering, own, row);
    const { speed, want } = steering;
    const pace = Math.sqrt(steering.dx * steering.dx + steering.dy * steering.dy);
    if (pace === 0) dice.seed = Math.imul(slotOf(steering.entity), 0x85ebca6b);
    let x = pace > 0 ? steering.dx / pace : dice.next() - 0.5;
    let y = pace > 0 ? steering.dy / pace : dice.next() - 0.5;
    if (!this.isAlone && at >= 0 && birds[at + COUNT] > 0 && speed > 0) {
      const cohesion = own.cohesion[row] / (birds[at + COUNT] * own.radius[row]);
      const alignment = own.alignment[row] / (birds[at + COUNT] * speed);
      const separation = own.separation[row] * SHYNESS;
      x += birds[at + TO_X] * cohesion + birds[at + WITH_X] * alignment + birds[at + FROM_X] * separation;
      y += birds[at + TO_Y] * cohesion + birds[at + WITH_Y] * alignment + birds[at + FROM_Y] * separation;
    }
    const scale = speed / (Math.sqrt(x * x + y * y) || 1);
    want.x = x * scale;
    want.y = y * scale;
    steering.head();
  }

  private sum(length: number): void {
    const { birds } = this;
    const { pairs, discs } = this.neighbours;
    // The pairs of one bird come together, so its own sums stay in registers.
    for (let k = 0; k < length;) {
      const first = pairs[k];
      const a = SIZE * first;
      const ownX = discs[3 * first];
      const ownY = discs[3 * first + 1];
      const half = discs[3 * first + 2];
      const dx = birds[a + DX];
      const dy = birds[a + DY];
      const group = birds[a + GROUP];
      // prettier-ignore
      let count = 0, toX = 0, toY = 0, withX = 0, withY = 0, fromX = 0, fromY = 0;
      for (; k < length && pairs[k] === first; k += 2) {
        const second = pairs[k + 1];
        const b = SIZE * second;
        if (birds[b + GROUP] !== group) continue;
        const x = discs[3 * second] - ownX;
        const y = discs[3 * second + 1] - ownY;
        // It shies only from those within half its radius.
        const near = (half + discs[3 * second + 2]) / 2;
        const distance = Math.sqrt(x * x + y * y);
        const shy = (near - distance + Math.abs(near - distance)) / (2 * near * distance + 1e-30);
        count++;
        toX += x;
        toY += y;
        withX += birds[b + DX];
        withY += birds[b + DY];
        fromX -= x * shy;
        fromY -= y * shy;
        birds[b + COUNT]++;
        birds[b + TO_X] -= x;
        birds[b + TO_Y] -= y;
        birds[b + WITH_X] += dx;
        birds[b + WITH_Y] += dy;
        birds[b + FROM_X] += x * shy;
        birds[b + FROM_Y] += y * shy;
      }
      birds[a + COUNT] += count;
      birds[a + TO_X] += toX;
      birds[a + TO_Y] += toY;
      birds[a + WITH_X] += withX;
      birds[a + WITH_Y] += withY;
      birds[a + FROM_X] += fromX;
      birds[a + FROM_Y] += fromY;
    }
  }
}

const Flocking = defineCache('kinema/flocking', (world) => new WorldFlocking(world));

export const flocking: Urge = {
  component: Flock,
  prepare: (world, isAlone) => world.cache(Flocking).prepare(isAlone),
  steer: (world, row, steering) => world.cache(Flocking).steer(row, steering),
};
