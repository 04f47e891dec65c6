// The faults that people report of character controllers, one test each.
import { createRandom, definePlugin, definePrefab } from '@kinema/ecs-core';
import { Collider, collisions, Touched } from '@kinema/collision';
import { emitters, Shootable, Shot } from '@kinema/emitter';
import { BezierPath, bezierMovement, cubicPath } from '@kinema/movement-bezier';
import {
  Facing,
  Frozen,
  Knockback,
  Parent,
  Position,
  push,
  Stage,
  teleport,
  Velocity,
} from '@kinema/movement-core';
import { Jump } from '@kinema/movement-envelope';
import { Acceleration, Polar } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { dropThrough, groundAhead, setTile, Solid } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { expectRefused } from '../../../test/support/errors';
import { seeds } from '../../../test/support/sizes';
import { expectNear, rates, record, run } from '../../../test/support/worlds';
import { depthIn, drawn, stage, TILE } from './stage';

const room = drawn`
  ##########
  #........#
  #........#
  #........#
  #........#
  ##########`;
const hills = drawn`
  ..............................
  ..............................
  ......./##L......./L..........
  ....../####L...../##L../L/L...
  ##############################`;

describe('walls', () => {
  it.each([60, 6000, 6e6, 6e10])('stop a solid at %d px/s, and say so once', (dx) => {
    const { world, level, box, feetOf, sidesOf, impacts } = stage(room);
    const e = box(40, 50, {}, Velocity({ dx }));
    run(world, 3);
    expect([feetOf(e), sidesOf(e), world.get(e, Velocity)]).toEqual([
      { x: 138, y: 50 },
      'right',
      { dx: 0, dy: 0 },
    ]);
    expect(impacts).toMatchObject([
      {
        entity: e,
        other: level,
        x: 144,
        y: 40,
        normalX: -1,
        normalY: 0,
        column: 9,
        row: 2,
        speed: Math.fround(dx),
      },
    ]);
  });

  it('are met where the straight way meets them, however long it is', () => {
    const { world, box, feetOf } = stage(['.....', '...#.', '.....']);
    const [hit, missed] = [24, 60].map((y) =>
      box(56 - 3000, y - 3000 + 1, { width: 2, height: 2, mode: 'stop' }, Velocity({ dx: 6000, dy: 6000 })),
    );
    world.step(1);
    expectNear(feetOf(hit), { x: 47, y: 16 }, 1e-3);
    expect(feetOf(missed).x).toBe(3056);
  });

  const script = defineScript({ commands: [{ type: 'moveBy', x: 900, duration: 0.02 }] });
  const path = cubicPath(...[40, 300, 600, 900].map((x) => ({ x, y: 40 })));
  const inStage = (stage, act) =>
    definePlugin({
      name: 'game',
      systems: [{ name: 'act', stage, run: (world) => act(world, [...world.view(Solid)][0]) }],
    });

  it.each([
    ['a knockback', (world, e) => world.add(e, Knockback({ speed: 90_000, angle: 0 }))],
    ['a script', (world, e) => world.add(e, MovementScript({ script }))],
    ['a path', (world, e) => world.add(e, BezierPath({ path, duration: 0.1, relative: true }))],
    [
      'a parent',
      (world, e) => world.add(e, Parent({ entity: world.spawn(Position(), Velocity({ dx: 9000 })) })),
    ],
    ['a push between steps', (world, e) => push(world, e, 900, 0)],
    ...Object.keys(Stage).map((name) => [
      `a push in Stage.${name}`,
      (world) => world.use(inStage(Stage[name], (world, e) => push(world, e, 900, 0))),
    ]),
    ...[Stage.control, Stage.resolve].map((stage) => [
      `a short set at ${stage}`,
      (world) =>
        world.use(inStage(stage, (world, e) => world.set(e, Position, { x: world.get(e, Position).x + 30 }))),
    ]),
  ])('hold against %s', (_, move) => {
    const { world, box, feetOf } = stage(room, { plugins: [scriptedMovement(), bezierMovement()] });
    const e = box(40, 50);
    move(world, e);
    const check = () => expect(feetOf(e).x).toBeLessThanOrEqual(138);
    check();
    run(world, 0.4, 60, check);
    expect(feetOf(e)).toEqual({ x: 138, y: 50 });
  });

  it.each([
    ['teleport', (world, e) => teleport(world, e, { x: 400 })],
    ['a set between steps', (world, e) => world.set(e, Position, { x: 400 })],
    [
      'a move of no time',
      (world, e) =>
        world.add(
          e,
          MovementScript({
            script: defineScript({ commands: [{ type: 'moveTo', x: 400, y: 40, duration: 0 }] }),
          }),
        ),
    ],
    ...[Stage.control, Stage.offset + 1, Stage.resolve].map((stage) => [
      `a long set at ${stage}`,
      (world) => world.use(inStage(stage, (world, e) => world.set(e, Position, { x: 400 }))),
    ]),
  ])('let %s pass', (_, move) => {
    const { world, box, feetOf } = stage(room, { plugins: [scriptedMovement()] });
    const e = box(40, 50);
    move(world, e);
    run(world, 0.1);
    expect(feetOf(e).x).toBe(400);
  });

  it('are reported when touched without a push, and while frozen', () => {
    const { world, box, sidesOf, impacts } = stage(room);
    const all = [box(22, 36), box(138, 80, {}, Frozen()), box(22.1, 50)];
    run(world, 0.1);
    expect([all.map(sidesOf), impacts]).toEqual([['ceiling left', 'ground right', ''], []]);
  });

  it('snag on no seam, whatever the tiles', () => {
    const rows = ['#X#X#X#X#X', 'X........#', '#........X', 'X........#', '#........X', 'X#X#X#X#X#'];
    const { world, box, feetOf } = stage(rows, { tiles: { X: { shape: 'solid' } } });
    const bare = { stepHeight: 0, slip: 0 };
    const all = [box(30, 80, bare), box(30, 36, bare), box(22, 40, bare), box(138, 40, bare)];
    const ways = [
      [64, 500],
      [64, -500],
      [-500, 32],
      [500, 32],
    ];
    for (let tick = 0; tick < 64; tick++) {
      all.forEach((e, i) => world.add(e, Velocity({ dx: ways[i][0], dy: ways[i][1] })));
      world.step(1 / 64);
    }
    expect(all.map(feetOf)).toEqual([
      { x: 94, y: 80 },
      { x: 94, y: 36 },
      { x: 22, y: 72 },
      { x: 138, y: 72 },
    ]);
  });

  it('let a solid along a corridor that it just fits', () => {
    const { world, walker, feetOf } = stage(['########', '........', '########']);
    const e = walker(8, 32, 100, { width: 16, height: 16 });
    run(world, 1);
    expectNear(feetOf(e), { x: 108, y: 32 }, 1e-3);
  });

  it('reverse a walker, and a turned child by its own frame', () => {
    const { world, walker, box } = stage(room);
    const e = walker(130, 80, 50, { turnsAt: 'walls' });
    const parent = world.spawn(Position(), Facing({ angle: Math.PI / 2 }));
    const child = box(60, 60, {}, Parent({ entity: parent, rotate: true }), Velocity({ dx: 90, dy: 10 }));
    run(world, 1);
    expect(world.get(e, Velocity).dx).toBe(-50);
    expect(world.get(child, Velocity)).toEqual({ dx: expect.closeTo(0, 3), dy: expect.closeTo(10, 3) });
  });
});

describe('slopes', () => {
  const cases = [30, 120, 500, 2000].flatMap((speed) =>
    rates.flatMap((hz) => [1, -1].map((sign) => [sign * speed, hz])),
  );

  it.each(cases)('are walked at %d px/s and %d Hz with no snag and no hop', (dx, hz) => {
    const { world, walker, feetOf, sidesOf, impacts } = stage(hills);
    const start = dx > 0 ? 20 : 460;
    const e = walker(start, 64, dx, { stepHeight: 0 });
    run(world, 440 / Math.abs(dx), hz, (time) => {
      expect(sidesOf(e), `at ${feetOf(e).x}`).toBe('ground');
      expect(feetOf(e).x).toBeCloseTo(start + dx * time, 1);
      expect(depthIn(hills, world.get(e, Position), world.get(e, Solid))).toBeLessThan(1e-9);
    });
    expect([feetOf(e).y, impacts]).toEqual([64, []]);
  });

  it('can be of any two heights', () => {
    const tiles = {
      a: { shape: 'solid', left: 0, right: 0.3 },
      b: { shape: 'solid', left: 0.3, right: 1 },
      c: { shape: 'solid', right: 0.5 },
    };
    const { world, walker, feetOf, sidesOf } = stage(['......', '.ab#c.', '######'], { tiles });
    const e = walker(8, 32, 60, { stepHeight: 0 });
    const heightAt = (x) => (x < 32 ? Math.max(x - 16, 0) * 0.3 : Math.min(4.8 + (x - 32) * 0.7, 16));
    run(world, 1.2, 60, () => {
      const { x, y } = feetOf(e);
      expect([32 - y, sidesOf(e)]).toEqual([
        expect.closeTo(x < 70 ? heightAt(x + 6) : 16 - (x - 70) / 2, 3),
        'ground',
      ]);
    });
  });

  it('hold a solid still', () => {
    const { world, walker, hero, feetOf } = stage(hills);
    const all = [walker(101.3, 10, 0), hero(183.7, 10)];
    run(world, 1);
    const before = all.map(feetOf);
    run(world, 10, 60, () => expect(all.map(feetOf)).toEqual(before));
    expect(before.map(({ x }) => x)).toEqual([101.3, 183.7].map(Math.fround));
  });

  it('that are too steep are slid down, and cannot be climbed', () => {
    const { world, walker, feetOf, sidesOf } = stage(hills);
    const all = [walker(110, 10, 0, { maxSlope: 0.5 }), walker(50, 64, 90, { maxSlope: 0.5 })];
    run(world, 2);
    expect(all.map(feetOf)).toEqual([
      { x: expect.closeTo(90, -1), y: 64 },
      { x: 90, y: 64 },
    ]);
    expect(sidesOf(all[1])).toContain('ground');
  });

  it('do not pull down a solid that rises, or one that walks off a cliff', () => {
    const { world, walker, feetOf } = stage(hills);
    const [hopper, leaper] = [walker(175, 41, 100), walker(474, 64, 600)];
    world.set(hopper, Velocity, { dy: -30 });
    run(world, 0.1);
    expect(feetOf(hopper).y).toBeCloseTo(41 - 3 + 6, 3);
    expect(feetOf(leaper).y).toBeLessThan(64 + 6);
    const cliff = stage(['....', '##..', '####']);
    const e = cliff.walker(30, 16, 600);
    cliff.world.step(1 / 60);
    expect(cliff.feetOf(e).y).toBeLessThan(16.2);
  });

  it('stop a jump from below, and do not keep it', () => {
    const { hero, hold, feetOf, impacts } = stage(['./..', '....', '....', '####']);
    const e = hero(24, 48);
    hold(e, { jump: true }, 1);
    expect([feetOf(e), impacts.map(({ normalY, row }) => [normalY, row])]).toEqual([
      { x: 24, y: 48 },
      [
        [1, 0],
        [-1, 3],
      ],
    ]);
  });

  it.each([
    ['a floor and a wall', room, 100, 80],
    ['two slopes', drawn`.... L../ #L/# ####`, 20, 10],
    ['a slope and a ceiling', ['######', '..../#', '.../##', '######'], 10, 48],
    ['a floor and a hanging slope', ['.v####', '..v###', '...v##', '######'], 10, 48],
  ])('leave no jitter between %s', (name, rows, x, y) => {
    const { hero, hold, feetOf } = stage(rows, { tiles: { v: { shape: 'solid', left: 0, hangs: true } } });
    const e = hero(x, y);
    const input = { x: name === 'two slopes' ? 0 : 1 };
    hold(e, input, 2);
    const rest = feetOf(e);
    hold(e, input, 1, () => expect(feetOf(e)).toEqual(rest));
    hold(e, { x: -1 }, 0.05);
    expect(feetOf(e).x).toBeCloseTo(rest.x - 6, 2);
  });
});

describe('one-way floors', () => {
  const rows = drawn`
    #....#
    #....#
    #----#
    #....#
    #....#
    ######`;

  it.each([0, -1, 1])(
    'are jumped through, stood on and dropped through, with an input of %d toward a wall',
    (x) => {
      const { world, hero, hold, feetOf, sidesOf } = stage(rows);
      const e = hero(48, 80);
      world.set(e, Jump, { height: 56 });
      hold(e, { x, jump: true }, 1.5);
      expect([feetOf(e).y, sidesOf(e)]).toEqual([32, expect.stringContaining('ground')]);
      expect(dropThrough(world, e)).toBe(true);
      hold(e, { x }, 1);
      expect([feetOf(e).y, dropThrough(world, e)]).toEqual([80, false]);
    },
  );

  it('do not catch a solid that has got only part of the way up, or block one from the side', () => {
    const { world, walker, feetOf } = stage(['......', '......', '..--..', '......', '######']);
    const [short, passing, ghost] = [
      walker(40, 64, 0),
      walker(8, 64, 80, { height: 40 }),
      walker(40, 10, 0, { landsOnOneWay: false }),
    ];
    world.set(short, Velocity, { dy: -Math.sqrt(2 * 1200 * 31.5) });
    run(world, 1);
    expect([short, passing, ghost].map(feetOf)).toEqual([
      { x: 40, y: 64 },
      { x: expect.closeTo(88), y: 64 },
      { x: 40, y: 64 },
    ]);
  });

  it('hold a fall of any speed, and cannot be dropped through from solid ground beside them', () => {
    const { world, box, feetOf } = stage(['#-']);
    const e = box(18, -900, {}, Velocity({ dy: 1e7 }));
    world.step(1 / 60);
    expect([dropThrough(world, e), feetOf(e).y]).toEqual([false, 0]);
  });
});

describe('ledges and corners', () => {
  const tiles = {
    _: { shape: 'solid', left: 0.25, right: 0.25 },
    n: { shape: 'solid', left: 0.5, right: 0.5 },
  };

  it('steps up and down a small ledge without leaving the ground, and stops at a higher one', () => {
    const { world, walker, feetOf, sidesOf } = stage(['.........', '..__..n..', '#########'], { tiles });
    const [e, tall] = [walker(8, 32, 60), walker(8, 32, 60, { stepHeight: 8 })];
    const heights = new Set();
    run(world, 2, 60, () => heights.add(`${feetOf(e).y} ${sidesOf(e).slice(0, 6)}`));
    expect([[...heights], feetOf(e).x, feetOf(tall).x]).toEqual([
      ['32 ground', '28 ground'],
      90,
      expect.closeTo(128, 1),
    ]);
  });

  it.each([
    [3, true],
    [5, false],
  ])('slips round a corner that it clips by %d px: %s', (clip, slips) => {
    const { hero, hold, feetOf } = stage(['##..', '....', '....', '####']);
    const e = hero(38 - clip, 48);
    hold(e, { jump: true }, 0.4);
    expectNear(feetOf(e), slips ? { x: 38, y: -48 } : { x: 38 - clip, y: 48 }, 0.02);
  });

  it('slips into a doorway from any side when seen from above, and slides along a diagonal', () => {
    const { world, box, feetOf } = stage(['.......', '.......', '###.###', '.......', '../....']);
    const solid = { width: 12, height: 12, topDown: true };
    const [down, up] = [box(51, 20, solid, Velocity({ dy: 40 })), box(61, 70, solid, Velocity({ dy: -40 }))];
    const slider = box(32, 62, solid, Velocity({ dy: 20 }));
    run(world, 0.9);
    expect([down, up].map((e) => feetOf(e).x)).toEqual([54, 58]);
    expectNear(feetOf(slider), { x: 29, y: 77 });
  });

  it('tells whether there is ground ahead, over slopes too, and a walker turns where there is none', () => {
    const { world, walker, feetOf } = stage(drawn`.......... .../#L.... .#######L. ##########`);
    const e = walker(30, 32, 70, { turnsAt: 'ledges' });
    const places = [];
    run(world, 4, 60, () => places.push(feetOf(e).x));
    expect([Math.min(...places), Math.max(...places)]).toEqual([
      expect.closeTo(22, -0.5),
      expect.closeTo(154, -0.5),
    ]);
    const standing = walker(30, 32, 0);
    expect([
      groundAhead(world, standing, -1),
      groundAhead(world, standing, -1, 9),
      groundAhead(world, standing, 1, 90),
    ]).toEqual([true, false, true]);
  });
});

describe('a solid that starts inside terrain', () => {
  it.each([
    ['the floor', 60, 85, 60, 80],
    ['a wall', 141, 50, 138, 50],
    ['a corner', 19, 82, 22, 80],
    ['the outer side of a wall', 158, 50, 166, 50],
  ])('comes out of %s the shortest way', (_, x, y, toX, toY) => {
    const { world, box, feetOf } = stage(room);
    const e = box(x, y);
    world.step(1 / 60);
    expect(feetOf(e)).toEqual({ x: toX, y: toY });
  });

  it('finds a cave from deep in rock, and comes out of a tile that is set on it', () => {
    const rows = Array.from({ length: 300 }, (_, y) =>
      y === 140 || y === 141 ? '#'.repeat(160) + '..' + '#'.repeat(138) : '#'.repeat(300),
    );
    const { world, level, box, feetOf } = stage(rows);
    const e = box(2400, 2400);
    world.step(1 / 60);
    expect(feetOf(e)).toEqual({ x: 160 * TILE + 6, y: 142 * TILE });
    setTile(world, level, 160, 141, '#');
    world.step(1 / 60);
    expect(feetOf(e)).toEqual({ x: 161 * TILE + 6, y: 142 * TILE });
  });
});

describe('modes', () => {
  it.each(rates)(
    'bounce: a ball comes back to its height at %d Hz, and one that loses speed comes to rest',
    (hz) => {
      const { world, walker, feetOf, impacts } = stage(room);
      const ball = walker(40, 40, 0, { mode: 'bounce' });
      const dead = walker(80, 40, 0, { mode: 'bounce', restitution: 0.5 });
      run(world, 20 * Math.sqrt((2 * 40) / 1200), hz);
      expect(feetOf(ball).y).toBeCloseTo(40, 1);
      expect(impacts.filter(({ entity }) => entity === ball).map(({ speed }) => speed)).toEqual(
        Array(10).fill(expect.closeTo(Math.sqrt(2 * 1200 * 40), 1)),
      );
      impacts.length = 0;
      run(world, 1, hz, () => expect(feetOf(dead).y).toBe(80));
      expect(impacts.filter(({ entity }) => entity === dead)).toEqual([]);
    },
  );

  it('bounce: several times in a tick, off a slope, and with Polar', () => {
    const { world, box, feetOf } = stage(room);
    const [fast, polar] = [
      box(22, 50, { mode: 'bounce' }, Velocity({ dx: 116 * 4 + 10 })),
      box(128, 50, { mode: 'bounce' }, Polar({ speed: 30, angle: 0 })),
    ];
    world.step(1);
    expectNear(feetOf(fast), { x: 32, y: 50 });
    world.step(1);
    expectNear(feetOf(polar), { x: 88, y: 50 });
    const ramp = stage(['../']);
    const ball = ramp.box(0, 8, { mode: 'bounce' }, Velocity({ dx: 100 }));
    ramp.world.step(1);
    expectNear(ramp.feetOf(ball), { x: 34, y: 8 - 66 });
  });

  it.each(rates)('destroy: a shot ends at the wall at %d Hz, and hits only what is before that', (hz) => {
    const { world, impacts } = stage(room, { plugins: [emitters(), collisions()] });
    const touches = record(world, Touched);
    const [before] = [135, 170].map((x) =>
      world.spawn(Position({ x, y: 40 }), Collider({ radius: 2, layer: 'enemy' })),
    );
    const prefab = definePrefab(
      'shot',
      Velocity({ dx: 9000 }),
      Solid({ width: 2, height: 2, mode: 'destroy' }),
      Collider({ hits: 'enemy', swept: true }),
    );
    world.spawn(Position({ x: 30, y: 40 }), Shootable({ prefab, interval: 0.113, aim: 'fixed', volleys: 6 }));
    run(world, 1, hz);
    expect([impacts.map(({ x }) => x), touches.map(({ other }) => other), world.view(Shot).size]).toEqual([
      Array(6).fill(144),
      Array(6).fill(before),
      0,
    ]);
  });

  it('destroy: a shot that begins in a wall ends there', () => {
    const { world, box, impacts } = stage(room);
    const e = box(146, 50, { width: 2, height: 2, mode: 'destroy' }, Velocity({ dx: 60 }));
    world.step(1 / 60);
    expect([world.isAlive(e), impacts]).toMatchObject([false, [{ x: 144, column: 9 }]]);
  });

  it('a swept collider follows a bounce off terrain', () => {
    const { world, box } = stage(room, { plugins: [collisions()] });
    const touches = record(world, Touched);
    const [corner] = [140, 43].map((x) =>
      world.spawn(Position({ x, y: 45 }), Collider({ radius: 4, layer: 'enemy' })),
    );
    box(
      43,
      21,
      { width: 2, height: 2, mode: 'bounce' },
      Velocity({ dx: 200, dy: 50 }),
      Collider({ hits: 'enemy', swept: true }),
    );
    world.step(1);
    expect(touches.map(({ other }) => other)).toEqual([corner]);
  });
});

describe.each([0, 20_000, 300_000, -2_000_000])('%d px from the origin', (far) => {
  const origin = { x: Math.fround(far + 0.3), y: Math.fround(far / 2 + 0.7) };

  it('a walker crosses hills, and stands still on them', () => {
    const { world, walker, feetOf, sidesOf } = stage(hills, { origin });
    const [e, still] = [walker(20, 64, 120, { width: 11.3, height: 19.7 }), walker(101.3, 10, 0)];
    run(world, 0.5);
    const rest = feetOf(still);
    run(world, 3, 60, () => expect([sidesOf(e), feetOf(still)]).toEqual(['ground', rest]));
    expect(feetOf(e).x).toBeCloseTo(440, 0);
  });

  it.each(seeds(3, 10, 200))('nothing is ever inside random terrain, or passes out of it (%i)', (seed) => {
    const r = createRandom(seed);
    const pick = (text) => text[r.integer(0, text.length - 1)];
    const rows = Array.from({ length: 24 }, (_, y) =>
      Array.from({ length: 24 }, (_, x) =>
        x % 23 === 0 || y % 23 === 0
          ? '#'
          : x > 9 && x < 14 && y > 9 && y < 14
            ? '.'
            : pick('............##-/\\'),
      ).join(''),
    );
    const { world, box } = stage(rows, { origin });
    const all = Array.from({ length: 40 }, (_, i) =>
      box(
        192,
        200,
        {
          width: r.range(2, 30),
          height: r.range(2, 30),
          mode: ['slide', 'slide', 'bounce', 'stop'][i % 4],
          topDown: i % 3 === 0,
          maxSlope: i % 5 ? 2 : 0.5,
        },
        Velocity(),
        Acceleration({ ay: i % 3 ? 900 : 0 }),
      ),
    );
    for (let tick = 0; tick < 300; tick++) {
      const [e, speed] = [pick(all), pick([100, 400, 30_000])];
      world.set(e, Velocity, { dx: r.range(-speed, speed), dy: r.range(-speed, speed) });
      push(world, pick(all), r.range(-90, 90), r.range(-90, 90));
      world.step(1 / 60);
      for (const each of all) {
        const { x, y } = world.get(each, Position);
        const at = { x: x - origin.x, y: y - origin.y };
        const depth = depthIn(rows, at, world.get(each, Solid));
        if (!(
          depth < 1e-3 + Math.abs(far) * 3e-7 && Math.max(Math.abs(at.x - 192), Math.abs(at.y - 192)) < 176
        ))
          expect.fail(`${JSON.stringify([tick, at, depth, world.get(each, Solid)])}`);
      }
    }
  });
});

it.each([{}, { width: 0, height: 5 }, { width: 5, height: NaN }, { width: 5, height: 5, mode: 'slip' }])(
  'refuses a Solid of %o',
  (values) => {
    const { world } = stage(room);
    expectRefused(world, 'INVALID_VALUE', () => world.spawn(Solid(values)));
  },
);
