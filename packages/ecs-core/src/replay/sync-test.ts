import type { Asset } from '../assets/asset';
import { checkArgument, u32 } from '../components/field';
import { describeValue, KinemaError, type Difference } from '../errors';
import { isPlainObject } from '../json';
import { compareSnapshots, differencesIn } from '../snapshot/compare';
import { checkOptions } from '../suggest';
import type { World } from '../world';
import { checked, type Advance, inputFrom, inputToJson } from './advance';

/** The options of `createSyncTest`. */
export interface SyncTestOptions<Input = void> {
  /** The game's tick. */
  advance: Advance<Input>;
  /** How many ticks each rollback goes back. Default 8. */
  distance?: number;
}

/** Finds state that a snapshot misses, by running every tick several times. */
export interface SyncTest<Input = void> {
  /** Runs a tick on a copy of the input, which must be plain JSON data, rolls back, and runs on to the present again. Throws `DESYNC`, with a `difference`, if a tick comes out otherwise. */
  step(input: Input): void;
  /** True while ticks are run again: the time for a game to play no sounds. */
  readonly replaying: boolean;
}

interface Outcome {
  bytes: Uint8Array<ArrayBuffer>;
  events: { name: string; payload: unknown }[];
}

/** A copy of an event's plain data. Other objects are not the simulation's, and are left out. */
function plainCopy(value: unknown, depth = 4): unknown {
  if (typeof value !== 'object' || !value) return typeof value === 'function' ? undefined : value;
  if ((value as Asset).isAsset) return (value as Asset).id;
  if (depth === 0 || !(Array.isArray(value) || isPlainObject(value))) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plainCopy(inner, depth - 1)]));
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const [left, right] = [a, b].map(({ buffer, length }) => new Int32Array(buffer, 0, length / 4));
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return at === left.length && at === right.length;
}

function compare(tick: number, first: Outcome, again: Outcome): Difference | undefined {
  const inState = sameBytes(first.bytes, again.bytes)
    ? undefined
    : compareSnapshots(first.bytes, again.bytes);
  for (let i = 0; !inState && i < Math.max(first.events.length, again.events.length); i++) {
    const [was, is] = [first.events[i], again.events[i]];
    const { name, payload } = was ?? is;
    const entity = Number((payload as { entity?: number } | undefined)?.entity) || 0;
    const [found] =
      was?.name === is?.name
        ? differencesIn(entity, `event ${name}`, payload, is.payload)
        : differencesIn(entity, `event ${i}`, was?.name, is?.name);
    if (found) return { tick, ...found };
  }
  return inState;
}

function desync(difference: Difference): KinemaError {
  const { tick, entity, field, expected, actual } = difference;
  const where = `Tick ${tick} came out otherwise after a rollback: ${field}${entity ? ` of entity ${entity}` : ''}`;
  const message = `${where} was ${describeValue(expected)}, and is now ${describeValue(actual)}. Keep all state in components, resources and world.random.`;
  return new KinemaError('DESYNC', message, [], difference);
}

/** Starts a sync test from the world's present state. From then on, change the world only in `advance`. */
export function createSyncTest<Input = void>(world: World, options: SyncTestOptions<Input>): SyncTest<Input> {
  checkOptions('A sync test', options, ['advance', 'distance']);
  const { distance = 8 } = options;
  const advance = checked(options.advance);
  checkArgument('distance', u32(1, { min: 1 }), distance);
  const unchecked = { integrity: false };
  world.flush();
  let base = world.snapshot(unchecked);
  let spare = base.slice().buffer;
  let replaying = false;
  const history: (Outcome & { json: string })[] = [];

  function run(json: string, buffer?: ArrayBufferLike): Outcome {
    const events: Outcome['events'] = [];
    world.parts.events.witness = (name, payload) => events.push({ name, payload: plainCopy(payload) });
    try {
      advance(world, inputFrom<Input>(json));
      world.flush();
    } finally {
      world.parts.events.witness = undefined;
    }
    return { events, bytes: world.snapshot({ buffer, ...unchecked }) };
  }

  return {
    get replaying() {
      return replaying;
    },
    step(input) {
      const json = inputToJson(input);
      history.push({ json, ...run(json) });
      if (history.length > distance) base = history.shift()!.bytes;
      replaying = true;
      try {
        world.restore(base, unchecked);
        for (const first of history) {
          const again = run(first.json, spare);
          const difference = compare(world.tick, first, again);
          if (difference) throw desync(difference);
          spare = again.bytes.buffer as ArrayBuffer;
        }
      } finally {
        replaying = false;
      }
    },
  };
}
