import { addComponent, addEntity, asBuffer, createWorld, query, removeEntity } from 'bitecs';
import { churner, DT, kindOf, mover, type Contestant, type Mover, type Trial } from '../work';
import { Arrays } from './arrays';
import { evenCurves, onCurve, Rounder } from './by-hand';

type Find = (...components: object[]) => ArrayLike<number>;

function trial(count: number, waves: boolean, step: (arrays: Arrays, find: Find) => void): Trial {
  const world = createWorld();
  const arrays = new Arrays(count);
  const find: Find = (...components) => query(world, components, asBuffer);
  const ids = Array.from({ length: count }, (_, index) => {
    const id = addEntity(world);
    for (const component of [arrays.position, arrays.velocity, ...(waves ? [arrays.wave] : [])])
      addComponent(world, id, component);
    arrays.fill(id, mover(index));
    return id;
  });
  return { step: () => step(arrays, find), positionOf: (index) => arrays.positionOf(ids[index]) };
}

function churn(count: number): Trial {
  const world = createWorld();
  const arrays = new Arrays(count);
  const spawn = (data: Mover): number => {
    const id = addEntity(world);
    addComponent(world, id, arrays.position);
    addComponent(world, id, arrays.velocity);
    arrays.launch(id, data);
    return id;
  };
  const ids = Array.from({ length: count }, (_, index) => spawn(mover(index)));
  const replace = churner(count, (index, data) => {
    removeEntity(world, ids[index]);
    ids[index] = spawn(data);
  });
  const step = (): void => {
    replace();
    arrays.move(query(world, [arrays.position, arrays.velocity], asBuffer));
  };
  return { step, positionOf: (index) => arrays.positionOf(ids[index]) };
}

function mixed(count: number): Trial {
  const world = createWorld();
  const arrays = new Arrays(count);
  const { position, velocity, wave } = arrays;
  const path = {
    progress: new Float64Array(count + 1),
    pace: new Float64Array(count + 1),
    curve: new Uint8Array(count + 1),
  };
  const script = new Array<Rounder>(count + 1);
  const needs = { linear: [velocity], sine: [velocity, wave], path: [path], script: [script] };
  const ids = Array.from({ length: count }, (_, index) => {
    const id = addEntity(world);
    for (const component of [position, ...needs[kindOf(index)]]) addComponent(world, id, component);
    arrays.fill(id, mover(index));
    [path.pace[id], path.curve[id]] = [DT / mover(index).duration, index % 16];
    if (kindOf(index) === 'script') script[id] = new Rounder(index);
    return id;
  });
  function follow(found: ArrayLike<number>): void {
    const [{ x, y }, { progress, pace, curve }] = [position, path];
    for (let i = 0; i < found.length; i++) {
      const id = found[i];
      if ((progress[id] += pace[id]) >= 1) progress[id] -= 1;
      x[id] = onCurve(evenCurves[curve[id]], progress[id], 0);
      y[id] = onCurve(evenCurves[curve[id]], progress[id], 1);
    }
  }
  function play(found: ArrayLike<number>): void {
    for (let i = 0; i < found.length; i++) {
      const rounder = script[found[i]];
      rounder.advance();
      position.x[found[i]] = rounder.x;
      position.y[found[i]] = rounder.y;
    }
  }
  function step(): void {
    arrays.move(query(world, [position, velocity], asBuffer));
    arrays.sway(query(world, [position, wave], asBuffer));
    follow(query(world, [position, path], asBuffer));
    play(query(world, [position, script], asBuffer));
  }
  return { step, positionOf: (index) => arrays.positionOf(ids[index]) };
}

export const bitecs: Contestant = {
  churn,
  mixed,
  linear: (count) =>
    trial(count, false, (arrays, find) => arrays.move(find(arrays.position, arrays.velocity))),
  sine: (count) =>
    trial(count, true, (arrays, find) => {
      arrays.move(find(arrays.position, arrays.velocity));
      arrays.sway(find(arrays.position, arrays.wave));
    }),
  wave: (count) =>
    trial(count, true, (arrays, find) => arrays.weave(find(arrays.position, arrays.velocity, arrays.wave))),
};
