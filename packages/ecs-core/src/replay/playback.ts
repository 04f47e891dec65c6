import { checkArgument, u32 } from '../components/field';
import { checkOptions } from '../suggest';
import type { World } from '../world';
import { checked, inputFrom, type Advance } from './advance';
import { readReplay, shortChecksum } from './replay-file';

/** The options of `createPlayback`. */
export interface PlaybackOptions<Input = void> {
  /** The game's tick, as it was when the replay was recorded. */
  advance: Advance<Input>;
  /** Ticks from one snapshot to the next. They are kept in memory while it plays, so that seeking back is quick. Default 300. */
  keyframeInterval?: number;
  /** The names of plugins that the recorded world had and that this one may lack, as for `world.restore`. */
  withoutPlugins?: readonly string[];
}

/** Plays a replay in a world. */
export interface Playback {
  /** How many ticks the replay has. */
  readonly length: number;
  /** How many of them have run. */
  readonly position: number;
  /** The first position found whose state is not the recorded one, as after a change to the game. It plays on all the same. */
  readonly divergedAt: number | undefined;
  /** The simulation version that it was recorded with. */
  readonly simulationVersion: number;
  /** Runs the next tick. Returns false, and does nothing, at the end. */
  step(): boolean;
  /** Goes to a position from 0 to `length`. It may restore a snapshot, and the ticks that it runs deliver their events. */
  seek(position: number): void;
}

/** Puts a world at the start of a replay. The world needs the plugins and handlers of the one that was recorded. */
export function createPlayback<Input = void>(
  world: World,
  replay: Uint8Array,
  options: PlaybackOptions<Input>,
): Playback {
  checkOptions('A playback', options, ['advance', 'keyframeInterval', 'withoutPlugins']);
  const { keyframeInterval = 300, withoutPlugins } = options;
  const advance = checked(options.advance);
  checkArgument('keyframeInterval', u32(1, { min: 1 }), keyframeInterval);
  const { start, inputs, ends, checkInterval, checksums } = readReplay(replay);
  const { simulationVersion } = world.restore(start, { withoutPlugins });
  const first = world.tick;
  const length = ends.at(-1) ?? 0;
  const keyframes = [start];
  /** The index of the input that was last used. */
  let run = 0;
  let furthest = 0;
  let divergedAt: number | undefined;
  const position = (): number => world.tick - first;

  function note(at: number): void {
    if (at !== furthest + 1) return;
    furthest = at;
    if (at % keyframeInterval === 0) keyframes.push(world.snapshot({ integrity: false }));
    if (
      divergedAt === undefined &&
      at % checkInterval === 0 &&
      shortChecksum(world.checksum()) !== checksums[at / checkInterval - 1]
    )
      divergedAt = at;
  }

  function step(): boolean {
    if (position() >= length) return false;
    while (ends[run] <= position()) run++;
    try {
      advance(world, inputFrom<Input>(inputs[run]));
      world.flush();
    } finally {
      note(position());
    }
    return true;
  }

  return {
    length,
    simulationVersion,
    get position() {
      return position();
    },
    get divergedAt() {
      return divergedAt;
    },
    step,
    seek(goal) {
      checkArgument('The position', u32(0, { max: length }), goal);
      const keyframe = Math.min(Math.floor(goal / keyframeInterval), keyframes.length - 1);
      if (position() > goal || position() < keyframe * keyframeInterval) {
        run = 0;
        world.restore(keyframes[keyframe], { integrity: false, withoutPlugins });
      }
      while (position() < goal) step();
    },
  };
}
