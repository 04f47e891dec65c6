import { createQuery, createWorld, trait } from 'koota';
import { casesOn, COMPONENTS, componentsOf, firstValue } from './cases';

const types = Array.from({ length: COMPONENTS }, () => trait({ value: 0 }));
const [A, B] = types;
const singles = types.map((type) => createQuery(type));
const pairs = types.slice(0, 5).map((a) => types.slice(0, 5).map((b) => createQuery(a, b)));

export const kootaCases = casesOn((name, count) => {
  const world = createWorld();
  const entities = Array.from({ length: count }, (_, index) =>
    world.spawn(...componentsOf(name, index).map((i) => types[i]({ value: firstValue(index, i) }))),
  );
  return {
    change(component) {
      world.query(singles[component]).useStores(([{ value }], found) => {
        for (let i = 0; i < found.length; i++) value[found[i].id()] += 1;
      });
    },
    swap(a, b) {
      world.query(pairs[a][b]).useStores(([{ value: left }, { value: right }], found) => {
        for (let i = 0; i < found.length; i++) {
          const id = found[i].id();
          const kept = left[id];
          left[id] = right[id];
          right[id] = kept;
        }
      });
    },
    cycle() {
      let sum = 0;
      world.query(singles[0]).useStores(([{ value }], found) => {
        for (let i = 0; i < found.length; i++) world.spawn(B({ value: value[found[i].id()] }));
      });
      world.query(singles[1]).useStores(([{ value }], found) => {
        for (let i = 0; i < found.length; i++) {
          sum += value[found[i].id()];
          found[i].destroy();
        }
      });
      return sum;
    },
    addRemove() {
      for (const entity of world.query(A)) entity.add(B);
      const found = world.query(singles[1]);
      for (const entity of found) entity.remove(B);
      return found.length;
    },
    valueOf: (index, component) => entities[index].get(types[component])!.value,
  };
});
