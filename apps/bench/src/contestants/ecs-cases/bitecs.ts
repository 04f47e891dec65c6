import { addComponent, addEntity, asBuffer, createWorld, query, removeComponent, removeEntity } from 'bitecs';
import { casesOn, COMPONENTS, componentsOf, firstValue } from './cases';

export const bitecsCases = casesOn((name, count) => {
  const world = createWorld();
  const types = Array.from({ length: COMPONENTS }, () => ({ value: new Float64Array(2 * count + 1) }));
  const [A, B] = types;
  const ids = Array.from({ length: count }, (_, index) => {
    const id = addEntity(world);
    for (const i of componentsOf(name, index)) {
      addComponent(world, id, types[i]);
      types[i].value[id] = firstValue(index, i);
    }
    return id;
  });
  return {
    change(component) {
      const found = query(world, [types[component]], asBuffer);
      const { value } = types[component];
      for (let i = 0, size = found.length; i < size; i++) value[found[i]] += 1;
    },
    swap(a, b) {
      const [found, left, right] = [
        query(world, [types[a], types[b]], asBuffer),
        types[a].value,
        types[b].value,
      ];
      for (let i = 0, size = found.length; i < size; i++) {
        const id = found[i];
        const kept = left[id];
        left[id] = right[id];
        right[id] = kept;
      }
    },
    cycle() {
      let sum = 0;
      const sources = query(world, [A], asBuffer);
      for (let i = 0; i < sources.length; i++) {
        const id = addEntity(world);
        addComponent(world, id, B);
        B.value[id] = A.value[sources[i]];
      }
      const made = query(world, [B], asBuffer);
      for (let i = made.length - 1; i >= 0; i--) {
        sum += B.value[made[i]];
        removeEntity(world, made[i]);
      }
      return sum;
    },
    addRemove() {
      const sources = query(world, [A], asBuffer);
      for (let i = 0; i < sources.length; i++) addComponent(world, sources[i], B);
      const found = query(world, [B], asBuffer);
      for (let i = found.length - 1; i >= 0; i--) removeComponent(world, found[i], B);
      return found.length;
    },
    valueOf: (index, component) => types[component].value[ids[index]],
  };
});
