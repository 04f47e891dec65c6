import { checkArgument, createWorld, describeValue, f64, KinemaError, type Init } from '@kinema/ecs-core';
import { Position, type Point } from '@kinema/movement-core';
import { tweens } from '../plugin';
import { Follow } from './follow';
import { Shake, shakeOf } from './shake';

/** The fields of `Follow`, but for its target. */
export type CameraOptions = Omit<Init<typeof Follow.fields>, 'target'>;

/** A camera that is no part of a game's world. */
export interface Camera {
  /** Lets some seconds pass, in which the target has gone to a point. Returns the middle of the view, with any shake. The first call puts the camera at the target. */
  follow(target: Readonly<Point>, seconds: number): Point;
  /** Changes the options given, and leaves the rest. */
  set(options: CameraOptions): void;
  /** Adds a shake. */
  shake(values: Init<typeof Shake.fields>): void;
}

const aTime = f64(0, { min: 0 });

function withoutTarget(options: CameraOptions): CameraOptions {
  if (typeof options === 'object' && !(options && 'target' in options)) return options;
  throw new KinemaError(
    'INVALID_VALUE',
    "A camera takes an object of Follow's fields, but no target. Give follow a point in each frame.",
  );
}

/** Makes a camera that follows a point by the rules of `Follow`. Use it where the camera is not the game's own: on a client, or for one player of a rollback match. */
export function createCamera(options: CameraOptions = {}): Camera {
  const world = createWorld({ backend: 'js' }).use(tweens());
  const target = world.spawn(Position());
  const camera = world.spawn(Position(), Follow({ ...withoutTarget(options), target }));
  let isPlaced = false;
  return {
    follow(point, seconds) {
      const { x, y } = point ?? {};
      if (typeof x !== 'number' || typeof y !== 'number')
        throw new KinemaError(
          'INVALID_VALUE',
          `A camera follows a point, as { x, y } (got ${describeValue(point)}).`,
        );
      checkArgument("follow's seconds", aTime, seconds);
      for (const entity of isPlaced ? [target] : [target, camera]) world.set(entity, Position, { x, y });
      // A step of no time would not bring a new camera within its limits.
      world.step(isPlaced ? seconds : seconds || 1e-6);
      isPlaced = true;
      const [middle, shake] = [world.get(camera, Position)!, shakeOf(world, camera)];
      return { x: middle.x + shake.x, y: middle.y + shake.y };
    },
    set: (changes) => world.set(camera, Follow, withoutTarget(changes)),
    shake: (values) => world.add(camera, Shake(values)),
  };
}
