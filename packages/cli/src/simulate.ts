import { outlineOf, type Outline } from '@kinema/collision';
import { createWorld, type Entity, type World } from '@kinema/ecs-core';
import { spawnScene, type Scene } from '@kinema/formats';
import { advanceEntity, MotionStopped, Position } from '@kinema/movement-core';
import { printable } from './output';

export interface RunOptions {
  seconds: number;
  hz: number;
  seed: number;
}

export interface Sample {
  /** The entity's id in the scene, or else `#1`, `#2`… in order of appearance, passing over any that is an id. */
  label: string;
  named: boolean;
  x: number;
  y: number;
}

export interface Frame {
  time: number;
  samples: Sample[];
  /** The collider of a sample, by its index, until the next frame is asked for. */
  outlineAt: (index: number) => Outline | undefined;
}

/** An entity on a path is not there until the first step. Putting it there in a copy leaves the run as a game's would be. */
function placedCopy(world: World): World {
  const copy = world.plugins.reduce((made, plugin) => made.use(plugin), createWorld());
  copy.restore(world.snapshot());
  for (const entity of copy.view(Position)) advanceEntity(copy, entity, 0);
  return copy;
}

/**
 * Every entity's position at the start and after each step. A motion that is stopped is reported, and fails the run.
 * With `endsAtFailure` the run goes no further.
 */
export function* simulate(
  scene: Scene,
  { seconds, hz, seed }: RunOptions,
  endsAtFailure = false,
): Generator<Frame> {
  const world = createWorld({ seed });
  const ids = new Map([...spawnScene(world, scene)].map(([id, entity]) => [entity, id]));
  const numbers = new Map<Entity, string>();
  const taken = new Set(ids.values());
  let count = 0;
  const nextNumber = (): string => {
    while (taken.has(`#${++count}`));
    return `#${count}`;
  };
  world.onRemove(Position, (entity, cause) => cause === 'destroyed' && numbers.delete(entity));
  world.on(MotionStopped, ({ message }) => {
    process.stderr.write(`${printable(message)}\n`);
    process.exitCode = 1;
  });
  const steps = Math.ceil(seconds * hz - 1e-9);
  for (let step = 0; step <= steps; step++) {
    const time = Math.min(step / hz, seconds);
    if (step > 0) world.step(step / hz <= seconds ? 1 / hz : seconds - (step - 1) / hz);
    if (endsAtFailure && process.exitCode) return;
    const samples: Sample[] = [];
    const labelOf = (entity: Entity): string =>
      ids.get(entity) ?? numbers.get(entity) ?? numbers.set(entity, nextNumber()).get(entity)!;
    const shown = step === 0 ? placedCopy(world) : world;
    shown
      .view(Position)
      .each((entity, { x, y }) => samples.push({ label: labelOf(entity), named: ids.has(entity), x, y }));
    let entities: Entity[] | undefined;
    yield {
      time,
      samples,
      outlineAt: (index) => outlineOf(shown, (entities ??= [...shown.view(Position)])[index]),
    };
  }
}
