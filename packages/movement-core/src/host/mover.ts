import {
  createWorld,
  defineAttachment,
  KinemaError,
  Restored,
  type ComponentValue,
  type Entity,
  type Plugin,
  type Prefab,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { Facing } from '../hierarchy/facing';
import { movementCore } from '../step/plugin';
import { Position } from '../rows/position';

/** Anything with an x and a y, such as a PixiJS or Phaser sprite. Its `rotation` is set if it is given a `Facing`. */
export interface Movable {
  x: number;
  y: number;
  rotation?: number;
}

/** The options of `createMover`, which include those of a world. */
export interface MoverOptions<T extends Movable = Movable> extends WorldOptions {
  /** The plugins of the motions that will be used. */
  plugins: readonly Plugin[];
  /** Called when a motion such as `Lifetime` or `Bounds` ends an object's entity: the place to destroy the sprite. */
  onGone?(object: T): void;
}

/** Moves a game's own objects, for games that want no ECS. */
export interface Mover<T extends Movable = Movable> {
  /** For events, and for anything else that the ECS offers. */
  readonly world: World;
  /** Gives an object motions, or a prefab's, from where it stands. A motion of a kind that it already has is replaced. */
  move(object: T, ...motions: (ComponentValue | Prefab)[]): Entity;
  /** Stops moving an object. One that PixiJS or Phaser has destroyed is released by itself. */
  release(object: T): void;
  /** Steps the world and writes the new positions. A position that the game has set meanwhile is a teleport. */
  advance(seconds: number): void;
}

interface Binding {
  object: Movable;
  /** What was last written, to tell whether the game has moved the object since. */
  x: number;
  y: number;
}

const Bound = defineAttachment<Binding>('kinema/Bound');

/** PixiJS sets `destroyed`, and Phaser clears `scene`. */
const isDestroyed = (object: object): boolean =>
  ('destroyed' in object && object.destroyed === true) || ('scene' in object && !object.scene);

/** Makes a mover for a game's own objects, with a world of its own. */
export function createMover<T extends Movable = Movable>({
  plugins,
  onGone,
  ...options
}: MoverOptions<T>): Mover<T> {
  const world = plugins.reduce((made, plugin) => made.use(plugin), createWorld(options).use(movementCore()));
  const entities = new Map<Movable, Entity>();
  world.onRemove(Bound, (entity) => {
    const { object } = world.get(entity, Bound)!;
    if (entities.delete(object)) onGone?.(object as T);
  });

  // An object that was first moved after the snapshot has no entity in it, and stays where it is. The others go back.
  world.on(Restored, () => {
    for (const [object, entity] of entities)
      if (world.get(entity, Bound)?.object !== object) entities.delete(object);
    world.view(Bound, Position).each(write);
  });

  function release(object: Movable): void {
    const entity = entities.get(object) ?? 0;
    entities.delete(object);
    world.destroy(entity);
  }

  function read(entity: Entity, binding: Binding): void {
    const { object } = binding;
    if (isDestroyed(object)) return release(object);
    if (object.x !== binding.x || object.y !== binding.y)
      world.set(entity, Position, { x: object.x, y: object.y });
    binding.x = object.x;
    binding.y = object.y;
  }

  function write(entity: Entity, binding: Binding, { x, y }: Movable): void {
    const { object } = binding;
    if (isDestroyed(object)) return;
    object.x = x;
    object.y = y;
    // Read back, since an object may round what it is given.
    binding.x = object.x;
    binding.y = object.y;
    if (world.has(entity, Facing)) object.rotation = world.get(entity, Facing)!.angle;
  }

  return {
    world,
    release,
    move(object, ...given) {
      if (
        typeof object !== 'object' ||
        !object ||
        isDestroyed(object) ||
        typeof object.x !== 'number' ||
        typeof object.y !== 'number'
      ) {
        throw new KinemaError('INVALID_VALUE', 'move takes a live object that has an x and a y.');
      }
      const motions = given.flatMap((each) => (each as Prefab)?.values ?? each);
      const { x, y } = object;
      const known = entities.get(object);
      const entity = known ?? world.spawn(Position({ x, y }), ...motions, Bound({ object, x, y }));
      if (known) read(known, world.get(known, Bound)!);
      if (known) world.add(known, ...motions);
      entities.set(object, entity);
      return entity;
    },
    advance(seconds) {
      world.view(Bound).each(read);
      world.step(seconds);
      world.view(Bound, Position).each(write);
    },
  };
}
