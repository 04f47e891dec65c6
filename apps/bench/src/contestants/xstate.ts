import { createActor, createMachine } from 'xstate';
import { chart, codeOf, eventFor } from '../statechart';
import type { Contestant } from '../work';

export const xstate: Contestant = {
  events(count) {
    const machine = createMachine(chart);
    const actors = Array.from({ length: count }, () => createActor(machine).start());
    let steps = 0;
    return {
      step() {
        for (let i = 0; i < count; i++) actors[i].send({ type: eventFor(i, steps) });
        steps++;
      },
      positionOf: (index) => codeOf((path) => actors[index].getSnapshot().matches(path as never)),
    };
  },
};
