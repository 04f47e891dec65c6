import { addComponent, addEntity, asBuffer, createWorld, query } from 'bitecs';
import type { Contestant, Trial } from '../work';
import { Arrays } from './arrays';

type Find = (...components: object[]) => ArrayLike<number>;

function trial(count: number, waves: boolean, step: (arrays: Arrays, find: Find) => void): Trial {
  const world = createWorld();
  const arrays = new Arrays(count);
  const find: Find = (...components) => query(world, components, asBuffer);
  const ids = Array.from({ length: count }, (_, index) => {
    const id = addEntity(world);
    for (const component of [arrays.position, arrays.velocity, ...(waves ? [arrays.wave] : [])])
      addComponent(world, id, component);
    arrays.fill(id, index);
    return id;
  });
  return { step: () => step(arrays, find), positionOf: (index) => arrays.positionOf(ids[index]) };
}

export const bitecs: Contestant = {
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
