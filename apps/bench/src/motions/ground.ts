// Walkers on a tile map, and riders of lifts. The rival is the usual controller: across first, then down, with slopes by their heights.
import type { World } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { Platform, Solid } from '@kinema/terrain';
import * as bit from 'bitecs';
import { GRAVITY, HEIGHT, onGround, rowsOf, TILE, walkers, WIDTH } from '../contestants/ground/course';
import { DT, mover, type Trial } from '../work';

const [EMPTY, SOLID, RISING] = [0, 1, 2];
export const SIDE = 1024;

/** A bitECS world of bodies that fall. */
function bodiesOf(starts: { x: number; y: number; dx: number }[]) {
  const [world, Body] = [bit.createWorld(), {}];
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(starts.length + 1));
  const all = starts.map((start) => {
    const id = bit.addEntity(world);
    bit.addComponent(world, id, Body);
    [x[id], y[id], dx[id]] = [start.x, start.y, start.dx];
    return id;
  });
  return {
    x,
    y,
    dx,
    dy,
    ids: () => bit.query(world, [Body], bit.asBuffer),
    placeOf: (index: number) => ({ x: x[all[index]], y: y[all[index]] }),
  };
}

export function rivalWalkers(count: number): Trial {
  const cells = Uint8Array.from(rowsOf(SIDE).join(''), (tile) => '.#/\\'.indexOf(tile));
  const { x, y, dx, dy, ids, placeOf } = bodiesOf(walkers(count, SIDE));
  const tileAt = (atX: number, atY: number): number => cells[((atY / TILE) | 0) * SIDE + ((atX / TILE) | 0)];
  /** The y of the first surface from a little above a foot to a little below, or infinity. */
  function surfaceAt(atX: number, feet: number): number {
    for (let row = ((feet - 4) / TILE) | 0; row * TILE <= feet + 4; row++) {
      const tile = cells[row * SIDE + ((atX / TILE) | 0)];
      if (tile !== EMPTY)
        return row * TILE + (tile === SOLID ? 0 : tile === RISING ? TILE - (atX % TILE) : atX % TILE);
    }
    return Infinity;
  }
  function step(): void {
    const list = ids();
    for (let i = 0; i < list.length; i++) {
      const id = list[i];
      x[id] += dx[id] * DT;
      const front = x[id] + (dx[id] > 0 ? WIDTH / 2 : -WIDTH / 2);
      if (tileAt(front, y[id] - HEIGHT / 2) === SOLID || tileAt(front, y[id] + HEIGHT / 2 - 4) === SOLID) {
        x[id] += Math.round(front / TILE) * TILE - front;
        dx[id] = -dx[id];
      }
      y[id] += (dy[id] += GRAVITY * DT) * DT;
      if (dy[id] < 0 && tileAt(x[id], y[id] - HEIGHT / 2) === SOLID) dy[id] = 0;
      const feet = y[id] + HEIGHT / 2;
      const ground = Math.min(
        surfaceAt(x[id] - WIDTH / 2 + 0.01, feet),
        surfaceAt(x[id] + WIDTH / 2 - 0.01, feet),
      );
      if (dy[id] < 0 || ground > feet + 4) continue;
      y[id] = ground - HEIGHT / 2;
      dy[id] = 0;
    }
  }
  return onGround(step, placeOf);
}

const LIFTS = 100;
const liftOf = (index: number) => ({
  ...mover(index),
  x: 400 * (index % 10),
  y: 400 * Math.floor(index / 10),
});
const ridersOf = (count: number) =>
  Array.from({ length: count }, (_, i) => ({
    x: liftOf(i % LIFTS).x + (i % 41) - 20,
    y: liftOf(i % LIFTS).y - 4 - HEIGHT / 2,
    dx: 0,
  }));

export function ourLifts(count: number, world: World): Trial {
  for (let i = 0; i < LIFTS; i++) {
    const { x, y, dx, dy } = liftOf(i);
    world.spawn(Position({ x, y }), Velocity({ dx, dy }), Platform({ width: 64, height: 8 }));
  }
  const parts = [Velocity(), Acceleration({ ay: GRAVITY }), Solid({ width: WIDTH, height: HEIGHT })];
  const all = ridersOf(count).map(({ x, y }) => world.spawn(Position({ x, y }), ...parts));
  return { step: () => world.step(DT), positionOf: (index) => world.get(all[index], Position)! };
}

/** Each body is tested against every lift, as in Celeste. */
export function rivalLifts(count: number): Trial {
  const lifts = bodiesOf(Array.from({ length: LIFTS }, (_, i) => liftOf(i)));
  const { x, y, dy, ids, placeOf } = bodiesOf(ridersOf(count));
  const riding = new Uint32Array(count + 1);
  Array.from(lifts.ids()).forEach((id, i) => (lifts.dy[id] = liftOf(i).dy));
  Array.from(ids()).forEach((id, i) => (riding[id] = lifts.ids()[i % LIFTS]));
  function step(): void {
    const [decks, list] = [lifts.ids(), ids()];
    for (let k = 0; k < decks.length; k++) {
      lifts.x[decks[k]] += lifts.dx[decks[k]] * DT;
      lifts.y[decks[k]] += lifts.dy[decks[k]] * DT;
    }
    for (let i = 0; i < list.length; i++) {
      const id = list[i];
      x[id] += lifts.dx[riding[id]] * DT;
      y[id] += (lifts.dy[riding[id]] + (dy[id] += GRAVITY * DT)) * DT;
      riding[id] = 0;
      for (let k = 0; k < decks.length; k++) {
        const deck = decks[k];
        if (
          Math.abs(x[id] - lifts.x[deck]) >= 32 + WIDTH / 2 ||
          Math.abs(y[id] - lifts.y[deck]) >= 4 + HEIGHT / 2
        )
          continue;
        y[id] = lifts.y[deck] - 4 - HEIGHT / 2;
        dy[id] = 0;
        riding[id] = deck;
      }
    }
  }
  return { step, positionOf: placeOf };
}
