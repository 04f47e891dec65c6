// Koota's docs recommend `useStores` and a query made ahead of time for speed.
import { createQuery, createWorld, trait, type World } from 'koota';
import { DT, movers, type Contestant, type Trial } from '../work';

const Position = trait({ x: 0, y: 0 });
const Velocity = trait({ dx: 0, dy: 0 });
const Wave = trait({
  baseX: 0,
  baseY: 0,
  frequency: 0,
  amplitude: 0,
  phase: 0,
  time: 0,
  normalX: 0,
  normalY: 0,
});
const [moving, swaying, weaving] = [
  createQuery(Position, Velocity),
  createQuery(Position, Wave),
  createQuery(Position, Velocity, Wave),
];

function move(world: World): void {
  world.query(moving).useStores(([{ x, y }, { dx, dy }], entities) => {
    const dt = DT;
    for (let i = 0; i < entities.length; i++) {
      const id = entities[i].id();
      x[id] += dx[id] * dt;
      y[id] += dy[id] * dt;
    }
  });
}

function sway(world: World): void {
  world.query(swaying).useStores(([{ y }, { baseY, frequency, amplitude, phase, time }], entities) => {
    const dt = DT;
    for (let i = 0; i < entities.length; i++) {
      const id = entities[i].id();
      y[id] = baseY[id] + amplitude[id] * Math.sin(frequency[id] * (time[id] += dt) + phase[id]);
    }
  });
}

function weave(world: World): void {
  world.query(weaving).useStores(([{ x, y }, { dx, dy }, wave], entities) => {
    const dt = DT;
    const { baseX, baseY, frequency, amplitude, phase, time, normalX, normalY } = wave;
    for (let i = 0; i < entities.length; i++) {
      const id = entities[i].id();
      const height = amplitude[id] * Math.sin(frequency[id] * (time[id] += dt) + phase[id]);
      x[id] = (baseX[id] += dx[id] * dt) + height * normalX[id];
      y[id] = (baseY[id] += dy[id] * dt) + height * normalY[id];
    }
  });
}

function trial(count: number, waves: boolean, ...systems: ((world: World) => void)[]): Trial {
  const world = createWorld();
  const entities = movers(count).map(({ x, y, dx, dy, frequency, amplitude, phase, angle }) => {
    const entity = world.spawn(Position({ x, y }), Velocity({ dx, dy }));
    if (waves)
      entity.add(
        Wave({
          baseX: x,
          baseY: y,
          frequency,
          amplitude,
          phase,
          normalX: -Math.sin(angle),
          normalY: Math.cos(angle),
        }),
      );
    return entity;
  });
  return {
    step: () => systems.forEach((system) => system(world)),
    positionOf: (index) => entities[index].get(Position)!,
  };
}

function moveEach(world: World): void {
  // Without change detection, which is the fastest that `updateEach` gets.
  world.query(moving).updateEach(
    ([position, velocity]) => {
      position.x += velocity.dx * DT;
      position.y += velocity.dy * DT;
    },
    { changeDetection: 'never' },
  );
}

export const koota: Contestant = {
  each: (count) => trial(count, false, moveEach),
  linear: (count) => trial(count, false, move),
  sine: (count) => trial(count, true, move, sway),
  wave: (count) => trial(count, true, weave),
};
