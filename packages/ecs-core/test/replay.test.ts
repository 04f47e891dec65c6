import { describe, expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import {
  compareSnapshots,
  createPlayback,
  createRecorder,
  createSyncTest,
  createWorld,
  defineComponent,
  defineEvent,
  definePlugin,
  defineResource,
  defineTag,
  f64,
  list,
} from '../src';

const Counter = defineComponent('Counter', { total: f64(), history: list() });
const Score = defineResource('Score', { points: [0] });
const Marked = defineTag('Marked');
const Rang = defineEvent('Rang');

/** Two counters. The input is added to the second, and `extra` is a further system. */
function game(extra = () => {}) {
  const world = createWorld().use(
    definePlugin({ name: 'game', systems: [{ name: 'extra', run: (world) => extra(world, e) }] }),
  );
  const [, e] = [world.spawn(Counter()), world.spawn(Counter())];
  return { world, e, total: () => world.get(e, Counter).total };
}

function advance(world, input) {
  world.view(Counter).each((entity, counter) => entity === 2 && (counter.total += input?.add ?? 0));
  world.step(1);
}

describe('the sync test', () => {
  it('runs each tick once more for each tick of its distance, and ends where a plain run does', () => {
    const runs = [];
    const { world, total } = game((world) => runs.push(`${world.tick}${sync.replaying ? ' again' : ''}`));
    const sync = createSyncTest(world, { advance, distance: 2 });
    for (const add of [1, 10, 100]) sync.step({ add });
    expect(runs).toEqual(['0', '0 again', '1', '0 again', '1 again', '2', '1 again', '2 again']);
    expect([world.tick, total()]).toEqual([3, 111]);
  });

  // Each hides a count in a closure, and shows it from tick 5 on. `n` is 0 the first time that tick 5 runs, and then 1.
  it.each([
    [(world, e, n) => world.set(e, Counter, { total: n }), 2, 'Counter.total', 0, 1],
    [(world, e, n) => world.storage(Counter).columns.history[1].push(7, n), 2, 'Counter.history[1]', 0, 1],
    [(world, e, n) => n && world.add(e, Marked), 2, 'Marked', false, true],
    [(world, e, n) => n && world.destroy(e), 2, 'alive', true, false],
    [(world, e, n) => (world.resource(Score).points[0] = n), 0, 'resource Score.points[0]', 0, 1],
    [
      (world, e, n) => n && world.random('dice').next(),
      0,
      'random stream dice',
      undefined,
      expect.any(String),
    ],
    [(world, e, n) => n && world.destroy(world.spawn()), 0, 'free slots[0]', undefined, 3],
    [(world, e, n) => n && (world.remove(1, Counter), world.add(1, Counter())), 1, 'row in Counter', 0, 1],
    [
      (world, entity, times) => world.emit(Rang, { entity, bell: { times }, sprite: new Map() }),
      2,
      'event Rang.bell.times',
      0,
      1,
    ],
    [(world, entity, n) => n && world.emit(Rang, { entity }), 2, 'event 0', undefined, 'Rang'],
  ])(
    'catches hidden state, and names the tick, entity and field (%#)',
    (show, entity, field, expected, actual) => {
      let hidden = 0;
      const { world } = game((world, e) => world.tick >= 4 && show(world, e, hidden++));
      const sync = createSyncTest(world, { advance });
      for (let i = 0; i < 4; i++) sync.step();
      const { difference, message } = expectError('DESYNC', () => sync.step(), /^Tick 5 /);
      expect(difference).toEqual({ tick: 5, entity, field, expected, actual });
      expect(message).toContain(entity ? `${field} of entity ${entity} was` : `${field} was`);
    },
  );

  it('refuses wrong options, and an advance that does not step once', () => {
    const { world } = game();
    expectError('UNKNOWN_FIELD', () => createSyncTest(world, { advance, distanse: 2 }), /"distance"/);
    expectError('INVALID_VALUE', () => createSyncTest(world, { advance, distance: 0 }));
    expectError('INVALID_VALUE', () => createSyncTest(world, {}), /advance/);
    expectError('INVALID_VALUE', () => createSyncTest(world, { advance() {} }).step(), /stepped 0 times/);
  });
});

describe('a replay', () => {
  // The total after n ticks is then a triangular number: each input is held for two ticks.
  const totalAt = (n) => Math.floor(n / 2) * Math.floor((n - 1) / 2) + 0;
  function recorded(options) {
    const { world } = game();
    world.step(1);
    const recorder = createRecorder(world, { advance, ...options });
    for (let i = 0; i < 100; i++) recorder.step(i < 2 ? undefined : { add: Math.floor(i / 2) });
    expect(recorder.length).toBe(100);
    return { world, recorder, bytes: recorder.save() };
  }

  it('plays to the same bits in another world, and seeks both ways from its keyframes', () => {
    const original = recorded();
    let steps = 0;
    const { world, total } = game(() => steps++);
    const player = createPlayback(world, original.bytes, { advance, keyframeInterval: 10 });
    while (player.step()) expect(total()).toBe(totalAt(player.position));
    expect([player.length, player.position, player.divergedAt, player.simulationVersion]).toEqual([
      100,
      100,
      undefined,
      2,
    ]);
    expect(compareSnapshots(original.world.snapshot(), world.snapshot())).toBeUndefined();
    for (const [goal, cost] of [
      [37, 7],
      [39, 2],
      [0, 0],
      [95, 5],
      [99, 4],
    ]) {
      steps = 0;
      player.seek(goal);
      expect([player.position, total(), steps]).toEqual([goal, totalAt(goal), cost]);
    }
    expectRefused(world, 'INVALID_VALUE', () => player.seek(101), /at most 100/);
  });

  it.each([
    [1, 42],
    [25, 50],
  ])(
    'plays on in a changed game, and tells where it first diverges (checked every %d ticks)',
    (checkInterval, at) => {
      const { world } = game((world) => world.tick === 42 && world.resource(Score).points.push(1));
      const player = createPlayback(world, recorded({ checkInterval }).bytes, { advance });
      player.seek(100);
      expect([player.position, player.divergedAt]).toEqual([100, at]);
    },
  );

  it('holds the tick in which a system threw', () => {
    const failing = (world) => world.tick === 1 && world.set(99, Counter, {});
    const recorder = createRecorder(game(failing).world, { advance });
    recorder.step({ add: 1 });
    expectError('DEAD_ENTITY', () => recorder.step({ add: 2 }));
    const { world, total } = game(failing);
    const player = createPlayback(world, recorder.save(), { advance });
    expectError('DEAD_ENTITY', () => player.seek(2));
    expect([total(), player.divergedAt]).toEqual([3, undefined]);
  });

  it('refuses an input that is not data, a step behind its back, and bytes that are not a whole replay', () => {
    const { world, recorder, bytes } = recorded();
    expectRefused(world, 'INVALID_VALUE', () => recorder.step({ add: NaN }), /input/);
    world.step(1);
    expectRefused(world, 'INVALID_VALUE', () => recorder.step(), /only through the recorder/);
    const open = (given) => () => createPlayback(world, given, { advance });
    expectRefused(world, 'BAD_REPLAY', open(world.snapshot()), /not a Kinema replay/);
    expectRefused(world, 'BAD_REPLAY', open(bytes.subarray(0, 200)), /truncated/);
    expectRefused(world, 'BAD_REPLAY', open(bytes.with(300, bytes[300] ^ 1)), /corrupted/);
    expectRefused(world, 'BAD_REPLAY', open(bytes.with(4, 2)), /later Kinema/);
    expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(bytes), /not a Kinema snapshot/);
  });
});
