import { Frozen, MotionStopped, Position, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectError, faultPaths } from '../../../test/support/errors';
import { backends, expectAt, rates, record, run, worldWith } from '../../../test/support/worlds';
import { defineScript, MovementScript, scriptedMovement, ScriptFinished } from '../src';

const boss = {
  name: 'boss_phase1',
  commands: [
    { type: 'moveTo', x: 800, y: 300, speed: 200 },
    { type: 'wait', duration: 1.0 },
    { type: 'moveTo', x: 600, y: 100, speed: 300 },
    { type: 'wait', duration: 0.5 },
    {
      type: 'loop',
      count: 3,
      commands: [
        { type: 'moveTo', x: 700, y: 200, speed: 400 },
        { type: 'moveTo', x: 500, y: 400, speed: 400 },
      ],
    },
  ],
};

/** The boss's corners as [time, x, y], from (1000, 300). */
const corners = [[0, 1000, 300]];
for (const { x, y, speed, duration } of [
  ...boss.commands.slice(0, 4),
  ...Array(3).fill(boss.commands[4].commands).flat(),
]) {
  const [time, fromX, fromY] = corners.at(-1);
  corners.push(
    duration ? [time + duration, fromX, fromY] : [time + Math.hypot(x - fromX, y - fromY) / speed, x, y],
  );
}
function bossAt(t) {
  const next = corners.findIndex(([time]) => time > t);
  if (next < 0) return corners.at(-1).slice(1);
  const [a, b] = [corners[next - 1], corners[next]];
  return [1, 2].map((k) => a[k] + ((b[k] - a[k]) * (t - a[0])) / (b[0] - a[0]));
}

const moveTo = (x, y, speed) => ({ type: 'moveTo', x, y, speed });
const wait = (duration) => ({ type: 'wait', duration });
const nest = (depth, inner) =>
  depth === 0 ? inner : { type: 'loop', count: 1, commands: [nest(depth - 1, inner)] };

describe.each(backends)('scripts on %s', (backend) => {
  function start(commands, ...more) {
    const world = worldWith([scriptedMovement()], { backend });
    const script = defineScript(Array.isArray(commands) ? { commands } : commands);
    return [world, world.spawn(Position(), ...more, MovementScript({ script })), script];
  }

  it.each([...rates, 1 / 2.9, 1 / 8])('plays the boss exactly at %d Hz', (hz) => {
    const [world, e, script] = start(boss, Position({ x: 1000, y: 300 }));
    const finished = record(world, ScriptFinished);
    run(world, 8, hz, (t) => expectAt(world, e, ...bossAt(t), 0.001));
    expect([world.get(e, Position), world.get(e, Velocity)]).toEqual([
      { x: 500, y: 400 },
      { dx: 0, dy: 0 },
    ]);
    expect(finished).toMatchObject([{ entity: e, script }]);
    expect(finished[0].time - corners.at(-1)[0]).toBeLessThan(1 / hz);
    expect(world.has(e, MovementScript)).toBe(false);
  });

  it.each([...rates, 0.25])('keeps a velocity through waits and past the end at %d Hz', (hz) => {
    const commands = [
      wait(0.5),
      { type: 'stop' },
      wait(0.25),
      { type: 'setVelocity', dx: 0, dy: 10 },
      { type: 'accelerate', ax: 100, ay: 0, duration: 1.01 },
      wait(0.24),
    ];
    const [world, e] = start(commands, Velocity({ dx: -20 }));
    run(world, 4, hz);
    expectAt(world, e, -10 + 50 * 1.01 ** 2 + 101 * 2.24, 32.5);
    expect(world.get(e, Velocity)).toEqual({ dx: 101, dy: 10 });
  });

  it('keeps Velocity true, and ends a move on the tick that it is due', () => {
    const [world, e] = start([moveTo(0, 0, 1), moveTo(30, 40, 50), wait(1)]);
    run(world, 59 / 60);
    expect(world.get(e, Velocity)).toEqual({ dx: 30, dy: 40 });
    world.step(1 / 60);
    expect([world.get(e, Position), world.get(e, Velocity)]).toEqual([
      { x: 30, y: 40 },
      { dx: 0, dy: 0 },
    ]);
  });

  it('nests loops, skips a count of 0 and runs one with no count for ever', () => {
    const step = { type: 'moveBy', x: 1, duration: 0.01 };
    const [world, e] = start([
      { type: 'loop', count: 0, commands: [moveTo(0, 999, 1)] },
      { type: 'loop', count: 3, commands: [{ type: 'loop', count: 4, commands: [step] }, nest(63, step)] },
      { type: 'loop', commands: [{ type: 'moveBy', y: 1, duration: 1 }] },
    ]);
    world.step(1000.15);
    expectAt(world, e, 15, 1000);
  });

  it('re-aims after a teleport, even one made while frozen', () => {
    const [world, e] = start([moveTo(100, 0, 100), wait(9)]);
    run(world, 0.5);
    world.add(e, Frozen({ duration: 1 }));
    run(world, 0.5);
    world.set(e, Position, { x: 100, y: 200 });
    run(world, 1.5);
    expectAt(world, e, 100, 100);
    run(world, 1);
    expectAt(world, e, 100, 0, 0);
  });

  it('takes up a velocity that the game sets during a wait, but not during a move', () => {
    const [world, e] = start([moveTo(10, 0, 10), wait(9)]);
    for (let i = 0; i < 2; i++) {
      run(world, 0.5);
      world.set(e, Velocity, { dy: 8 });
      run(world, 0.5);
    }
    expectAt(world, e, 10, 4);
  });

  it.each(['add', 'set'])('restarts or swaps mid-command with %s', (call) => {
    const [world, e, script] = start([wait(1), moveTo(100, 0, 10)]);
    const swap = (to) =>
      call === 'add'
        ? world.add(e, MovementScript({ script: to }))
        : world.set(e, MovementScript, { script: to });
    run(world, 2);
    swap(script);
    run(world, 2);
    expectAt(world, e, 20, 0);
    swap(defineScript({ commands: [moveTo(20, 30, 10)] }));
    run(world, 1);
    expectAt(world, e, 20, 10);
  });

  it.each([
    ['moves that are already there', [{ type: 'loop', commands: [moveTo(5, 5, 100)] }]],
    ['a huge count', [{ type: 'loop', count: 4e9, commands: [] }]],
    ['vanishing waits', [{ type: 'loop', commands: [wait(2e-9)] }]],
  ])('stops and reports a loop of %s, and the world goes on', (_, commands) => {
    const [world, e] = start(commands);
    const other = world.spawn(Position(), Velocity({ dx: 1 }));
    const [stopped, finished] = [record(world, MotionStopped), record(world, ScriptFinished)];
    run(world, 1);
    expect(stopped).toMatchObject([
      { entity: e, code: 'LIMIT_EXCEEDED', message: expect.stringContaining('100000') },
    ]);
    expect([finished, world.has(e, MovementScript)]).toEqual([[], false]);
    expectAt(world, other, 1, 0);
  });

  it('runs up to the limit of commands at once', () => {
    const [world] = start([{ type: 'loop', count: 99_999, commands: [{ type: 'stop' }] }]);
    const finished = record(world, ScriptFinished);
    world.step(1 / 60);
    expect(finished).toHaveLength(1);
  });
});

describe('a bad script', () => {
  it('gets every fault, with its path', () => {
    const bad = structuredClone(boss);
    bad.commands[4].commands[0].speed = -300;
    bad.commands[1] = { type: 'wiat', duration: 1 };
    bad.commands[2] = { type: 'moveTo', x: '600', y: NaN, sped: 300 };
    bad.commands[3] = null;
    bad.commands[4].count = 1.5;
    const { message, faults } = expectError('INVALID_DATA', () => defineScript(bad));
    expect(faults.map(({ path }) => path)).toEqual([
      'commands[1].type',
      'commands[2].sped',
      'commands[2].x',
      'commands[2].y',
      'commands[2].speed',
      'commands[3]',
      'commands[4].count',
      'commands[4].commands[0].speed',
    ]);
    expect(message).toContain('commands[4].commands[0].speed must be above 0 (got -300)');
    expect(message).toMatch(/Did you mean "wait"[^]*Did you mean "speed"/);
  });

  it('is refused whatever its shape', () => {
    expect(faultPaths(() => defineScript(null))).toEqual(['']);
    expect(faultPaths(() => defineScript({ name: 5, comands: [] }))).toEqual(['comands', 'name', 'commands']);
    expect(
      faultPaths(() => defineScript({ commands: [{ tpye: 'stop' }, {}, { type: 'constructor' }] })),
    ).toEqual(['commands[0].tpye', 'commands[1].type', 'commands[2].type']);
    expect(faultPaths(() => defineScript({ commands: [{ ...moveTo(1, 1, 1), duration: 1 }] }))).toEqual([
      'commands[0].duration',
    ]);
  });

  it('is refused for an endless loop that cannot take time', () => {
    for (const commands of [
      [],
      [{ type: 'stop' }, wait(0)],
      [{ type: 'loop', count: 0, commands: [wait(1)] }],
    ]) {
      expect(faultPaths(() => defineScript({ commands: [{ type: 'loop', commands }] }))).toEqual([
        'commands[0]',
      ]);
    }
  });

  it('is refused past 64 levels, or if it contains itself', () => {
    expectError('LIMIT_EXCEEDED', () => defineScript({ commands: [nest(65, wait(1))] }), /64/);
    const cyclic = { type: 'loop', commands: [] };
    cyclic.commands.push(cyclic);
    expectError('LIMIT_EXCEEDED', () => defineScript({ commands: [cyclic] }));
  });
});

it('copies its data, and is known by its content', () => {
  const data = structuredClone(boss);
  const script = defineScript(data);
  data.commands[0].x = 0;
  expect(script.id).toBe(defineScript(boss).id);
  expect(script.source).toEqual({ commands: boss.commands });
});
