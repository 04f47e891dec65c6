// A plugin from outside Kinema. As an offset, `Shake` adds to any motion, and freezes and rolls back with it.
import { cached, defineComponent, defineKernel, definePlugin, f32, hidden } from '@kinema/ecs-core';
import { movementCore, Stage } from '@kinema/movement-core';
import {
  clocksOf,
  defineCommand,
  offsetFields,
  provideCommand,
  provideOffset,
} from '@kinema/movement-core/plugins';
import { wasm } from './dist/shake.js';

/** @typedef {import('@kinema/ecs-core').World} World */

const plugin = 'acme/shaking';

const shakeFields = {
  /** Pixels to either side, at the start. */
  size: f32(8),
  /** Seconds until it has died away. */
  duration: f32(0.5, { min: 0.001 }),
};

/** Rattles an entity from side to side four times, ever less, and is then removed. */
export const Shake = defineComponent(
  'Shake',
  {
    ...shakeFields,
    age: hidden(f32()),
    distance: hidden(f32()),
    x: cached(f32(1)),
    y: cached(f32(0)),
    rate: cached(f32(1)),
    ...offsetFields(),
  },
  { plugin },
);

/**
 * The kernel's twin. It rounds after each operation, and so gives the same bits.
 * @type {(from: number, to: number, dt: number, scaled: boolean, ...columns: Float32Array[]) => void}
 */
function shake(from, to, dt, scaled, rate, size, duration, age, distance) {
  const f = Math.fround;
  for (let i = from; i < to; i++) {
    age[i] = Math.min(f(age[i] + (scaled ? f(f(dt) * rate[i]) : f(dt))), duration[i]);
    const share = f(age[i] / duration[i]);
    const swings = share * 8;
    const side = f(swings - Math.floor(f(swings + 1) * 0.5) * 2);
    distance[i] = f(size[i] * side) * f(1 - share);
  }
}

const kernel = defineKernel({ wasm, twin: { shake } });

const offset = provideOffset({
  component: Shake,
  // One row, as for a shot that catches up.
  advance(world, row, dt) {
    const { rate, size, duration, age, distance } = world.storage(Shake).columns;
    shake(row, row + 1, dt, false, rate, size, duration, age, distance);
  },
  displacement(world, row, out) {
    out.x = world.storage(Shake).columns.distance[row];
    out.y = 0;
  },
  advanceAll(world, dt) {
    const shakes = world.storage(Shake);
    const { rate, size, duration, age, distance } = shakes.columns;
    const scaled = clocksOf(world).fillRates(shakes, rate);
    world.kernel(kernel).shake(0, shakes.size, dt, scaled, rate, size, duration, age, distance);
    return shakes.columns;
  },
});

/** @param {World} world */
function removeFinished(world) {
  const shakes = world.storage(Shake);
  for (let row = shakes.size - 1; row >= 0; row--) {
    if (shakes.columns.age[row] >= shakes.columns.duration[row]) world.remove(shakes.entityAt(row), Shake);
  }
}

const command = defineCommand({
  type: 'shake',
  fields: shakeFields,
  start({ world, body }, values) {
    world.add(body.entity, Shake(values));
    return 0;
  },
});

/** Makes `Shake` work, and gives scripts the command `shake`. */
export const shaking = () =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Shake],
    systems: [{ name: plugin, stage: Stage.settle, run: removeFinished }],
    provides: [offset, provideCommand(command)],
  });
