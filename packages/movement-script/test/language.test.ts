import { definePlugin, f32 } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, linePath, PathMarkerPassed } from '@kinema/movement-bezier';
import {
  defineCommand,
  MotionStopped,
  Parent,
  Position,
  provideCommand,
  Velocity,
} from '@kinema/movement-core';
import { Polar } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused, faultPaths } from '../../../test/support/errors';
import { thorough } from '../../../test/support/sizes';
import { expectAt, longestMove, rates, record, run, worldWith } from '../../../test/support/worlds';
import { defineScript, MovementScript, scriptedMovement, ScriptEmitted, signal } from '../src';

/** A stranger's command with state: it sinks by a depth in one second. */
const sink = defineCommand({
  type: 'sink',
  fields: { depth: f32(10, { min: 0 }) },
  stateSize: 1,
  takesTime: () => true,
  start: ({ state, at }, { depth }) => ((state[at] = depth), 1),
  advance: ({ body, state, at, dt }) => ((body.y += state[at] * dt), (body.dy += state[at]), true),
});
const plugins = [
  scriptedMovement(),
  bezierMovement(),
  definePlugin({ name: 'acme', provides: [provideCommand(sink)] }),
];
const rail = linePath(
  [
    { x: 100, y: 0 },
    { x: 200, y: 0 },
  ],
  { name: 'rail', markers: [{ name: 'half', at: 0.5 }] },
);
const define = (data, assets = [rail]) =>
  defineScript(Array.isArray(data) ? { commands: data } : data, { plugins, assets });
const by = (x, y, duration, more) => ({ type: 'moveBy', x, y, duration, ...more });
const wait = (duration) => ({ type: 'wait', duration });

function start(data, { seed, assets, target = { x: 300, y: 400 } } = {}) {
  const world = worldWith(plugins, { seed });
  return [
    world,
    world.spawn(
      Position(),
      MovementScript({ script: define(data, assets), target: target ? world.spawn(Position(target)) : 0 }),
    ),
  ];
}

describe.each([...rates, 0.5])('at %d Hz', (hz) => {
  it('moves by a duration with easing', () => {
    const [world, e] = start([
      wait(0.21),
      { type: 'moveTo', x: 100, y: 0, duration: 2, ease: 'easeInQuad' },
      by(0, 7, 0),
    ]);
    run(world, 2, hz);
    expectAt(world, e, 25 * 1.79 ** 2, 0);
    expect(world.get(e, Velocity).dx).toBeCloseTo(50 * 1.79, 3);
    run(world, 2, hz);
    expectAt(world, e, 100, 7, 0);
  });

  it('moves toward a target, aims at it, and changes speed', () => {
    const [world, e] = start([
      { type: 'moveToward', stopShort: 450, speed: 100 },
      { type: 'moveToward', distance: 50, duration: 0.25 },
      { type: 'aim', speed: 100, angle: '180deg' },
      { type: 'changeSpeed', speed: 0, duration: 0.5 },
    ]);
    run(world, 2, hz);
    expectAt(world, e, 45, 60);
    expect(world.get(e, Velocity)).toEqual({ dx: 0, dy: 0 });
  });

  it('adds parallel moves, and ends with the last branch or the first', () => {
    const branches = [
      by(100, 0, 1),
      { type: 'sequence', commands: [wait(0.11), by(0, 30, 0.3, { ease: 'easeOutBounce' })] },
    ];
    const [world, e] = start([
      { type: 'parallel', commands: branches },
      { type: 'parallel', until: 'first', commands: branches },
      by(0, 1000, 1),
    ]);
    run(world, 2, hz);
    expectAt(world, e, 141, 60 + 590);
  });

  it('calls routines and other scripts with parameters', () => {
    const hop = defineScript({ name: 'hop', params: { height: 1 }, commands: [by(0, '-$height', 0.1)] });
    const routines = {
      step: {
        params: { size: 5, times: 1 },
        commands: [
          { type: 'loop', count: '$times', commands: [by('$size', 0, 0.1)] },
          { type: 'call', name: 'hop', args: { height: '$size' } },
        ],
      },
    };
    const commands = [
      { type: 'call', name: 'step' },
      { type: 'call', name: 'step', args: { size: 20, times: '$laps' } },
      by('$laps', 0, 0.1),
    ];
    const [world, e] = start({ params: { laps: 3 }, routines, commands }, { assets: [hop] });
    run(world, 2, hz);
    expectAt(world, e, 68, -25);
  });

  it("runs a plugin's commands", () => {
    const [world, e] = start([
      { type: 'followPath', path: 'rail', speed: 200, relative: true, rotation: '90deg' },
      { type: 'sink' },
      { type: 'followPath', path: 'rail', duration: 1 },
    ]);
    const passed = record(world, PathMarkerPassed);
    run(world, 1, hz);
    expectAt(world, e, 0, 105);
    run(world, 1, hz);
    expectAt(world, e, 150, 0);
    expect(passed).toHaveLength(2);
  });

  it('gives way to a path, and then re-aims from where it stands', () => {
    const [world, e] = start([{ type: 'moveTo', x: 200, y: 500, speed: 100 }]);
    run(world, 0.5, hz);
    world.add(e, BezierPath({ path: rail, duration: 0.33 }));
    run(world, 2, hz);
    expectAt(world, e, 200, 167);
  });
});

it('waits for a signal, keeps one that comes early, and can give up', () => {
  const until = (name, timeout) => ({ type: 'waitUntil', signal: name, timeout });
  const [world, e] = start([
    { type: 'parallel', commands: [until('a'), until('a')] },
    by(1, 0, 1),
    until('b'),
    by(1, 0, 1),
    until('a', 0.5),
    by(1, 0, 1),
  ]);
  run(world, 5);
  expect([
    signal(world, e, 'b'),
    signal(world, e, 'a'),
    signal(world, e, 'unknown'),
    signal(world, world.spawn(), 'a'),
  ]).toEqual([true, true, false, false]);
  run(world, 3);
  expectAt(world, e, 2.5, 0);
  expectError('INVALID_VALUE', () => signal(world, e, 5));
});

it.each([
  [false, 50, 30],
  [true, 80, 0],
])('breaks off a move on a signal (resume: %s)', (resume, x, y) => {
  const [world, e] = start([
    {
      type: 'interruptible',
      signal: 'hit',
      resume,
      commands: [{ type: 'moveTo', x: 80, y: 0, speed: 50 }],
      onSignal: [by(0, 30, 0.5), { type: 'emit', name: 'ouch', value: 2 }],
    },
  ]);
  const events = record(world, ScriptEmitted);
  run(world, 1);
  signal(world, e, 'hit');
  run(world, 2);
  expectAt(world, e, x, y);
  expect(events).toMatchObject([{ entity: e, name: 'ouch', value: 2, time: expect.closeTo(1.5) }]);
});

it('keeps its timing and its goal when a timed move is pushed off course', () => {
  const [world, e] = start([
    { type: 'moveTo', x: 100, y: 0, duration: 1, ease: 'easeInOutBack' },
    by(0, 10, 1),
  ]);
  for (const y of [40, 3]) {
    run(world, 0.75);
    world.set(e, Position, { y });
  }
  run(world, 0.5);
  expectAt(world, e, 100, 8);
});

it('draws random ranges by the seed, at any rate', () => {
  const endOf = (seed, hz) => {
    const [world, e] = start(
      [
        {
          type: 'loop',
          count: { random: [3, 5] },
          commands: [by({ random: [10, 20] }, 1, { random: [0.1, 0.2] })],
        },
      ],
      { seed },
    );
    run(world, 2, hz);
    return world.get(e, Position);
  };
  expect(endOf(1, 20)).toEqual(endOf(1, 144));
  const ends = Array.from({ length: 30 }, (_, seed) => endOf(seed, 20));
  expect(new Set(ends.map(({ y }) => y))).toEqual(new Set([3, 4, 5]));
  expect(ends.every(({ x, y }) => x >= 10 * y && x < 20 * y)).toBe(true);
});

it('stays put without a target, and is destroyed on request', () => {
  const [world, e] = start([{ type: 'moveToward', speed: 5 }, wait(1), { type: 'destroy' }], {
    target: null,
  });
  run(world, 0.9);
  expectAt(world, e, 0, 0, 0);
  run(world, 0.1);
  expect(world.isAlive(e)).toBe(false);
});

it("carries its source and every command's state into a new world", () => {
  const hop = define({
    name: 'hop',
    commands: [{ type: 'followPath', path: 'rail', duration: 1, relative: true }],
  });
  const [world, e] = start(
    [
      {
        type: 'parallel',
        commands: [
          { type: 'sink', depth: { random: [1, 99] } },
          { type: 'call', name: 'hop' },
        ],
      },
      { type: 'waitUntil', signal: 'go' },
      by(5, 5, 1),
    ],
    { assets: [hop] },
  );
  run(world, 0.4);
  signal(world, e, 'go');
  const copy = worldWith(plugins, { backend: 'js' });
  copy.restore(world.snapshot());
  for (const each of [world, copy]) run(each, 1.1);
  expect(copy.checksum()).toBe(world.checksum());
  expect(copy.get(e, Position).x).toBeCloseTo(102.5);
});

it('stops a script whose parameter turns out wrong', () => {
  const [world] = start({
    params: { speed: -1 },
    commands: [{ type: 'moveTo', x: 1, y: 1, speed: '$speed' }],
  });
  const stopped = record(world, MotionStopped);
  world.step(1);
  expect(stopped).toMatchObject([
    { code: 'INVALID_VALUE', message: expect.stringContaining('commands[0].speed, which must be above 0') },
  ]);
});

it('names the faults of the fuller language', () => {
  const call = (name, args) => ({ type: 'call', name, args });
  const data = {
    routines: { a: { commands: [call('a')] }, b: { params: { n: 1 }, commands: [wait('$m')] } },
    commands: [
      call('c'),
      call('b', { k: 1 }),
      wait({ random: [2, 1] }),
      wait({ random: [-1] }),
      { type: 'sink', depth: -1 },
      { type: 'followPath', path: 'rial', speed: 1 },
      { type: 'waitUntil', signal: '' },
    ],
  };
  expect(faultPaths(() => define(data)).sort()).toEqual([
    'commands[0].name',
    'commands[1].args.k',
    'commands[2].duration.random',
    'commands[3].duration.random',
    'commands[4].depth',
    'commands[5].path',
    'commands[6].signal',
    'routines.a.commands[0].name',
    'routines.b.commands[0].duration',
  ]);
  expectError('INVALID_DATA', () => defineScript({ commands: [{ type: 'followPath' }] }), /plugins/);
  expectError(
    'PLUGIN_CONFLICT',
    () =>
      defineScript(
        { commands: [] },
        { plugins: [...plugins, { name: 'copycat', provides: [provideCommand(sink)] }] },
      ),
    /copycat/,
  );
  const doubling = Object.fromEntries(
    Array.from({ length: 20 }, (_, i) => [
      `r${i}`,
      { commands: [{ type: 'parallel', commands: i ? [call(`r${i - 1}`), call(`r${i - 1}`)] : [] }] },
    ]),
  );
  expectError('LIMIT_EXCEEDED', () => define({ routines: doubling, commands: [call('r19')] }));
});

it('does not jump when a wave or a parent is taken from an absolute path', () => {
  const [world, scripted] = start([{ type: 'followPath', path: 'rail', duration: 20 }]);
  world.use(sineMovement()).add(scripted, Wave({ amplitude: 30, frequency: 1.5 }));
  const entity = world.spawn(Position({ y: 100 }));
  const child = world.spawn(
    BezierPath({ path: rail, duration: 20 }),
    Parent({ entity, onParentDeath: 'release' }),
  );
  run(world, 1);
  world.remove(scripted, Wave);
  expect(longestMove(world, scripted, 1, 1000)).toBeLessThan(0.1);
  world.destroy(entity);
  expect(longestMove(world, child, 1, 1000)).toBeLessThan(0.31);
  expectAt(world, scripted, 115, 0);
  expectAt(world, child, 115, 100);
});

it.each([...rates, 0.5])('hands over to polar motion at %d Hz', (hz) => {
  const [world, e] = start([{ type: 'moveTo', x: 100, y: 0, duration: 0.413 }]);
  world.add(e, Polar({ speed: 60, turnRate: 1, acceleration: 30 }));
  run(world, 2, hz);
  const t = 1.587;
  expectAt(world, e, 100 + 30 * (Math.cos(t) + t * Math.sin(t) - 1), 30 * (Math.sin(t) - t * Math.cos(t)));
  expectRefused(world, 'INVALID_VALUE', () => world.set(e, Polar, { speed: 1e39 }), /Polar\.speed/);
});

it.runIf(thorough)('does not hang on a step of years', () => {
  const [world] = start([{ type: 'loop', commands: [wait(1)] }]);
  const stopped = record(world, MotionStopped);
  world.step(1e9);
  expect(stopped).toMatchObject([{ message: expect.stringContaining('in one step') }]);
});
