// What the mover knows of the objects of PixiJS, Phaser and Three.js.
import type { Point } from '../rows/position';

/** Anything with an x and a y, such as a PixiJS or Phaser sprite. Its `rotation` is set if it is given a `Facing`. */
export interface Movable {
  x: number;
  y: number;
  rotation?: number;
}

/** Anything with a `position`, such as a Three.js object. It moves in the xy plane, and `Facing` turns it about z. */
export interface Movable3D {
  position: { x: number; y: number };
  rotation?: { z: number };
}

export type Thing = Movable | Movable3D;

/** The marks by which those libraries tell that an object is alive. */
interface Marks {
  destroyed?: unknown;
  scene?: unknown;
  active?: unknown;
  parent?: Marks;
  frame?: unknown;
  flipX?: unknown;
}

const isPoint = (value: unknown): value is Point =>
  typeof (value as Point | undefined)?.x === 'number' && typeof (value as Point).y === 'number';

/** What holds an object's x and y, if anything does. */
export function placeOf(object: Thing): Point | undefined {
  if (isPoint(object)) return object;
  return isPoint(object.position) ? object.position : undefined;
}

export function rotationOf({ rotation }: Thing): number | undefined {
  const angle = typeof rotation === 'object' ? rotation?.z : rotation;
  return Number.isFinite(angle) ? angle : undefined;
}

export function setRotation(object: Thing, angle: number): void {
  if (typeof object.rotation === 'object' && object.rotation) object.rotation.z = angle;
  else object.rotation = angle;
}

const hasLostScene = (object: Marks): boolean =>
  'scene' in object && (object.scene ?? undefined) === undefined;

/** PixiJS sets `destroyed`. Phaser clears `scene`, but a `Bob` has none, and loses its `frame` and `parent`. */
export function isDestroyed(thing: object): boolean {
  const object = thing as Marks;
  if (object.destroyed === true || hasLostScene(object)) return true;
  if (!('flipX' in object && 'frame' in object && 'parent' in object) || 'scene' in object) return false;
  return object.parent ? hasLostScene(object.parent) : object.frame === undefined;
}

/**
 * Calls `onKilled` when a Phaser group puts an object back in its pool, and returns the way to stop that. Phaser only clears
 * `active`, and may set it again before the next frame, so the property itself is watched.
 */
export function watchPooling(thing: object, onKilled: () => void): (() => void) | undefined {
  const object = thing as Marks;
  const plain = Object.getOwnPropertyDescriptor(object, 'active');
  if (typeof object.scene !== 'object' || typeof plain?.value !== 'boolean' || !plain.configurable)
    return undefined;
  Object.defineProperty(object, 'active', {
    get: (): unknown => plain.value,
    set(value: unknown) {
      const dies = plain.value && !value;
      plain.value = value;
      if (dies) onKilled();
    },
  });
  return () => void Object.defineProperty(object, 'active', plain);
}
