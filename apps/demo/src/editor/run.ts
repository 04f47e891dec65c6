import { outlineOf } from '@kinema/collision';
import { createWorld, KinemaError, type Asset, type Entity, type World } from '@kinema/ecs-core';
import { readScene, spawnScene } from '@kinema/formats';
import { advanceEntity, Facing, MotionStopped, Position } from '@kinema/movement-core';
import { figureOf } from '../draw/figures';
import { Look } from '../scenes/scene';
import { HZ, type Frame, type Mover, type Problem } from './protocol';
import { colorOf, Tracks } from './tracks';
import { vocabulary } from './vocabulary';

const MOST_ENTITIES = 20_000;
const KEYFRAME_TICKS = 120;
/** Past this, no more keyframes are kept, and scrubbing beyond the last is slower. */
const MOST_KEYFRAME_BYTES = 128e6;

/** Runs something that reads a file, and gathers its faults and warnings. */
export function attempt<T>(read: (onWarning: (fault: Omit<Problem, 'severity'>) => void) => T): {
  result?: T;
  problems: Problem[];
} {
  const problems: Problem[] = [];
  try {
    return {
      result: read(
        (fault) => void (problems.length < 100 && problems.push({ severity: 'warning', ...fault })),
      ),
      problems,
    };
  } catch (error) {
    const faults =
      error instanceof KinemaError && error.faults.length > 0
        ? error.faults
        : [{ path: '', message: (error as Error).message }];
    return { problems: [...faults.map((fault) => ({ severity: 'error', ...fault }) as const), ...problems] };
  }
}

/** A scene that can be shown at any tick. Its first run draws the trajectories, and leaves snapshots to seek from. */
export class Run {
  readonly tracks = new Tracks();
  /** The last tick that the first run has reached, and the one beyond which it must not go. */
  frontier = 0;
  end = Infinity;
  notice = '';
  private readonly ahead: World;
  private readonly shown: World;
  private readonly ids: Map<Entity, string>;
  private readonly keyframes: Uint8Array[] = [];
  private keyframeBytes = 0;

  constructor(text: string, onWarning: (fault: Omit<Problem, 'severity'>) => void) {
    const scene = readScene(text, { ...vocabulary, file: 'scene', onWarning });
    const count = ((scene.data.entities ?? []) as { count?: number }[]).reduce(
      (sum, entry) => sum + (entry.count ?? 1),
      0,
    );
    if (count > MOST_ENTITIES)
      throw new Error(`The scene has ${count} entities, and the editor shows at most ${MOST_ENTITIES}.`);
    this.ahead = createWorld();
    this.ids = new Map([...spawnScene(this.ahead, scene)].map(([id, entity]) => [entity, id]));
    this.ahead.on(MotionStopped, ({ message }) => (this.notice ||= message));
    this.shown = this.ahead.plugins.reduce((world, plugin) => world.use(plugin), createWorld());
    this.keep();
    this.placeAtStart();
    this.tracks.record(this.shown);
  }

  /** Takes the first run one tick on. */
  extend(): void {
    const { ahead } = this;
    const { problems } = attempt(() => ahead.step(1 / HZ));
    const cause =
      problems[0]?.message ??
      (ahead.view().size > MOST_ENTITIES ? `the editor shows at most ${MOST_ENTITIES} entities.` : '');
    if (cause) {
      this.end = this.frontier;
      this.notice = `The run was stopped at ${(this.end / HZ).toFixed(2)} s: ${cause}`;
      return;
    }
    this.frontier++;
    this.tracks.record(ahead);
    if (this.tracks.full)
      this.notice ||= `Trajectories are drawn up to ${ahead.time.toFixed(1)} s, since there are so many.`;
    if (this.frontier % KEYFRAME_TICKS === 0 && this.keyframeBytes < MOST_KEYFRAME_BYTES) this.keep();
  }

  /** Goes some way toward a tick within the frontier. Returns the world once it is there. */
  approach(tick: number): World | undefined {
    if (this.ahead.tick === tick && tick > 0) return this.ahead;
    const keyframe = Math.min(Math.floor(tick / KEYFRAME_TICKS), this.keyframes.length - 1);
    const { shown } = this;
    if (tick === 0) this.placeAtStart();
    else if (shown.tick > tick || shown.tick < keyframe * KEYFRAME_TICKS)
      shown.restore(this.keyframes[keyframe], { integrity: false });
    else if (shown.tick < tick) {
      if (shown.tick === 0) shown.restore(this.keyframes[0], { integrity: false });
      shown.step(1 / HZ);
    }
    return shown.tick === tick ? shown : undefined;
  }

  frameOf(world: World, selected: Entity): Frame {
    const movers = [...world.view(Position)].map((entity): Mover => {
      const at = world.get(entity, Position)!;
      const angle = world.get(entity, Facing)?.angle;
      const plain = {
        shape: angle === undefined ? 'dot' : 'dart',
        color: colorOf(world, entity),
        size: 6,
        angle: angle ?? 0,
        alpha: 1,
        ...at,
      } as const;
      return {
        entity,
        id: this.ids.get(entity),
        outline: outlineOf(world, entity),
        ...(world.has(entity, Look) ? figureOf(world, entity, at) : plain),
      };
    });
    return { tick: world.tick, movers, description: selected ? this.describe(world, selected) : undefined };
  }

  /** An entity on a path is not there until the first step, so tick 0 is shown with each put where its motions begin. */
  private placeAtStart(): void {
    this.shown.restore(this.keyframes[0], { integrity: false });
    for (const entity of this.shown.view(Position)) advanceEntity(this.shown, entity, 0);
  }

  private keep(): void {
    this.keyframeBytes +=
      this.keyframes[this.keyframes.push(this.ahead.snapshot({ integrity: false })) - 1].length;
  }

  private describe(world: World, entity: Entity): Frame['description'] {
    const nameOf = (other: Entity): string => this.ids.get(other) ?? `#${other}`;
    const types = new Set([
      ...world.plugins.flatMap(({ components = [] }) => components),
      ...vocabulary.components!,
    ]);
    const components = [...types].flatMap((type): [string, string][] => {
      const values = Object.entries(world.get(entity, type) ?? {});
      // Those with nothing public are the motions' own bookkeeping. Fields at their defaults are left out.
      if (!world.has(entity, type) || (values.length === 0 && type.kind !== 'tag')) return [];
      const fields = values
        .filter(([name, value]) => value !== type.fields[name].initial || values.length <= 2)
        .map(([name, value]) => {
          if (type.fields[name].type === 'entity') return `${name} ${nameOf(value)}`;
          return `${name} ${typeof value === 'number' ? Number(value.toFixed(2)) : ((value as Asset | undefined)?.name ?? value)}`;
        });
      return [[type.name.replace('kinema/', ''), fields.join(', ')]];
    });
    return {
      title: `${nameOf(entity)}${world.isAlive(entity) ? '' : ' (not alive at this time)'}`,
      components,
    };
  }
}
