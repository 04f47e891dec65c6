// A crowd of entities with some features, set up alike on Kinema and on bitECS.
import type { Entity, World } from '@kinema/ecs-core';
import { Frozen, Position, Stage, Velocity } from '@kinema/movement-core';
import * as bit from 'bitecs';
import { DT, mover, noise, type Trial } from '../work';
import type { Feature, Recruit, Shared } from './feature';

export interface Crowd {
  /** The features of each kind of entity. The kinds are equally common, and interleaved at random. */
  kinds: Feature[][];
  /** Whether churn has shuffled the rows, and a tenth of the entities are frozen. */
  worn?: boolean;
}

const LEADERS = 100;

const kindOf = ({ kinds }: Crowd, index: number): Feature[] =>
  kinds[Math.floor(noise(index, 17) * kinds.length)];
const isFrozen = ({ worn }: Crowd, index: number): boolean => !!worn && noise(index, 18) < 0.1;

function recruit(index: number, leaders: number[]): Recruit {
  const which = Math.floor(noise(index, 19) * LEADERS);
  return { ...mover(index), index, leader: leaders[which], leaderStart: mover(-2 - which) };
}

/** Makes the entities. In a worn crowd, each is replaced once more on average, in no order. */
function populate(
  crowd: Crowd,
  count: number,
  make: (index: number) => number,
  end: (id: number) => void,
): number[] {
  const all = Array.from({ length: count }, (_, index) => make(index));
  for (let turn = 0; crowd.worn && turn < count; turn += 500) {
    const draws = Array.from({ length: 500 }, (_, i) => Math.floor(noise(turn + i, 20) * count));
    const batch = [...new Set(draws)];
    for (const index of batch) end(all[index]);
    for (const index of batch) all[index] = make(index);
  }
  return all;
}

export function ourCrowd(crowd: Crowd, count: number, world: World): Trial {
  const features = [...new Set(crowd.kinds.flat())];
  const systems = features.flatMap(({ resolve }) =>
    resolve ? { name: 'game', stage: Stage.resolve, run: resolve } : [],
  );
  world.use({ name: 'game', systems });
  const leaders = Array.from({ length: LEADERS }, (_, which) => {
    const { x, y, dx, dy } = mover(-2 - which);
    const more = features.flatMap((feature) => feature.leader?.(mover(-2 - which)) ?? []);
    return world.spawn(Position({ x, y }), Velocity({ dx, dy }), ...more);
  });
  function make(index: number): Entity {
    const data = recruit(index, leaders);
    const { x, y, dx, dy } = data;
    const values = kindOf(crowd, index).flatMap((feature) => feature.ours(data, world));
    const frozen = isFrozen(crowd, index) ? [Frozen()] : [];
    return world.spawn(Position({ x, y }), Velocity({ dx, dy }), ...values, ...frozen);
  }
  const entities = populate(crowd, count, make, (entity) => world.destroy(entity));
  return {
    step: () => world.step(DT),
    positionOf(index) {
      if (isFrozen(crowd, index)) return { x: 0, y: 0 };
      const { x, y } = world.get(entities[index], Position)!;
      const reads = kindOf(crowd, index).map(({ read }) => read?.(world, entities[index]) ?? 0);
      return { x: reads.reduce((sum, read) => sum + read, x), y };
    },
  };
}

export function rivalCrowd(crowd: Crowd, count: number): Trial {
  const world = bit.createWorld();
  const all: Float64Array[] = [];
  const column = (): Float64Array => all[all.push(new Float64Array(count + LEADERS + 1)) - 1];
  const [x, y, dx, dy, angle] = [column(), column(), column(), column(), column()];
  const [Moving, Stopped, Tagged] = [{}, {}, {}];
  const doomed: number[] = [];
  const shared: Shared = {
    ...{ x, y, dx, dy, angle, column },
    destroy: (id) => doomed.push(id),
    tag: (id, wanted) => (wanted ? bit.addComponent : bit.removeComponent)(world, id, Tagged),
  };
  const systems = new Map(
    [...new Set(crowd.kinds.flat())].map((feature) => [feature, feature.rival(shared)]),
  );
  function launch(data: Record<'x' | 'y' | 'dx' | 'dy', number>, moves: boolean): number {
    const id = bit.addEntity(world);
    for (const each of all) each[id] = 0;
    ({ x: x[id], y: y[id], dx: dx[id], dy: dy[id] } = data);
    if (moves) bit.addComponent(world, id, Moving);
    return id;
  }
  const leaders = Array.from({ length: LEADERS }, (_, which) => launch(mover(-2 - which), true));
  function make(index: number): number {
    const [data, features] = [recruit(index, leaders), kindOf(crowd, index)];
    const id = launch(data, !features.some(({ when }) => when === 'instead'));
    for (const feature of features) {
      bit.addComponent(world, id, feature);
      systems.get(feature)!.add(id, data);
    }
    if (isFrozen(crowd, index)) bit.addComponent(world, id, Stopped);
    return id;
  }
  const ids = populate(crowd, count, make, (id) => bit.removeEntity(world, id));
  function move(found: ArrayLike<number>): void {
    for (let i = 0; i < found.length; i++) {
      const id = found[i];
      x[id] += dx[id] * DT;
      y[id] += dy[id] * DT;
    }
  }
  const pass = (component: object, run: (found: ArrayLike<number>) => void): (() => void) => {
    const terms = crowd.worn ? [component, bit.Not(Stopped)] : [component];
    return () => run(bit.query(world, terms, bit.asBuffer));
  };
  const passes = (time: Feature['when']): (() => void)[] =>
    [...systems].flatMap(([feature, { run }]) => (feature.when === time ? pass(feature, run) : []));
  const order = [...passes('before'), pass(Moving, move), ...passes('instead'), ...passes('after')];
  return {
    step() {
      for (const run of order) run();
      while (doomed.length > 0) bit.removeEntity(world, doomed.pop()!);
    },
    positionOf(index) {
      if (isFrozen(crowd, index)) return { x: 0, y: 0 };
      const reads = kindOf(crowd, index).map((feature) => systems.get(feature)!.read?.(ids[index]) ?? 0);
      return { x: reads.reduce((sum, read) => sum + read, x[ids[index]]), y: y[ids[index]] };
    },
  };
}
