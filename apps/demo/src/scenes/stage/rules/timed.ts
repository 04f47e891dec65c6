import { defineComponent, f64, type Component, type Field, type System } from '@kinema/ecs-core';
import { deltaOf, Stage } from '@kinema/movement-core';

type Timed = Component<{ duration: Field<number, Float64Array, 'public'> }>;

/** A component that lasts for `duration` seconds of its entity's clock; left out, for ever. */
export const defineTimed = (name: string): Timed => defineComponent(name, { duration: f64(Infinity) });

export const runningOut = (type: Timed): System => ({
  name: `${type.name} runs out`,
  stage: Stage.settle,
  run: (world) =>
    world.view(type).each((entity, timer) => {
      if ((timer.duration -= deltaOf(world, entity)) <= 0) world.remove(entity, type);
    }),
});
