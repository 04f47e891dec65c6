import { outlineOf, type Outline } from '@kinema/collision';
import { createWorld, type Entity, type World } from '@kinema/ecs-core';
import { spawnScene, type Scene } from '@kinema/formats';
import { advanceEntity, MotionStopped, Position, type Point } from '@kinema/movement-core';
import { gridOf, Platform, Solid, TileMap, type TileGrid } from '@kinema/terrain';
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
  /** The maps, and where their corners are. They hold until the next frame is asked for, as does the next. */
  terrain: () => (Point & { grid: TileGrid })[];
  /** The collider or the box of a sample, by its index. */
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
    const movers = shown.view(Position).exclude(TileMap);
    movers.each((entity, { x, y }) => samples.push({ label: labelOf(entity), named: ids.has(entity), x, y }));
    let entities: Entity[] | undefined;
    yield {
      time,
      samples,
      terrain: () =>
        [...shown.view(Position, TileMap)].map((map) => ({
          ...shown.get(map, Position)!,
          grid: gridOf(shown, map),
        })),
      outlineAt: (index) => shapeOf(shown, (entities ??= [...movers])[index]),
    };
  }
}

function shapeOf(world: World, entity: Entity): Outline | undefined {
  const box = world.get(entity, Solid) ?? world.get(entity, Platform);
  return (
    outlineOf(world, entity) ??
    (box && { ...world.get(entity, Position)!, width: box.width, height: box.height, angle: 0, radius: 0 })
  );
}
