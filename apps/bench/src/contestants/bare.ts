import { createWorld, defineKernel } from '@kinema/ecs-core';
import { movementCore, Position, Velocity } from '@kinema/movement-core';
import { wasm } from '../generated/bare';
import { DT, mover, type Contestant } from '../work';
import { moving, trialOf } from './kinema';

type Move = (
  count: number,
  x: Float32Array,
  y: Float32Array,
  dx: Float32Array,
  dy: Float32Array,
  dt: number,
) => void;

const unused: Move = () => {
  throw new Error('The bare loop is only ever run as SIMD.');
};

/** A SIMD loop straight over a world's columns, with no step round it. */
export const bare: Contestant = {
  linear(count) {
    const world = createWorld({ backend: 'simd' }).use(movementCore());
    const entities = Array.from({ length: count }, (_, index) => world.spawn(...moving(mover(index))));
    const { move } = world.kernel(defineKernel({ wasm, twin: { move: unused } }));
    const [{ x, y }, { dx, dy }] = [world.storage(Position).columns, world.storage(Velocity).columns];
    return { ...trialOf(world, entities), step: () => move(count, x, y, dx, dy, DT) };
  },
};
