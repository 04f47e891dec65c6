import {
  defineCache,
  defineComponent,
  f32,
  f64,
  hidden,
  optional,
  required,
  u32,
  type ComponentHooks,
  type World,
} from '@kinema/ecs-core';
import { Dice, seedFrom, type Steering, type Urge } from '@kinema/movement-core';
import { Sites } from '../maps';
import { plugin } from '../plugin-name';
import { ANY_COST } from '../search/ground';
import { tune } from './tuning';

/** Strolls from one random point near its home to another, with pauses. On a map, it picks points that it can walk straight to. */
export const Wander = defineComponent(
  'kinema/Wander',
  {
    /** Pixels from its home. */
    radius: required(f64(0, { min: 0, max: 1e9 })),
    /** Its home, in the world's pixels. Left out, it becomes where the entity begins. */
    x: optional(f32()),
    /** Pixels. */
    y: optional(f32()),
    /** Seconds that it stands at each point: from half of this to one and a half times. */
    pause: f64(1, { min: 0, max: 1e9 }),
    /** Pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared. */
    acceleration: f64(Infinity, { above: 0 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
    seed: hidden(u32()),
    /** The point that it is making for, or infinity in a pause, and the seconds until it gives up the one or ends the other. */
    goalX: hidden(f64(Infinity)),
    goalY: hidden(f64()),
    left: hidden(f64()),
  },
  { plugin },
);

const TRIES = 12;

const Dices = defineCache('kinema/wander-dice', () => new Dice());

/** One that has strayed behind a wall takes any open point near itself. */
function pick(world: World, row: number, steering: Steering, dice: Dice): void {
  const { x, y, radius, goalX, goalY, left } = world.storage(Wander).columns;
  const sites = world.cache(Sites).load();
  const site = sites.at(steering);
  for (let tries = 0; tries < 2 * TRIES;) {
    const [across, down] = [dice.range(-1, 1), dice.range(-1, 1)];
    if (across * across + down * down > 1) continue;
    const toHome = [x[row] + across * radius[row] - steering.x, y[row] + down * radius[row] - steering.y];
    const hasStrayed =
      (x[row] - steering.x) * (x[row] - steering.x) + (y[row] - steering.y) * (y[row] - steering.y) >
      radius[row] * radius[row];
    const [byX, byY] =
      tries++ < TRIES
        ? toHome
        : hasStrayed
          ? [across * radius[row], down * radius[row]]
          : toHome.map((way) => way / 4);
    const [fromX, fromY] = [steering.x - (site?.x ?? 0), steering.y - (site?.y ?? 0)];
    if (
      site &&
      !site.ground.isClear(fromX, fromY, fromX + byX, fromY + byY, sites.radiusOf(steering.entity), ANY_COST)
    )
      continue;
    [goalX[row], goalY[row]] = [steering.x + byX, steering.y + byY];
    left[row] =
      2 *
        (Math.sqrt(byX * byX + byY * byY) / (steering.speed || Infinity) +
          steering.speed / steering.acceleration) +
      0.5;
    return;
  }
  left[row] = 0.25;
}

export const wandering: Urge = {
  component: Wander,
  steer(world, row, steering) {
    const own = world.storage(Wander).columns;
    const { x, y, goalX, goalY, left, seed, pause } = own;
    const dice = world.cache(Dices);
    tune(steering, own, row);
    if (x[row] === Infinity) x[row] = steering.x;
    if (y[row] === Infinity) y[row] = steering.y;
    dice.seed = seed[row];
    if (goalX[row] === Infinity && left[row] <= 1e-9) pick(world, row, steering, dice);
    left[row] -= steering.dt;
    steering.want.x = goalX[row] - steering.x;
    steering.want.y = goalY[row] - steering.y;
    steering.drift.x = steering.drift.y = 0;
    if (goalX[row] === Infinity) steering.rest();
    else if (steering.arrive() || left[row] <= 0)
      [goalX[row], left[row]] = [Infinity, pause[row] * dice.range(0.5, 1.5)];
    seed[row] = dice.seed;
  },
};

export const wanderHooks: ComponentHooks = {
  component: Wander,
  onAdd(world, entity) {
    const wanderers = world.storage(Wander);
    wanderers.columns.seed[wanderers.rowOf(entity)] = seedFrom(world.random(plugin));
  },
};
