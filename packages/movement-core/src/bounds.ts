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
import { frameAngleOf, Frames, turn } from './frames/frames';
import { Hierarchy } from './frames/hierarchy';
import { provideMotion } from './motions';
import { movementCore } from './plugin';
import { Position, Velocity } from './position';
import { Stage } from './stage';
import { BOUNCE, CLAMP, confine, crosses, DESTROY } from './walls';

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

function turnVelocity(dx: Float32Array, dy: Float32Array, row: number, angle: number): void {
  if (angle === 0) return;
  const velocity = { x: dx[row], y: dy[row] };
  turn(velocity, angle);
  dx[row] = velocity.x;
  dy[row] = velocity.y;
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
      const pull = moving
        ? { x: (dx[row] - startDx[i]) / dt, y: (dy[row] - startDy[i]) / dt }
        : { x: 0, y: 0 };
      // The walls stand in the world, and a child's velocity is in its parent's frame.
      const angle = moving ? frameAngleOf(world, bounded.entityAt(i)) : 0;
      turn(pull, angle);
      turnVelocity(dx, dy, row, angle);
      confine(mode[i], x, moving ? dx : undefined, row, left[i] + originX, right[i] + originX, pull.x);
      confine(mode[i], y, moving ? dy : undefined, row, top[i] + originY, bottom[i] + originY, pull.y);
      turnVelocity(dx, dy, row, -angle);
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

/** Roots first, so that a child meets a wall only where its parent has really gone. */
function enforceWalls(world: World): void {
  const bounded = world.storage(Bounds);
  const frames = world.cache(Frames);
  const { links } = frames;
  if (links.size === 0) return enforce(world, 0, bounded.size, WALLS);
  const isWalled = (row: number): boolean => row >= 0 && ((1 << bounded.columns.mode[row]) & WALLS) !== 0;
  for (let row = 0; row < bounded.size; row++)
    if (isWalled(row) && links.rowOfSlot(bounded.slots[row]) < 0) enforce(world, row, row + 1, WALLS);
  for (const link of world.cache(Hierarchy).rootFirst()) {
    const row = bounded.rowOfSlot(links.slots[link]);
    if (!isWalled(row)) continue;
    frames.catchUp(links.entityAt(link));
    enforce(world, row, row + 1, WALLS);
  }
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
        run: enforceWalls,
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
