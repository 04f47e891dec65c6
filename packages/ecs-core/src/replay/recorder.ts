import { checkArgument, u32 } from '../components/field';
import { fail } from '../errors';
import { checkOptions } from '../suggest';
import type { World } from '../world';
import { checked, type Advance, inputFrom, inputToJson } from './advance';
import { shortChecksum, writeReplay, type Recording } from './replay-file';

/** The options of `createRecorder`. */
export interface RecorderOptions<Input = void> {
  /** The game's tick. */
  advance: Advance<Input>;
  /** Ticks from one checksum to the next. By these a replay tells where it diverges. Default 1. */
  checkInterval?: number;
}

/** Runs a game, and records its inputs. */
export interface Recorder<Input = void> {
  /** Runs a tick. The input must be plain JSON data, and `advance` gets a copy of it, as it will in the replay. */
  step(input: Input): void;
  /** How many ticks have been recorded. */
  readonly length: number;
  /** The replay so far, as bytes that stand alone. Recording can go on. */
  save(): Uint8Array<ArrayBuffer>;
}

/** Starts a recording from the world's present state. From then on, change the world only in `advance`. */
export function createRecorder<Input = void>(world: World, options: RecorderOptions<Input>): Recorder<Input> {
  checkOptions('A recorder', options, ['advance', 'checkInterval']);
  const { checkInterval = 1 } = options;
  const advance = checked(options.advance);
  checkArgument('checkInterval', u32(1, { min: 1 }), checkInterval);
  world.flush();
  const recording: Recording = {
    start: world.snapshot(),
    inputs: [],
    ends: [],
    checkInterval,
    checksums: [],
  };
  const { inputs, ends, checksums } = recording;
  const first = world.tick;
  let length = 0;

  return {
    get length() {
      return length;
    },
    step(input) {
      if (world.tick !== first + length) {
        fail(
          'INVALID_VALUE',
          `The recording is at tick ${first + length}, and the world at ${world.tick}. Step it only through the recorder.`,
        );
      }
      const json = inputToJson(input);
      try {
        advance(world, inputFrom<Input>(json));
        world.flush();
      } finally {
        // A tick in which a system threw has still run, and is the one that a bug report needs.
        if (world.tick === first + length + 1) {
          if (json !== inputs.at(-1)) inputs.push(json);
          ends[inputs.length - 1] = ++length;
          if (length % checkInterval === 0) checksums.push(shortChecksum(world.checksum()));
        }
      }
    },
    save: () => writeReplay(recording),
  };
}
