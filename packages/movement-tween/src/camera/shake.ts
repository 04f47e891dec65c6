import {
  type ComponentHooks,
  defineCache,
  defineComponent,
  type Entity,
  enumOf,
  f32,
  f64,
  hidden,
  list,
  required,
  slotOf,
  type World,
} from '@kinema/ecs-core';
import { clocksOf, Dice, TIME_EPSILON, type Point, type Seen } from '@kinema/movement-core';
import { plugin } from '../plugin-name';

/** A trembling that is only seen. It fades evenly, and is then removed. One that is added over another adds to it, and each fades in its own time. */
export const Shake = defineComponent(
  'kinema/Shake',
  {
    /** Pixels: the furthest that it goes on each axis. It counts down. */
    amplitude: required(f32(0, { min: 0 })),
    /** Radians: the furthest that it turns. It counts down. */
    roll: f32(0, { min: 0, angle: true }),
    /** Seconds that are left. */
    duration: f64(0.3, { min: 0 }),
    /** Radians a second, as for a wave. */
    frequency: f32(90, { min: 0, max: 1e6, angle: true }),
    /** With `'world'` it plays on while its entity is frozen or slowed. */
    clock: enumOf(['entity', 'world']),
    /** The half swings that it has made. */
    swings: hidden(f64()),
    /** For a sum of shakes: the amplitude, the roll and the duration of each. */
    parts: list(),
  },
  { plugin },
);

const dice = /* @__PURE__ */ new Dice();

/** A swing ends on the other side than the one before, at least half way out. Each entity and axis has its own. */
function peak(key: number, swing: number): number {
  dice.seed = Math.imul(key, 0x85ebca6b) + Math.imul(swing, 0x27d4eb2f);
  return swing === 0 ? 0 : (0.5 + dice.next() / 2) * ((swing + key) & 1 ? 1 : -1);
}

function noise(key: number, swings: number): number {
  const swing = Math.floor(swings);
  const t = swings - swing;
  return peak(key, swing) + (peak(key, swing + 1) - peak(key, swing)) * t * t * (3 - 2 * t);
}

export const seenShake: Seen = (world, entity, out) => {
  const shakes = world.storage(Shake);
  const row = shakes.size > 0 ? shakes.rowOf(entity) : -1;
  if (row < 0) return;
  const { amplitude, roll, swings } = shakes.columns;
  // The axes swing at rates that never line up, so that it does not keep to a diagonal.
  out.x += amplitude[row] * noise(3 * slotOf(entity), swings[row]);
  out.y += amplitude[row] * noise(3 * slotOf(entity) + 1, 1.27 * swings[row]);
  out.angle += roll[row] * noise(3 * slotOf(entity) + 2, 0.83 * swings[row]);
};

/** The pixels and radians that an entity's `Shake` adds to where it is drawn. `loop.positionOf` and a mover add them for you. */
export function shakeOf(
  world: World,
  entity: Entity,
  out = { x: 0, y: 0, angle: 0 },
): Point & { angle: number } {
  out.x = out.y = out.angle = 0;
  seenShake(world, entity, out);
  return out;
}

/** It returns the sums of the amplitudes and the rolls that are left. */
function fadeParts(parts: number[], seconds: number): [number, number] {
  const sums: [number, number] = [0, 0];
  for (let at = parts.length - 3; at >= 0; at -= 3) {
    const kept = parts[at + 2] > seconds ? 1 - seconds / parts[at + 2] : 0;
    sums[0] += parts[at] *= kept;
    sums[1] += parts[at + 1] *= kept;
    if ((parts[at + 2] -= seconds) <= TIME_EPSILON) parts.splice(at, 3);
  }
  return sums;
}

export function fadeShakes(world: World, dt: number): void {
  const shakes = world.storage(Shake);
  const clocks = clocksOf(world);
  for (let row = shakes.size - 1; row >= 0; row = Math.min(row, shakes.size) - 1) {
    const { amplitude, roll, duration, frequency, clock, swings, parts } = shakes.columns;
    const seconds = clock[row] ? dt : clocks.deltaAt(shakes, row);
    const kept = 1 - seconds / duration[row];
    amplitude[row] *= kept;
    roll[row] *= kept;
    if (parts[row].length > 0) [amplitude[row], roll[row]] = fadeParts(parts[row], seconds);
    swings[row] += (seconds * frequency[row]) / Math.PI;
    if ((duration[row] -= seconds) > TIME_EPSILON) continue;
    amplitude[row] = roll[row] = duration[row] = 0;
    world.remove(shakes.entityAt(row), Shake);
  }
}

/** What is left of the shakes that an `add` is replacing. */
const Remains = defineCache('kinema/shake-remains', () => new Map<Entity, number[]>());

export const shakeHooks: ComponentHooks = {
  component: Shake,
  onRemove(world, entity, cause) {
    if (cause !== 'replaced') return;
    const shakes = world.storage(Shake);
    const [row, { amplitude, roll, duration, swings, parts }] = [shakes.rowOf(entity), shakes.columns];
    const sums = [amplitude[row], roll[row], duration[row]];
    world.cache(Remains).set(entity, [swings[row], ...sums, ...(parts[row].length > 0 ? parts[row] : sums)]);
  },
  onAdd(world, entity) {
    const shakes = world.storage(Shake);
    const { amplitude, roll, duration, swings, parts } = shakes.columns;
    const [row, remains] = [shakes.rowOf(entity), world.cache(Remains).get(entity)];
    if (!remains) return;
    world.cache(Remains).delete(entity);
    parts[row] = [...remains.slice(4), amplitude[row], roll[row], duration[row]];
    swings[row] = remains[0];
    amplitude[row] += remains[1];
    roll[row] += remains[2];
    duration[row] = Math.max(duration[row], remains[3]);
  },
  // What the game sets is the whole of it.
  onSet: (world, entity) =>
    void (world.storage(Shake).columns.parts[world.storage(Shake).rowOf(entity)].length = 0),
};
