import {
  type ComponentValue,
  createWorld,
  defineAttachment,
  defineEvent,
  type Entity,
  KinemaError,
  type Plugin,
  type Prefab,
  Restored,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { Facing } from '../hierarchy/facing';
import { scratchPoint } from '../maths/scratch';
import { movementCore } from '../step/plugin';
import { Position, type Point } from '../rows/position';
import { Seens } from '../travel/seen';
import { isDestroyed, placeOf, rotationOf, setRotation, watchPooling } from './objects';
import type { Movable, Movable3D, Thing } from './objects';

/** The options of `createMover`, which include those of a world. */
export interface MoverOptions<T extends Movable | Movable3D = Movable> extends WorldOptions {
  /** The plugins of the motions that will be used. */
  plugins: readonly Plugin[];
  /** Called when a motion such as `Lifetime` or `Bounds` ends an object's entity: the place to destroy the sprite. */
  onGone?(object: T): void;
}

/** Moves a game's own objects, for games that want no ECS. */
export interface Mover<T extends Movable | Movable3D = Movable> {
  /** For events, and for anything else that the ECS offers. */
  readonly world: World;
  /** Gives an object motions, or a prefab's, from where it stands. A motion of a kind that it already has is replaced. */
  move(object: T | Movable3D, ...motions: (ComponentValue | Prefab)[]): Entity;
  /** Stops moving an object. One that PixiJS or Phaser has destroyed, or that Phaser has made inactive, is released by itself. */
  release(object: T | Movable3D): void;
  /** Steps the world and writes the new positions. A position that the game has set meanwhile is a teleport, and a rotation turns its `Facing`. */
  advance(seconds: number): void;
}

interface Binding {
  readonly object: Thing;
  /** What was last written, to tell whether the game has moved or turned the object since. */
  x: number;
  y: number;
  rotation: number | undefined;
  /** The part of those that is only seen. */
  readonly seen: Point & { angle: number };
}

const Bound = defineAttachment<Binding>('kinema/Bound');

/** The event of `movement-tween`. Its handlers must find an object at its goal. */
const TweenEnded = defineEvent<{ entity: Entity }>('kinema/TweenEnded');

/** Makes a mover for a game's own objects, with a world of its own. */
export function createMover<T extends Movable | Movable3D = Movable>({
  plugins,
  onGone,
  ...options
}: MoverOptions<T>): Mover<T> {
  const world = plugins.reduce((made, plugin) => made.use(plugin), createWorld(options).use(movementCore()));
  const moved = new Map<Thing, { entity: Entity; unwatch?(): void }>();

  function forget(object: Thing): boolean {
    moved.get(object)?.unwatch?.();
    return moved.delete(object);
  }

  function release(object: Thing): void {
    const entity = moved.get(object)?.entity ?? 0;
    forget(object);
    world.destroy(entity);
  }

  function read(entity: Entity, binding: Binding): void {
    const { object, seen } = binding;
    if (isDestroyed(object)) return release(object);
    const { x, y } = placeOf(object)!;
    const angle = rotationOf(object);
    if (x !== binding.x || y !== binding.y)
      world.set(entity, Position, {
        x: x === binding.x ? x - seen.x : x,
        y: y === binding.y ? y - seen.y : y,
      });
    if (angle !== binding.rotation && world.has(entity, Facing)) world.set(entity, Facing, { angle });
    if (angle !== binding.rotation) seen.angle = 0;
    binding.x = x;
    binding.y = y;
    binding.rotation = angle;
  }

  function write(entity: Entity, binding: Binding, { x, y }: Point): void {
    const { object, seen } = binding;
    if (isDestroyed(object)) return;
    const place = placeOf(object)!;
    const rolled = seen.angle;
    seen.x = seen.y = seen.angle = 0;
    for (const add of world.contributions(Seens)) add(world, entity, seen);
    place.x = x + seen.x;
    place.y = y + seen.y;
    if (world.has(entity, Facing)) setRotation(object, world.get(entity, Facing)!.angle + seen.angle);
    else if (seen.angle !== rolled) setRotation(object, (rotationOf(object) ?? 0) - rolled + seen.angle);
    // Read back, since an object may round what it is given.
    binding.x = place.x;
    binding.y = place.y;
    binding.rotation = rotationOf(object);
  }

  world.onRemove(Bound, (entity) => {
    const { object } = world.get(entity, Bound)!;
    if (forget(object)) onGone?.(object as T);
  });
  world.onAdd(Facing, (entity) => {
    const angle = world.get(entity, Bound)?.rotation;
    if (angle && world.get(entity, Facing)?.angle === 0) world.set(entity, Facing, { angle });
  });
  const early: Entity[] = [];
  world.on(TweenEnded, ({ entity }) => {
    if (!world.has(entity, Bound) || !world.has(entity, Position) || early.includes(entity)) return;
    write(entity, world.get(entity, Bound)!, world.get(entity, Position)!);
    early.push(entity);
  });
  // An object that was first moved after the snapshot has no entity in it, and stays where it is. The others go back.
  world.on(Restored, () => {
    for (const [object, { entity }] of moved) if (world.get(entity, Bound)?.object !== object) forget(object);
    world.view(Bound, Position).each(write);
  });

  return {
    world,
    release,
    move(object, ...given) {
      const place = typeof object === 'object' && object && !isDestroyed(object) && placeOf(object);
      if (!place)
        throw new KinemaError(
          'INVALID_VALUE',
          'move takes a live object that has an x and a y, or a position that has.',
        );
      const motions = given.flatMap((each) => (each as Prefab)?.values ?? each);
      const known = moved.get(object)?.entity;
      if (known) {
        read(known, world.get(known, Bound)!);
        world.add(known, ...motions);
        return known;
      }
      const { x, y } = place;
      const entity = world.spawn(
        Position({ x, y }),
        ...motions,
        Bound({
          object,
          x,
          y,
          rotation: rotationOf(object),
          seen: Object.assign(scratchPoint(), { x: 0, y: 0, angle: 0 }),
        }),
      );
      moved.set(object, { entity, unwatch: watchPooling(object, () => release(object)) });
      return entity;
    },
    advance(seconds) {
      world.view(Bound).each(read);
      world.step(seconds);
      for (const entity of early.splice(0))
        if (world.has(entity, Bound)) read(entity, world.get(entity, Bound)!);
      world.view(Bound, Position).each(write);
    },
  };
}
