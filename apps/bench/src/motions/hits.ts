// Shots against what they can hit, and turrets that pick targets. The rival tests every pair, as a user's loop would.
import { Collider, eachTouch, Targeting } from '@kinema/collision';
import type { ComponentValue, World } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import * as bit from 'bitecs';
import { DT, mover, type Mover, type Trial } from '../work';

/** Some shots and their targets. The counts are for 100,000 entities, and shrink with that. */
export interface Duel {
  shots: number;
  targets: number;
  /** Of the targets. A shot's is 2 px. */
  radius: number;
  swept?: boolean;
}

const SHOT_RADIUS = 2;

const scaled = (number: number, count: number): number => Math.max(Math.round((number * count) / 100_000), 2);

/** Each duel's shots and targets, spread over a few screens. */
const sidesOf = ({ shots, targets }: Duel, which: number, count: number): Mover[][] =>
  [shots, targets].map((number, side) =>
    Array.from({ length: scaled(number, count) }, (_, i) => {
      const data = mover(i + 200_000 * (2 * which + side));
      return { ...data, x: data.x * 2.4, y: mover(7 * i + side + 3).phase * 180 };
    }),
  );

const spawn = (world: World, { x, y, dx, dy }: Mover, value: ComponentValue): number =>
  world.spawn(Position({ x, y }), Velocity({ dx, dy }), value);

export function ourDuels(duels: Duel[], count: number, world: World): Trial {
  duels.forEach((duel, which) => {
    const [shots, targets] = sidesOf(duel, which, count);
    const layer = `target${which}`;
    for (const data of targets) spawn(world, data, Collider({ radius: duel.radius, layer }));
    const shot = Collider({ radius: SHOT_RADIUS, layer: `shot${which}`, hits: layer, swept: duel.swept });
    for (const data of shots) spawn(world, data, shot);
  });
  let touches = 0;
  const note = (): void => void touches++;
  return {
    step() {
      world.step(DT);
      touches = 0;
      eachTouch(world, note);
    },
    positionOf: () => ({ x: touches, y: 0 }),
  };
}

/** A bitECS world of moving circles, in groups that each have a tag. */
function rivalWorld(groups: Mover[][], radii: number[]) {
  const world = bit.createWorld();
  const [x, y, dx, dy, radius] = [0, 1, 2, 3, 4].map(() => new Float64Array(groups.flat().length + 1));
  const [Moving, tags] = [{}, groups.map(() => ({}))];
  groups.forEach((group, which) => {
    for (const data of group) {
      const id = bit.addEntity(world);
      [x[id], y[id], dx[id], dy[id], radius[id]] = [data.x, data.y, data.dx, data.dy, radii[which]];
      bit.addComponents(world, id, Moving, tags[which]);
    }
  });
  const idsOf = (tag: object): ArrayLike<number> => bit.query(world, [tag], bit.asBuffer);
  function move(): void {
    const ids = idsOf(Moving);
    for (let i = 0; i < ids.length; i++) {
      x[ids[i]] += dx[ids[i]] * DT;
      y[ids[i]] += dy[ids[i]] * DT;
    }
  }
  return { x, y, dx, dy, radius, move, group: (which: number) => idsOf(tags[which]) };
}

export function rivalDuels(duels: Duel[], count: number): Trial {
  const { x, y, dx, dy, radius, move, group } = rivalWorld(
    duels.flatMap((duel, which) => sidesOf(duel, which, count)),
    duels.flatMap((duel) => [SHOT_RADIUS, duel.radius]),
  );
  let touches = 0;
  function meet(target: number, shots: ArrayLike<number>): void {
    const [atX, atY, own] = [x[target], y[target], radius[target]];
    for (let i = 0; i < shots.length; i++) {
      const id = shots[i];
      if ((x[id] - atX) ** 2 + (y[id] - atY) ** 2 <= (own + radius[id]) ** 2) touches++;
    }
  }
  function sweep(target: number, shots: ArrayLike<number>): void {
    for (let i = 0; i < shots.length; i++) {
      const id = shots[i];
      const offX = x[id] - x[target];
      const offY = y[id] - y[target];
      const byX = (dx[id] - dx[target]) * DT;
      const byY = (dy[id] - dy[target]) * DT;
      const back = Math.min(Math.max((offX * byX + offY * byY) / (byX * byX + byY * byY), 0), 1);
      const most = (radius[target] + radius[id]) ** 2;
      if ((offX - back * byX) ** 2 + (offY - back * byY) ** 2 > most) continue;
      if (offX * offX + offY * offY <= most) touches++;
    }
  }
  return {
    step() {
      move();
      touches = 0;
      duels.forEach(({ swept }, which) => {
        const [shots, targets] = [group(2 * which), group(2 * which + 1)];
        for (let i = 0; i < targets.length; i++) (swept ? sweep : meet)(targets[i], shots);
      });
    },
    positionOf: () => ({ x: touches, y: 0 }),
  };
}

const siege: Duel = { shots: 10_000, targets: 500, radius: 12 };
const RANGE = 300;

/** Both sides report where each turret's target is. */
export function ourTurrets(count: number, world: World): Trial {
  const [turrets, enemies] = sidesOf(siege, 0, count);
  for (const data of enemies) spawn(world, data, Collider({ radius: siege.radius, layer: 'enemy' }));
  const all = turrets.map((data) => spawn(world, data, Targeting({ layer: 'enemy', within: RANGE })));
  return {
    step: () => world.step(DT),
    positionOf(index) {
      const { target } = world.get(all[index % all.length], Targeting)!;
      return world.get(target, Position) ?? { x: 0, y: 0 };
    },
  };
}

export function rivalTurrets(count: number): Trial {
  const { x, y, move, group } = rivalWorld(sidesOf(siege, 0, count), [0, siege.radius]);
  const target = new Uint32Array(x.length);
  const gap = (a: number, b: number): number =>
    Math.max(Math.sqrt((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2) - siege.radius, 0);
  return {
    step() {
      const [turrets, enemies] = [group(0), group(1)];
      for (let i = 0; i < turrets.length; i++) {
        const id = turrets[i];
        let best = 0;
        for (let k = 0, least = Infinity; k < enemies.length; k++) {
          const square = (x[enemies[k]] - x[id]) ** 2 + (y[enemies[k]] - y[id]) ** 2;
          if (square >= least) continue;
          least = square;
          best = enemies[k];
        }
        if (!target[id] || gap(id, target[id]) > RANGE) target[id] = gap(id, best) <= RANGE ? best : 0;
        else if (gap(id, best) < 0.8 * gap(id, target[id])) target[id] = best;
      }
      move();
    },
    positionOf(index) {
      const chosen = target[group(0)[index % group(0).length]];
      return { x: x[chosen], y: y[chosen] };
    },
  };
}
