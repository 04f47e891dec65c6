import { createEntitySystem, World } from 'piecs';
import { churner, mover, type Contestant, type Trial } from '../work';
import { Arrays } from './arrays';

function trial(count: number, ...systems: ('move' | 'sway' | 'weave')[]): Trial & { replace(): void } {
  const world = new World();
  const arrays = new Arrays(count);
  const [position, velocity, wave] = [0, 1, 2].map(() => world.createComponentId());
  const needs = { move: [position, velocity], sway: [position, wave], weave: [position, velocity, wave] };
  const prefab = world.prefabricate([...new Set(systems.flatMap((system) => needs[system]))]);
  for (const system of systems) {
    world.registerSystem(
      createEntitySystem(arrays[system].bind(arrays), (query) => query.every(...needs[system])),
    );
  }
  world.initialize();
  const ids = Array.from({ length: count }, () => world.createEntity(prefab));
  ids.forEach((id, index) => arrays.fill(id, mover(index)));
  const replace = churner(count, (index, data) => {
    world.deleteEntity(ids[index]);
    arrays.launch((ids[index] = world.createEntity(prefab)), data);
  });
  return { replace, step: () => world.update(), positionOf: (index) => arrays.positionOf(ids[index]) };
}

export const piecs: Contestant = {
  linear: (count) => trial(count, 'move'),
  churn(count) {
    const { replace, step, positionOf } = trial(count, 'move');
    return { step: () => (replace(), step()), positionOf };
  },
  sine: (count) => trial(count, 'move', 'sway'),
  wave: (count) => trial(count, 'weave'),
};
