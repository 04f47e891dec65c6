import { definePrefab } from '@kinema/ecs-core';
import {
  Facing,
  Frozen,
  Lifetime,
  lifetimes,
  MotionStopped,
  Parent,
  Position,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { Acceleration, Polar } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { describe, expect, it } from 'vitest';
import { expectError, faultPaths } from '../../../test/support/errors';
import { expectAt, rates, record, run, worldWith } from '../../../test/support/worlds';
import { cancelShots, EmitterFinished, emitters, Fired, Formation, Shootable, Shot } from '../src';

const plugins = [emitters(), lifetimes(), scriptedMovement(), sineMovement(), bezierMovement()];
const prefab = definePrefab('bullet', Velocity({ dx: 300 }));
const script = (...commands) => defineScript({ commands }, { plugins });

function start(options) {
  const world = worldWith(plugins, options);
  const shots = [];
  world.on(Fired, (event) => shots.push(...event.shots));
  return [world, shots];
}
const headings = (world, shots) =>
  shots
    .map((e) => world.get(e, Velocity))
    .map(({ dx, dy }) => Math.round((Math.atan2(dy, dx) * 180) / Math.PI) + 0);

describe.each([...rates, 0.5])('at %d Hz', (hz) => {
  it('fires 1,500 shots a minute from a 0.04 s gun', () => {
    const [world, shots] = start();
    world.spawn(Position(), Shootable({ prefab, interval: 0.04 }));
    run(world, 60, hz);
    expect(shots).toHaveLength(1500);
    expect(world.get(shots[0], Velocity)).toEqual({ dx: 300, dy: 0 });
  });

  it('fires from where the muzzle then was, and advances each shot by the rest of the tick', () => {
    const [world, shots] = start();
    const weaving = definePrefab('weaving', prefab, Wave({ amplitude: 9, frequency: 5 }));
    world.spawn(
      Position(),
      Velocity({ dy: 50 }),
      Acceleration({ ay: 400 }),
      Shootable({ prefab: weaving, interval: 0.07, muzzleX: 4 }),
    );
    run(world, 2, hz);
    expect(shots).toHaveLength(29);
    shots.forEach((e, i) => {
      const t = i * 0.07;
      expectAt(world, e, 4 + 300 * (2 - t), 50 * t + 200 * t * t + 9 * Math.sin(5 * (2 - t)));
    });
  });

  it("follows the emitter's clock, and stops at the end of its life", () => {
    const [world, shots] = start();
    world.spawn(
      Position(),
      Frozen({ duration: 0.31 }),
      TimeScale({ factor: 0.5 }),
      Lifetime({ duration: 0.51 }),
      Shootable({ prefab, interval: 0.1 }),
    );
    run(world, 2, hz);
    expect(shots).toHaveLength(6);
    shots.forEach((e, i) => expectAt(world, e, 300 * (2 - 0.31 - 0.2 * i), 0));
  });

  it("follows a shot's own clock, life and guns", () => {
    const [world, shots] = start();
    const splitter = Shootable({
      prefab,
      delay: 0.25,
      angle: Math.PI / 2,
      volleys: 1,
      destroyWhenDone: true,
    });
    world.spawn(
      Shootable({
        prefab: definePrefab('shell', prefab, Frozen({ duration: 0.13 }), TimeScale({ factor: 2 }), splitter),
        interval: 0.33,
        volleys: 2,
      }),
    );
    world.spawn(
      Shootable({
        prefab: definePrefab('spark', prefab, Lifetime({ duration: 0.2 })),
        interval: 0.35,
        volleys: 3,
      }),
    );
    run(world, 2, hz);
    const alive = shots.filter((e) => world.isAlive(e));
    expect(alive).toHaveLength(2);
    alive.forEach((e, i) => expectAt(world, e, 75, 300 * (2 - 0.33 * i - 0.13 - 0.125)));
  });

  it('fires bursts', () => {
    const [world, shots] = start();
    world.spawn(Shootable({ prefab, interval: 0.1, burst: 3, burstPause: 0.45 }));
    run(world, 2, hz);
    expect(shots.map((e) => Math.round((2 - world.get(e, Position).x / 300) * 100) + 0)).toEqual([
      0, 10, 20, 75, 85, 95, 150, 160, 170,
    ]);
  });

  it('fires from a script, in the screen coordinates of a scrolling camera', () => {
    const [world, shots] = start();
    const entity = world.spawn(Position(), Velocity({ dx: 80 }));
    const volley = (frame) => ({ type: 'fire', prefab, angle: '90deg', frame });
    const boss = script({ type: 'moveTo', x: 100, y: 33, speed: 100 }, volley('world'), volley('parent'), {
      type: 'moveTo',
      x: 0,
      y: 33,
      speed: 100,
    });
    const e = world.spawn(Parent({ entity, x: 100, y: 0 }), MovementScript({ script: boss }));
    run(world, 2, hz);
    expectAt(world, e, 160, 33);
    expectAt(world, shots[0], 100 + 80 * 0.33, 33 + 300 * 1.67);
    expectAt(world, shots[1], 260, 33 + 300 * 1.67);
  });

  it('spawns a staggered formation', () => {
    const [world, members] = start();
    const finished = record(world, EmitterFinished);
    const e = world.spawn(
      Position({ x: 10 }),
      Formation({ prefab, count: 4, interval: 0.21, delay: 0.1, spacingY: 30, destroyWhenDone: true }),
    );
    run(world, 2, hz);
    expect([members.length, world.view(Shot).size, world.isAlive(e), finished.length]).toEqual([
      4,
      0,
      false,
      1,
    ]);
    members.forEach((member, i) => expectAt(world, member, 10 + 300 * (1.9 - 0.21 * i), 30 * i));
  });
});

it.each(rates)("fires from a scripted emitter's true place round a corner at %d Hz", (hz) => {
  const [world, shots] = start();
  const corner = script(
    { type: 'moveTo', x: 123, y: 0, speed: 400 },
    { type: 'moveTo', x: 123, y: 900, speed: 400 },
  );
  world.spawn(
    MovementScript({ script: corner }),
    Shootable({ prefab: definePrefab('mine'), interval: 0.013 }),
  );
  run(world, 1, hz);
  shots.forEach((e, i) => expectAt(world, e, Math.min(5.2 * i, 123), Math.max(5.2 * i - 123, 0)));
});

it.each([
  [{ pattern: 'fan', count: 3, spread: Math.PI / 2 }, [-45, 0, 45]],
  [{ pattern: 'ring', count: 3, angle: Math.PI / 6 }, [30, 150, -90]],
  [{ pattern: 'spiral', count: 2, volleys: 2, angle: 0.1 }, [6, -174, 21, -159]],
  [{ turn: Math.PI / 4, volleys: 3 }, [0, 45, 90]],
  [{ aim: 'facing', angle: Math.PI / 2 }, [147]],
  [{ aim: 'velocity' }, [-90]],
])('fires %o', (values, expected) => {
  const [world, shots] = start();
  world.spawn(
    Position(),
    Velocity({ dy: -1 }),
    Facing({ angle: 1 }),
    Shootable({ prefab, interval: 0.1, volleys: 1, ...values }),
  );
  run(world, 1);
  expect(headings(world, shots)).toEqual(expected);
  for (const e of shots) expect(Math.hypot(...Object.values(world.get(e, Velocity)))).toBeCloseTo(300, 3);
});

it('aims at a target, keeps the last aim when that dies, and turns a polar shot', () => {
  const [world, shots] = start();
  const target = world.spawn(Position({ x: -50, y: 50 }));
  world.spawn(
    Position(),
    Shootable({
      prefab: definePrefab('p', Polar({ speed: 10, angle: 0, acceleration: 20 })),
      interval: 1,
      target,
      radius: 5,
    }),
  );
  run(world, 1);
  world.destroy(target);
  run(world, 1);
  expect(headings(world, shots)).toEqual([135, 135]);
  expectAt(world, shots[0], -65 * Math.SQRT1_2, 65 * Math.SQRT1_2);
});

it('spreads at random by the seed, within its range', () => {
  const spray = (seed, hz) => {
    const [world, shots] = start({ seed });
    world.spawn(
      Shootable({
        prefab,
        interval: 0.1,
        pattern: 'random',
        count: 20,
        spread: Math.PI / 3,
        speedSpread: 50,
      }),
    );
    run(world, 1, hz);
    return shots.map((e) => world.get(e, Velocity));
  };
  expect(spray(1, 20)).toEqual(spray(1, 144));
  expect(spray(1, 60)).not.toEqual(spray(2, 60));
  const [angles, speeds] = [
    spray(1, 60).map(({ dx, dy }) => Math.atan2(dy, dx) / (Math.PI / 6)),
    spray(1, 60).map(({ dx, dy }) => (Math.hypot(dx, dy) - 300) / 50),
  ];
  for (const list of [angles, speeds])
    expect([Math.min(...list), Math.max(...list)]).toEqual([
      expect.closeTo(-0.96, 1),
      expect.closeTo(0.96, 1),
    ]);
});

it('obeys its trigger, and cannot be tapped faster than its interval', () => {
  const [world, shots] = start();
  const e = world.spawn(Shootable({ prefab, interval: 0.25, active: false }));
  run(world, 5);
  expect(shots).toHaveLength(0);
  for (let tick = 0; tick < 60; tick++) {
    world.set(e, Shootable, { active: tick % 3 === 0 });
    world.step(1 / 60);
  }
  expect(shots).toHaveLength(4);
});

it("cancels one emitter's shots, and theirs, even after those between have died", () => {
  const [world] = start();
  const nest = (inner) =>
    definePrefab(
      'nest',
      Shootable({ prefab: inner, pattern: 'ring', count: 2, volleys: 1, destroyWhenDone: true }),
    );
  const [a, b] = [0, 1].map(() => world.spawn(nest(nest(nest(prefab)))));
  run(world, 1);
  expect([
    cancelShots(world, a),
    cancelShots(world, a),
    world.view(Shot).size,
    cancelShots(world, b),
  ]).toEqual([8, 0, 8, 8]);
});

it('stops a runaway chain or gun with a report, and the world goes on', () => {
  const world = worldWith([emitters({ maxChained: 5000 })]);
  const stopped = record(world, MotionStopped);
  let bomb = prefab;
  for (let i = 0; i < 9; i++)
    bomb = definePrefab(`bomb${i}`, Shootable({ prefab: bomb, pattern: 'ring', count: 30, interval: 0.01 }));
  world.destroy(world.spawn(bomb));
  const e = world.spawn(bomb);
  world.step(1 / 60);
  expect(stopped).toMatchObject([
    { code: 'LIMIT_EXCEEDED', message: expect.stringMatching(/bomb.*5000.*maxChained/) },
  ]);
  expect(world.view(Shot).size).toBeLessThanOrEqual(5060);
  cancelShots(world, e);
  world.add(e, Shootable({ prefab, interval: 1e-12 }));
  world.step(1 / 60);
  expect([stopped[1].entity, world.has(e, Shootable), world.view(Shot).size]).toEqual([e, false, 0]);
});

it('stops an emitter whose prefab cannot be spawned', () => {
  const [world] = start();
  const stopped = record(world, MotionStopped);
  world.spawn(Shootable({ prefab: definePrefab('stray', Parent({ entity: 999 })) }));
  world.step(1);
  expect(stopped).toMatchObject([{ code: 'INVALID_VALUE', message: expect.stringContaining('stray') }]);
});

it('refuses bad values by their field', () => {
  expectError(
    'INVALID_VALUE',
    () => Shootable({ prefab, interval: 0 }),
    /Shootable\.interval must be above 0/,
  );
  expectError('INVALID_VALUE', () => Shootable({ prefab, count: 3 }), /count/);
  expectError('INVALID_VALUE', () => Shootable({ prefab: Velocity() }), /prefab/);
  expectError('INVALID_VALUE', () => emitters({ maxChained: -1 }), /maxChained/);
  expectError('UNKNOWN_FIELD', () => emitters({ cap: 1 }));
  expect(
    faultPaths(() => script({ type: 'fire', prefab: 'absent' }, { type: 'fire', prefab, count: 2 })),
  ).toEqual(['commands[0].prefab', 'commands[1].count']);
  expectError(
    'MISSING_PLUGIN',
    () => worldWith([scriptedMovement()]).spawn(MovementScript({ script: script({ type: 'fire', prefab }) })),
    /emitter/,
  );
});

describe.each(rates)('inside a tick at %d Hz', (hz) => {
  it('fires its first shots from where its motions begin, and from under a teleported parent', () => {
    const [world, shots] = start();
    const gun = Shootable({ prefab, interval: 0.01 });
    const path = BezierPath({
      path: linePath([
        { x: 800, y: 300 },
        { x: 0, y: 300 },
      ]),
      duration: 8,
    });
    const entity = world.spawn(Position());
    world.spawn(path, gun);
    world.spawn(Position(), SineWave({ centerY: 300 }), gun);
    world.spawn(Formation({ prefab: definePrefab('ship', path, gun), count: 2, interval: 0.033 }));
    world.spawn(Parent({ entity }), gun);
    world.set(entity, Position, { y: 300 });
    run(world, 0.1, hz);
    expect(shots).toHaveLength(30 + 2 + 17);
    for (const e of shots) expect(world.get(e, Position).y).toBeCloseTo(300, 3);
  });

  it("fires from a script with that moment's facing and offset", () => {
    const [world, shots] = start();
    const firing = MovementScript({ script: script({ type: 'fire', prefab, aim: 'facing' }) });
    world.spawn(Position(), Facing({ spin: 2 }), Wave({ amplitude: 60, frequency: 4, angle: 0 }), firing);
    world.spawn(Position(), firing, Shootable({ prefab, active: false }));
    run(world, 1, hz);
    expect(shots).toHaveLength(2);
    for (const e of shots) expectAt(world, e, 300, 0);
  });

  it('fires nothing after its end, whatever ends it', () => {
    const gun = Shootable({ prefab, interval: 0.01 });
    const life = Lifetime({ duration: 0.505 });
    const firing = script({
      type: 'loop',
      commands: [
        { type: 'fire', prefab },
        { type: 'wait', duration: 0.01 },
      ],
    });
    for (const valuesIn of [
      () => [gun, MovementScript({ script: script({ type: 'wait', duration: 0.505 }, { type: 'destroy' }) })],
      () => [life, MovementScript({ script: firing })],
      (world) => [gun, Parent({ entity: world.spawn(life) })],
    ]) {
      const [world, shots] = start();
      world.spawn(...valuesIn(world));
      run(world, 1, hz);
      expect(shots).toHaveLength(51);
    }
  });
});
