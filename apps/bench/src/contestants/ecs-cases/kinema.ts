import { createWorld, defineComponent, f64 } from '@kinema/ecs-core';
import { casesOn, COMPONENTS, componentsOf, firstValue } from './cases';

const types = Array.from({ length: COMPONENTS }, (_, i) => defineComponent(`C${i}`, { value: f64() }));
const [A, B] = types;

function swapPacked(left: Float64Array, right: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    const kept = left[i];
    left[i] = right[i];
    right[i] = kept;
  }
}

/** By raw columns, as docs/ecs.md advises for hot loops. */
export const kinemaCases = casesOn((name, count) => {
  const world = createWorld();
  // C can be in only one owning group, so C with E still goes through `rows`.
  if (name === 'simple') world.use({ name: 'pairs', groups: [types.slice(0, 2), types.slice(2, 4)] });
  const entities = Array.from({ length: count }, (_, index) =>
    world.spawn(...componentsOf(name, index).map((i) => types[i]({ value: firstValue(index, i) }))),
  );
  return {
    change(component) {
      const view = world.view(types[component]);
      const { value } = view.columns(types[component]);
      for (let i = 0, size = view.size; i < size; i++) value[i] += 1;
    },
    swap(a, b) {
      const view = world.view(types[a], types[b]);
      const [left, right, leftRows, rightRows] = [
        view.columns(types[a]).value,
        view.columns(types[b]).value,
        view.rows(types[a]),
        view.rows(types[b]),
      ];
      if (view.packed) return swapPacked(left, right, view.size);
      for (let i = 0, size = view.size; i < size; i++) {
        const l = leftRows[i];
        const r = rightRows[i];
        const kept = left[l];
        left[l] = right[r];
        right[r] = kept;
      }
    },
    cycle() {
      let sum = 0;
      world.view(A).each((_, { value }) => world.spawn(B({ value })));
      world.view(B).each((entity, { value }) => {
        sum += value;
        world.destroy(entity);
      });
      return sum;
    },
    addRemove() {
      const plain = B();
      world.view(A).each((entity) => world.add(entity, plain));
      const { size } = world.view(B);
      world.view(B).each((entity) => world.remove(entity, B));
      return size;
    },
    valueOf: (index, component) => world.get(entities[index], types[component])!.value,
  };
});
