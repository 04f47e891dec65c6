import {
  bool,
  cached,
  defineComponent,
  definePlugin,
  entity,
  enumOf,
  f32,
  hidden,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from './clocks/clocks';
import { provideMotion } from './motions';
import { movementCore } from './plugin';
import { Position, Velocity } from './position';
import { Stage } from './stage';

const plugin = 'kinema/bounds';

/** Keeps an entity's position within a rectangle, in pixels. A side that is left out is open. */
export const Bounds = defineComponent(
  'Bounds',
  {
    /** The least x, in pixels. */
    left: f32(-Infinity),
    /** The least y, in pixels. */
    top: f32(-Infinity),
    /** The greatest x, in pixels. */
    right: f32(Infinity),
    /** The greatest y, in pixels. */
    bottom: f32(Infinity),
    /** What happens outside. `destroy` spares an entity until it has been inside, so it can spawn off screen. */
    mode: enumOf(['destroy', 'wrap', 'bounce', 'clamp']),
    /** An entity, such as a camera, whose position the rectangle is measured from. If it dies, the rectangle stays. */
    relativeTo: entity(),
    entered: hidden(bool()),
    /** Where `relativeTo` last was. */
    originX: hidden(f32()),
    originY: hidden(f32()),
    /** Until it has entered: where it last was, so that one which crosses in a single tick is not missed. */
    lastX: hidden(f32()),
    lastY: hidden(f32()),
    /** For a bounce: the velocity when the tick began, or infinity if that is not known. */
    startDx: cached(f32(Infinity)),
    startDy: cached(f32(Infinity)),
  },
  {
    plugin,
    validate({ left, top, right, bottom, mode }) {
      if (left > right || top > bottom) return 'needs left ≤ right and top ≤ bottom';
      const halfOpen = (low: number, high: number): boolean => Number.isFinite(low) !== Number.isFinite(high);
      return mode === 'wrap' && (halfOpen(left, right) || halfOpen(top, bottom))
        ? 'needs both sides of an axis to wrap it'
        : undefined;
    },
  },
);

const DESTROY = 0;
const WRAP = 1;
const BOUNCE = 2;
const CLAMP = 3;

/** Brings one axis back between `low` and `high`, however far out it is. */
function confine(
  mode: number,
  at: Float32Array,
  speed: Float32Array | undefined,
  row: number,
  low: number,
  high: number,
  acceleration: number,
): void {
  const x = at[row];
  if (x >= low && x <= high) return;
  const span = high - low;
  const wall = x < low ? low : high;
  const inward = x < low ? 1 : -1;
  const over = Math.abs(x - wall);
  if (mode === WRAP && span > 0) {
    at[row] = wall + inward * (span - (over % span));
  } else if (mode === BOUNCE && speed && Number.isFinite(acceleration) && acceleration !== 0 && over < span) {
    // Mirroring would keep what gravity added beyond the wall, and a ball would climb higher with every bounce.
    const [outward, pull] = [-inward * speed[row], -inward * acceleration];
    const impact = Math.sqrt(Math.max(outward * outward - 2 * pull * over, 0));
    const since = outward + impact > 0 ? (2 * over) / (outward + impact) : 0;
    const back = since * (impact - (pull * since) / 2);
    at[row] = wall + inward * Math.min(Math.max(back, 0), span);
    speed[row] = back > 0 ? inward * (impact - pull * since) : 0;
  } else if (mode === BOUNCE && span > 0) {
    const travelled = over % (2 * span);
    at[row] = wall + inward * (travelled <= span ? travelled : 2 * span - travelled);
    if (speed) speed[row] = Math.abs(speed[row]) * (travelled <= span ? inward : -inward) + 0;
  } else {
    at[row] = wall;
    if (speed && speed[row] * inward < 0) speed[row] = 0;
  }
}

/** Whether the line from (x0, y0) to (x1, y1) touches the rectangle. */
function crosses(
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  if (
    Math.max(x0, x1) < left ||
    Math.min(x0, x1) > right ||
    Math.max(y0, y1) < top ||
    Math.min(y0, y1) > bottom
  )
    return false;
  if (x0 === x1 || y0 === y1) return true;
  const [a, b, c, d] = [
    (left - x0) / (x1 - x0),
    (right - x0) / (x1 - x0),
    (top - y0) / (y1 - y0),
    (bottom - y0) / (y1 - y0),
  ];
  return Math.max(Math.min(a, b), Math.min(c, d)) <= Math.min(Math.max(a, b), Math.max(c, d));
}

/** Sets of modes, as bits. */
const WALLS = (1 << BOUNCE) | (1 << CLAMP);
const EVERY = 15;

/** Applies the bounds of those of some rows that have one of `modes`. `first` is true when they were only just added. */
function enforce(world: World, from: number, to: number, modes: number, first = false): void {
  const bounded = world.storage(Bounds);
  const positions = world.storage(Position);
  const { x, y } = positions.columns;
  const { dx, dy } = world.storage(Velocity).columns;
  const { left, top, right, bottom, mode, relativeTo, entered, lastX, lastY, startDx, startDy } =
    bounded.columns;
  const gone: Entity[] = [];
  for (let i = from; i < to; i++) {
    const row = (1 << mode[i]) & modes ? positions.rowOfSlot(bounded.slots[i]) : -1;
    if (row < 0) continue;
    const origin = relativeTo[i] ? positions.rowOf(relativeTo[i]) : -1;
    if (origin >= 0) {
      bounded.columns.originX[i] = x[origin];
      bounded.columns.originY[i] = y[origin];
    }
    const originX = relativeTo[i] ? bounded.columns.originX[i] : 0;
    const originY = relativeTo[i] ? bounded.columns.originY[i] : 0;
    const localX = x[row] - originX;
    const localY = y[row] - originY;
    if (localX >= left[i] && localX <= right[i] && localY >= top[i] && localY <= bottom[i]) {
      entered[i] = 1;
    } else if (!first && mode[i] !== DESTROY) {
      const moving = row < positions.grouped;
      const dt = clocksOf(world).deltaAt(bounded, i);
      const [ax, ay] = moving ? [(dx[row] - startDx[i]) / dt, (dy[row] - startDy[i]) / dt] : [0, 0];
      confine(mode[i], x, moving ? dx : undefined, row, left[i] + originX, right[i] + originX, ax);
      confine(mode[i], y, moving ? dy : undefined, row, top[i] + originY, bottom[i] + originY, ay);
    } else if (
      !first &&
      (entered[i] || crosses(lastX[i], lastY[i], localX, localY, left[i], top[i], right[i], bottom[i]))
    ) {
      gone.push(bounded.entityAt(i));
    } else {
      lastX[i] = localX;
      lastY[i] = localY;
    }
  }
  for (const each of gone) world.destroy(each);
}

function enforceOne(world: World, subject: Entity, first: boolean): void {
  const row = world.storage(Bounds).rowOf(subject);
  if (row < 0) return;
  const { startDx, startDy } = world.storage(Bounds).columns;
  startDx[row] = startDy[row] = Infinity;
  enforce(world, row, row + 1, EVERY, first);
}

function recordVelocities(world: World): void {
  const { size, slots, columns } = world.storage(Bounds);
  const velocities = world.storage(Velocity);
  for (let i = 0; i < size; i++) {
    const row = columns.mode[i] === BOUNCE ? velocities.rowOfSlot(slots[i]) : -1;
    columns.startDx[i] = row < 0 ? Infinity : velocities.columns.dx[row];
    columns.startDy[i] = row < 0 ? Infinity : velocities.columns.dy[row];
  }
}

/** Makes `Bounds` work. */
export const bounds = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Bounds],
    hooks: [{ component: Bounds, onAdd: (world, subject) => enforceOne(world, subject, true) }],
    systems: [
      { name: 'kinema/bounds-record', stage: Stage.base - 1, run: recordVelocities },
      // Walls act before guns work out where their muzzles were, and wrapping and destroying after.
      {
        name: 'kinema/bounds-walls',
        stage: Stage.settle - 1,
        run: (world) => enforce(world, 0, world.storage(Bounds).size, WALLS),
      },
      {
        name: plugin,
        stage: Stage.settle,
        run: (world) => enforce(world, 0, world.storage(Bounds).size, EVERY - WALLS),
      },
    ],
    provides: [
      provideMotion({ stage: Stage.settle, advance: (world, subject) => enforceOne(world, subject, false) }),
    ],
  });
