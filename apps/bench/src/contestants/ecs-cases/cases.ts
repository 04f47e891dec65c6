// The five usual ECS cases. Every component is one number, and the systems are the user's own.
//   packed      every entity has A to E, and five systems each change one
//   simple      quarters have AB, ABC, ABCD and ABCE, and three systems swap A with B, C with D and C with E
//   fragmented  every entity has Data and one of 26 others, and two systems change Data and the 26th
//   cycle       for each entity with A one with B is made, with A's value, and then all those are destroyed
//   addRemove   B is added to every entity with A, and then removed

import type { Contestant, Trial } from '../../work';

export const ecsCases = ['packed', 'simple', 'fragmented', 'cycle', 'addRemove'] as const;
export type EcsCase = (typeof ecsCases)[number];

/** Components are numbered. A to E are 0 to 4, and Data is 26. */
const DATA = 26;
export const COMPONENTS = 27;

export function componentsOf(name: EcsCase, index: number): number[] {
  if (name === 'packed') return [0, 1, 2, 3, 4];
  if (name === 'simple')
    return [
      [0, 1],
      [0, 1, 2],
      [0, 1, 2, 3],
      [0, 1, 2, 4],
    ][index % 4];
  return name === 'fragmented' ? [index % 26, DATA] : [0];
}

export const firstValue = (index: number, component: number): number => (index % 100) + 1000 * component;

/** One library's way to do each kind of system. Those that change the structure return a sum of what they met. */
export interface Systems {
  /** Adds 1 to a component of every entity that has it. */
  change(component: number): void;
  swap(a: number, b: number): void;
  cycle(): number;
  addRemove(): number;
  valueOf(index: number, component: number): number;
}

export function casesOn(create: (name: EcsCase, count: number) => Systems): Contestant {
  const trial = (name: EcsCase, count: number): Trial => {
    const systems = create(name, count);
    let sum = 0;
    const steps = {
      packed: () => [0, 1, 2, 3, 4].forEach(systems.change),
      simple: () =>
        [
          [0, 1],
          [2, 3],
          [2, 4],
        ].forEach(([a, b]) => systems.swap(a, b)),
      fragmented: () => [DATA, 25].forEach(systems.change),
      cycle: () => (sum += systems.cycle()),
      addRemove: () => (sum += systems.addRemove()),
    };
    // A sampled index also reads its neighbours, which have other components.
    const near = (index: number): number[] =>
      [0, 1, 2, 3].flatMap((k) =>
        componentsOf(name, index + k).map((component) => systems.valueOf(index + k, component)),
      );
    return {
      step: steps[name],
      positionOf: (index) => ({
        x: near(Math.min(index, count - 4)).reduce((hash, value) => (hash * 31 + value) % 1e9, 0),
        y: sum,
      }),
    };
  };
  return Object.fromEntries(ecsCases.map((name) => [name, (count: number) => trial(name, count)]));
}
