// Scenes in which entities are fired and die in every tick, or run a pattern of their own.
import { BulletMLBullet, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { definePrefab, type World } from '@kinema/ecs-core';
import { Formation, Shootable } from '@kinema/emitter';
import { Bounds, Facing, Lifetime, Position, Velocity } from '@kinema/movement-core';
import * as bit from 'bitecs';
import { DT, type Trial } from '../work';
import { once, type Feature } from './feature';

/** How a scene's shots come to be. All fly at one speed, and have `Facing`. */
export type Source = 'guns' | 'formations' | 'bulletml';

const RING = 45;
/** The ticks that a shot lives, on average. */
const LIFE = 100_000 / (40 * RING);
const SPEED = 480;
/** A square from whose middle a shot has 1.122 times its half-width to go, on average. */
const HALF = (SPEED * LIFE * DT) / 1.122;

const sourcesFor = (count: number): number => Math.max(Math.round(count / LIFE / RING), 1);

/** How many there are and how far out they are on average: the same for both sides, though their order is not. */
function summary(xs: ArrayLike<number>, ys: ArrayLike<number>): { x: number; y: number } {
  let sum = 0;
  for (let i = 0; i < xs.length; i++) sum += Math.hypot(xs[i], ys[i]);
  return { x: xs.length / 1000, y: sum / xs.length };
}

function summaryOf(world: World): { x: number; y: number } {
  const places = [...world.view(Position, Facing)].map((shot) => world.get(shot, Position)!);
  return summary(
    places.map(({ x }) => x),
    places.map(({ y }) => y),
  );
}

function warmed(step: () => void, read: () => { x: number; y: number }): Trial {
  for (let i = 0; i < 2 * LIFE; i++) step();
  const result = once(read);
  return { step, positionOf: result };
}

/** A ring from each source in every tick, with `count` shots alive. Formations' members end by `Lifetime`, and others by `Bounds`. */
export function ourShots(source: Source, count: number, world: World): Trial {
  const square = Bounds({ left: -HALF, top: -HALF, right: HALF, bottom: HALF });
  const end = source === 'formations' ? Lifetime({ duration: LIFE * DT }) : square;
  const prefab = definePrefab('shot', Velocity({ dx: SPEED }), Facing({ toward: 'velocity' }), end);
  const fire = `<fire><direction type="sequence">8</direction><speed>${SPEED * DT}</speed><bullet label="shot"/></fire>`;
  const ring = `<repeat><times>${RING}</times><action>${fire}</action></repeat><wait>1</wait>`;
  const pattern = parseBulletML(
    `<bulletml><action label="top"><repeat><times>1e9</times><action>${ring}</action></repeat></action></bulletml>`,
  );
  const emitter = {
    guns: Shootable({ prefab, interval: DT, pattern: 'ring', count: RING, aim: 'fixed', angle: Math.PI / 2 }),
    formations: Formation({ prefab, count: 100_000, interval: DT / RING }),
    bulletml: BulletMLEmitter({ pattern, prefab }),
  }[source];
  for (let i = 0; i < sourcesFor(count); i++) world.spawn(Position(), emitter);
  return warmed(
    () => world.step(DT),
    () => summaryOf(world),
  );
}

export function rivalShots(source: Source, count: number): Trial {
  const world = bit.createWorld();
  const column = (): Float64Array => new Float64Array(2 * count + 9999);
  const [position, velocity] = [
    { x: column(), y: column() },
    { dx: column(), dy: column() },
  ];
  const facing = { angle: column() };
  const end = { left: column(), top: column(), right: column(), bottom: column(), life: column() };
  const [{ x, y }, { dx, dy }, { left, top, right, bottom, life }] = [position, velocity, end];
  const [sources, timed] = [sourcesFor(count), source === 'formations'];
  function fire(): void {
    for (let i = 0; i < sources * RING; i++) {
      const id = bit.addEntity(world);
      const angle = timed ? 0 : Math.PI / 2 + (2 * Math.PI * i) / RING;
      bit.addComponent(world, id, position);
      bit.addComponent(world, id, velocity);
      bit.addComponent(world, id, facing);
      bit.addComponent(world, id, end);
      // A member is due part of the way through the tick.
      const late = timed ? ((i % RING) * DT) / RING : 0;
      dx[id] = SPEED * Math.cos(angle);
      dy[id] = SPEED * Math.sin(angle);
      x[id] = -SPEED * late;
      y[id] = 0;
      if (timed) life[id] = LIFE * DT + late;
      else left[id] = top[id] = -(right[id] = bottom[id] = HALF);
    }
  }
  function move(ids: ArrayLike<number>): void {
    for (let i = 0; i < ids.length; i++) {
      x[ids[i]] += dx[ids[i]] * DT;
      y[ids[i]] += dy[ids[i]] * DT;
    }
  }
  function face(ids: ArrayLike<number>): void {
    for (let i = 0; i < ids.length; i++) facing.angle[ids[i]] = Math.atan2(dy[ids[i]], dx[ids[i]]);
  }
  function cull(ids: ArrayLike<number>): void {
    for (let i = ids.length - 1; i >= 0; i--) {
      const id = ids[i];
      const over = timed
        ? (life[id] -= DT) <= 1e-9
        : x[id] < left[id] || x[id] > right[id] || y[id] < top[id] || y[id] > bottom[id];
      if (over) bit.removeEntity(world, id);
    }
  }
  function step(): void {
    fire();
    move(bit.query(world, [position, velocity], bit.asBuffer));
    face(bit.query(world, [velocity, facing], bit.asBuffer));
    cull(bit.query(world, [position, end], bit.asBuffer));
  }
  return warmed(step, () => {
    const ids = [...bit.query(world, [position])];
    return summary(
      ids.map((id) => x[id]),
      ids.map((id) => y[id]),
    );
  });
}

const spark = once(() => definePrefab('spark', Lifetime({ duration: 0 })));

/** A gun that is waiting for its next shot. */
export const waitingGun: Feature = {
  when: 'after',
  ours: ({ duration }) => [Shootable({ prefab: spark(), delay: 100 * duration })],
  read: (world, entity) => world.get(entity, Shootable)!.delay,
  rival({ x, column, destroy }) {
    const [delay, active] = [column(), new Uint8Array(x.length)];
    return {
      add: (id, { duration }) => void ([delay[id], active[id]] = [100 * duration, 1]),
      read: (id) => delay[id],
      run(ids) {
        for (let i = 0; i < ids.length; i++)
          if ((delay[ids[i]] -= DT) <= 0 && active[ids[i]]) destroy(ids[i]);
      },
    };
  },
};

const VOLLEY = 1000;

/** Bullets that are always in the middle of a turn, each of which lasts 30 frames. A thousand are fired in each of the first ticks. */
export function ourTurningBullets(count: number, world: World): Trial {
  const turning =
    '<changeDirection><direction type="sequence">1</direction><term>30</term></changeDirection><wait>30</wait>';
  const bullet = `<bullet><action><repeat><times>9999</times><action>${turning}</action></repeat></action></bullet>`;
  const volley = `<repeat><times>${VOLLEY}</times><action><fire><direction type="sequence">7</direction>${bullet}</fire></action></repeat>`;
  const pattern = parseBulletML(
    `<bulletml><action label="top"><repeat><times>${count / VOLLEY}</times><action>${volley}<wait>1</wait></action></repeat></action></bulletml>`,
  );
  world.spawn(BulletMLEmitter({ pattern }));
  for (let i = 0; i < count / VOLLEY; i++) world.step(DT);
  const bullets = [...world.view(BulletMLBullet)];
  return { step: () => world.step(DT), positionOf: (index) => world.get(bullets[index], Position)! };
}

/** The same pattern, written out by hand with no interpreter. */
export function rivalTurningBullets(count: number): Trial {
  const world = bit.createWorld();
  const [x, y, direction, speed, turn, frames] = [1, 2, 3, 4, 5, 6].map(() => new Float64Array(count + 1));
  const Bullet = {};
  function step(): void {
    const ids = bit.query(world, [Bullet], bit.asBuffer);
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      direction[id] += turn[id];
      if (--frames[id] <= 0) {
        turn[id] = 1;
        frames[id] = 30;
      }
      x[id] += Math.sin((direction[id] * Math.PI) / 180) * speed[id];
      y[id] -= Math.cos((direction[id] * Math.PI) / 180) * speed[id];
    }
  }
  for (let index = 0; index < count; index++) {
    if (index % VOLLEY === 0) step();
    const id = bit.addEntity(world);
    bit.addComponent(world, id, Bullet);
    [direction[id], speed[id]] = [(180 + 7 * index) % 360, 1];
  }
  return { step, positionOf: (index) => ({ x: x[index + 1], y: y[index + 1] }) };
}
