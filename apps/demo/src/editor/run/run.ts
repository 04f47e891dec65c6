import { createWorld, type Entity, type Fault, type World } from '@kinema/ecs-core';
import { Fired } from '@kinema/emitter';
import { readScene, spawnScene, type Scene } from '@kinema/formats';
import { advanceEntity, MotionStopped, Position } from '@kinema/movement-core';
import { SceneDocument, type Data } from '../model/document';
import { vocabulary } from '../model/vocabulary';
import { attempt } from './attempt';
import { describe, moversOf } from './frames';
import { Keyframes } from './keyframes';
import { marks, Origins } from './origins';
import { HZ, type Frame } from './protocol';
import { Tracks } from './tracks';

const MOST_ENTITIES = 20_000;
/** The components that can take entities which begin alike apart. */
const PARTING =
  /"(?:kinema\/)?(?:Trail|GroupMember|Wander|Flock|Separation|MovementScript|StateMachine|BulletMLEmitter)"/;

/** Warns of each entry whose entities will always be in one place. */
function warnOfStacks(text: string, { data }: Scene, onWarning: (fault: Fault) => void): void {
  let document: SceneDocument | undefined;
  ((data.entities ?? []) as Data[]).forEach(({ count = 1, prefab, components }, i) => {
    const parts = [components, (data.prefabs as Data | undefined)?.[prefab as string]];
    if (count === 1 || PARTING.test(JSON.stringify(parts))) return;
    const node = (document ??= SceneDocument.of(text))?.nodeAt(['entities', i, 'count']);
    const lines = text.slice(0, node?.offset ?? 0).split('\n');
    const message = `puts all ${String(count)} in one place. To part them in time or space, use a Formation, as Wave in the palette does`;
    onWarning({
      path: `entities[${i}].count`,
      message,
      line: lines.length,
      column: lines.at(-1)!.length + 1,
    });
  });
}

/** A scene that can be shown at any tick. Its first run draws the trajectories, and leaves keyframes to seek from. */
export class Run {
  readonly tracks: Tracks;
  /** The last tick that the first run has reached, and the one beyond which it must not go. */
  frontier = 0;
  end = Infinity;
  /** What first went wrong, and when. */
  private trouble: { tick: number; message: string } | undefined;
  private readonly ahead = createWorld();
  private readonly shown: World;
  private readonly ids: Map<Entity, string>;
  private readonly keyframes: Keyframes;

  /** It goes on from the `earlier` run of another text, as far as the two must agree. */
  constructor(text: string, onWarning: (fault: Fault) => void, earlier?: Run) {
    const { ahead } = this;
    const components = [...vocabulary.components!, ...marks];
    const scene = readScene(text, { ...vocabulary, components, file: 'scene', onWarning });
    const count = ((scene.data.entities ?? []) as { count?: number }[]).reduce(
      (sum, entry) => sum + (entry.count ?? 1),
      0,
    );
    if (count > MOST_ENTITIES)
      throw new Error(`The scene has ${count} entities, and the editor shows at most ${MOST_ENTITIES}.`);
    warnOfStacks(text, scene, onWarning);
    const origins = new Origins(scene.data);
    const handles = spawnScene(ahead, { ...scene, data: origins.data });
    this.ids = new Map([...handles].map(([id, entity]) => [entity, id]));
    this.shown = ahead.plugins.reduce((world, plugin) => world.use(plugin), createWorld());
    this.keyframes = new Keyframes(ahead);
    this.tracks = new Tracks(origins);
    const isAwaited = (entity: Entity): boolean =>
      this.ids.has(entity) &&
      JSON.stringify(scene.data).split(JSON.stringify(this.ids.get(entity))).length > 2;
    if (earlier) this.frontier = this.keyframes.inherit(earlier.keyframes, ahead, this.shown, isAwaited);
    this.placeAtStart();
    if (earlier && this.frontier > 0) {
      this.keyframes.restore(ahead, this.frontier);
      this.tracks.inherit(earlier.tracks, ahead);
      if (earlier.trouble && earlier.trouble.tick <= this.frontier) this.trouble = earlier.trouble;
    } else this.tracks.record(this.shown);
    ahead.on(MotionStopped, ({ message }) => void (this.trouble ??= { tick: this.frontier + 1, message }));
    ahead.on(Fired, ({ entity, shots }) => this.tracks.noteShots(ahead, entity, shots));
  }

  /** Why the run or its trajectories were cut short, or that a motion was stopped. */
  get notice(): string {
    const { fullAt } = this.tracks;
    const tooMany = `Trajectories are drawn up to ${(fullAt / HZ).toFixed(1)} s, since there are so many.`;
    return this.trouble?.message ?? (fullAt < Infinity ? tooMany : '');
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
      this.trouble = {
        tick: this.end + 1,
        message: `The run was stopped at ${(this.end / HZ).toFixed(2)} s: ${cause}`,
      };
      return;
    }
    this.frontier++;
    this.tracks.record(ahead);
    this.keyframes.offer(ahead);
  }

  /** Goes some way toward a tick within the frontier. Returns the world once it is there. */
  approach(tick: number): World | undefined {
    const { ahead, shown, keyframes } = this;
    if (ahead.tick === tick && tick > 0) return ahead;
    if (tick === 0) this.placeAtStart();
    else if (shown.tick > tick || shown.tick < keyframes.before(tick))
      keyframes.restore(shown, keyframes.before(tick));
    else if (shown.tick < tick) {
      if (shown.tick === 0) keyframes.restore(shown, 0);
      shown.step(1 / HZ);
    }
    return shown.tick === tick ? shown : undefined;
  }

  frameOf(world: World, selected: Entity): Frame {
    return {
      tick: world.tick,
      isLast: world.tick === this.end,
      movers: moversOf(world, this.ids, this.tracks),
      description: selected ? describe(world, selected, this.ids) : undefined,
    };
  }

  /** An entity on a path is not there until the first step, so tick 0 is shown with each put where its motions begin. */
  private placeAtStart(): void {
    this.keyframes.restore(this.shown, 0);
    for (const entity of this.shown.view(Position)) advanceEntity(this.shown, entity, 0);
  }
}
