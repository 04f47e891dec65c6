import {
  asset,
  bool,
  defineComponent,
  describeValue,
  entity,
  f64,
  hidden,
  KinemaError,
  later,
  list,
  optional,
  text,
  u32,
  type ComponentHooks,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { coastingFields, DriverStatus, seedFrom, Velocity } from '@kinema/movement-core';
import { endGlide, glideFields } from './glide';
import { holds } from './run';
import { scriptKind } from './script';
import { plugin } from './plugin-name';

/** Runs a script on an entity, and is removed when that ends. Adding it again, or setting `script`, starts afresh. */
export const MovementScript = defineComponent(
  'MovementScript',
  {
    /** From `defineScript` or `readScript`. */
    script: asset(scriptKind),
    /** The entity that `moveToward` and aimed shots go for. */
    target: entity(),
    /** Radians by which its moves, velocities and relative paths are turned. A `moveTo` still goes to its place. */
    rotation: later(optional(f64(0, { angle: true }))),
    /** Whether its lasting velocity outlives an interruption by another driver. By default it takes on that driver's last. */
    keepVelocity: later(optional(bool())),
    /** Once the entity has left its parent: where the frame is that the script began in. */
    originX: later(hidden(f64())),
    originY: later(hidden(f64())),
    frameAngle: later(hidden(f64())),
    ...coastingFields(),
    /** The records of the running commands. The name is part of the snapshot format. */
    frames: list(),
    signals: hidden(text()),
    /** The velocity that lasts between commands. */
    coastX: hidden(f64()),
    coastY: hidden(f64()),
    headingX: hidden(f64(1)),
    headingY: hidden(f64()),
    seed: hidden(u32()),
    ...glideFields,
  },
  { plugin },
);

/** A script that is cut short leaves only its lasting velocity to the next, and none of a move's. */
function breakOff(world: World, subject: Entity): void {
  const scripts = world.storage(MovementScript);
  const row = scripts.rowOf(subject);
  const { status, exactDx, exactDy, coastX, coastY } = scripts.columns;
  const now = world.get(subject, Velocity);
  const own = now?.dx === Math.fround(exactDx[row]) && now.dy === Math.fround(exactDy[row]);
  if (own && status[row] === DriverStatus.running)
    world.set(subject, Velocity, { dx: coastX[row], dy: coastY[row] });
}

export const scriptHooks: ComponentHooks = {
  component: MovementScript,
  onAdd(world, subject) {
    const scripts = world.storage(MovementScript);
    scripts.columns.seed[scripts.rowOf(subject)] = seedFrom(world.random(plugin));
  },
  onSet(world, subject, _before, given) {
    if (given.script) world.add(subject, MovementScript(world.get(subject, MovementScript)!));
  },
  onSuspend: (world, subject) =>
    endGlide(world.storage(MovementScript).columns, world.storage(MovementScript).rowOf(subject)),
  onRemove(world, subject, cause) {
    if (cause === 'replaced') breakOff(world, subject);
  },
};

/**
 * Sends a signal to an entity's script, which keeps it until a `waitUntil` or an `interruptible` hears it. Returns
 * false, and does nothing, if the entity has no script that mentions the signal. Throws if it is dead.
 */
export function signal(world: World, entity: Entity, name: string): boolean {
  if (!world.isAlive(entity))
    throw new KinemaError(
      'DEAD_ENTITY',
      `Entity ${describeValue(entity)} is not alive, so it cannot be signalled.`,
    );
  if (typeof name !== 'string')
    throw new KinemaError('INVALID_VALUE', `A signal's name must be a string (got ${describeValue(name)}).`);
  const scripts = world.storage(MovementScript);
  const row = scripts.rowOf(entity);
  const { script, signals, steady } = scripts.columns;
  if (row < 0 || !script[row].routine.signals.has(name)) return false;
  if (!holds(signals[row], name)) signals[row] += `${name}\n`;
  steady[row] = 0;
  endGlide(scripts.columns, row);
  return true;
}
