import { Frozen, Position, teleport, Velocity } from '@kinema/movement-core';
import {
  AirJumps,
  cutJump,
  Dash,
  Dashed,
  Envelope,
  InputLocked,
  Jumped,
  Momentum,
  startJump,
  WallJump,
  WallSlide,
} from '@kinema/movement-envelope';
import { activeStatesOf, defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import { Platform } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectNear, rates, record } from '../../../test/support/worlds';
import { stage } from '../../terrain/test/stage';

const FLOOR = 640;
/** A shaft with a wall on its left. The hero jumps 96 px in 0.4 s, and runs at 120 px/s. */
const rows = [...Array(40).fill('#'.padEnd(60, '.')), '#'.repeat(60)];

function scene(x, feet, ...moves) {
  const made = stage(rows, { plugins: [stateMachines()] });
  const e = made.hero(x, feet, ...moves);
  let top = feet;
  const hold = (input, seconds, hz) =>
    made.hold(e, input, seconds, () => (top = Math.min(top, made.feetOf(e).y)), hz);
  return {
    ...made,
    e,
    hold,
    steer: made.hold,
    jumps: record(made.world, Jumped),
    feet: () => made.feetOf(e),
    rise: () => feet - top,
  };
}

const fromsOf = (jumps) => jumps.map(({ from }) => from);

describe('air jumps', () => {
  it('are as many and as high as stated, one for each press, and come back on the ground', () => {
    const { hold, jumps, rise } = scene(200, FLOOR, AirJumps({ count: 2, height: 24 }));
    hold({ jump: true }, 0.4);
    for (let i = 0; i < 3; i++) {
      hold({}, 1e-6);
      hold({ jump: true }, 0.2);
    }
    expect([rise(), fromsOf(jumps)]).toEqual([expect.closeTo(96 + 48, 2), [undefined, 'air', 'air']]);
    hold({}, 1);
    for (const jump of [true, false, true]) hold({ jump }, 0.1);
    expect(fromsOf(jumps).slice(3)).toEqual([undefined, 'air']);
  });

  it('are off by default, and for a locked entity', () => {
    for (const moves of [[], [AirJumps(), InputLocked]]) {
      const { hold, jumps } = scene(200, 100, ...moves);
      hold({ jump: true }, 0.1);
      expect(jumps).toEqual([]);
    }
  });
});

describe('walls', () => {
  it.each([
    [-1, true, 40],
    [0, true, 600],
    [0, false, 40],
  ])('slow a fall with an input of %d and needsInput %s to %d px/s', (x, needsInput, speed) => {
    const { world, e, hold } = scene(22, 100, WallSlide({ speed: 40, needsInput }));
    hold({ x }, 0.5 + 1 / 120, 120);
    expect(world.get(e, Velocity).dy).toBeCloseTo(speed, -1.1);
  });

  it('give a jump that input cannot turn back at once', () => {
    const { world, e, hold, feet, jumps, rise } = scene(
      22,
      300,
      WallJump({ speed: 200, lockTime: 0.2 }),
      AirJumps({ used: 1 }),
    );
    hold({ x: -1, jump: true }, 0.2);
    expect([feet().x, world.get(e, AirJumps).used]).toEqual([expect.closeTo(62, 2), 0]);
    hold({ x: -1, jump: true }, 0.2);
    expect([feet().x, rise(), fromsOf(jumps)]).toEqual([
      expect.closeTo(38, 2),
      expect.closeTo(96, 2),
      ['wall'],
    ]);
  });

  it.each([
    [0.08, ['wall']],
    [0.15, []],
  ])('take a press %d s after the wall was left', (seconds, froms) => {
    const { hold, jumps } = scene(22, 300, WallJump({ speed: 200 }));
    hold({ x: 1 }, seconds);
    hold({ x: 1, jump: true }, 0.05);
    expect(fromsOf(jumps)).toEqual(froms);
  });

  it('take a press just before the wall, and leave a jump from the ground alone', () => {
    const [early, standing] = [
      scene(28, 300, WallJump({ speed: 200 })),
      scene(22, FLOOR, WallJump({ speed: 200 })),
    ];
    for (const { hold } of [early, standing]) hold({ x: -1, jump: true }, 0.2);
    expect([early, standing].map(({ jumps }) => fromsOf(jumps))).toEqual([['wall'], [undefined]]);
  });
});

describe('a dash', () => {
  it.each(rates)('goes straight for its distance at %d Hz, once in the air', (hz) => {
    const { world, hold, feet } = scene(200, 300, Dash({ speed: 500, duration: 0.17, keep: 0 }));
    const dashes = record(world, Dashed);
    hold({ x: 0.6, y: -0.8, dash: true }, 1 / hz, hz);
    hold({}, Math.ceil(0.17 * hz - 1) / hz, hz);
    expectNear(feet(), { x: 200 + 51, y: 300 - 68 });
    for (const dash of [false, true]) hold({ dash }, 0.2, hz);
    expect(dashes).toMatchObject([{ directionX: expect.closeTo(0.6), directionY: expect.closeTo(-0.8) }]);
  });

  it('goes the way that the entity last went, waits for its cooldown, and pauses in a freeze', () => {
    const { world, e, hold, feet } = scene(
      500,
      FLOOR,
      Dash({ speed: 600, duration: 0.1, cooldown: 0.2, keep: 0 }),
    );
    const dashes = record(world, Dashed);
    hold({ x: -1 }, 0.1);
    hold({ dash: true }, 0.05);
    world.add(e, Frozen({ duration: 0.5 }));
    hold({}, 0.7);
    expectNear(feet(), { x: 500 - 12 - 60, y: FLOOR });
    hold({ dash: true }, 0.2);
    expect(dashes[1].time - dashes[0].time).toBeCloseTo(0.8);
  });

  it('is ended by a jump, and works from above with no Jump', () => {
    const { box, hold, steer, rise, feet, feetOf } = scene(200, FLOOR, Dash({ speed: 600, duration: 1 }));
    hold({ x: 1, dash: true }, 0.1);
    hold({ jump: true }, 0.4);
    expect([rise(), feet().x]).toEqual([expect.closeTo(96, 2), expect.closeTo(260, 2)]);
    const link = box(
      500,
      100,
      { topDown: true },
      Envelope({ attackInitial: 60, attackPeak: 60 }),
      Dash({ speed: 400, duration: 0.1 }),
    );
    for (const input of [{ y: 1 }, { dash: true }, {}]) steer(link, input, 0.1);
    expectNear(feetOf(link), { x: 500, y: 100 + 6 + 40 });
  });
});

describe('a jump that the game starts', () => {
  it.each([
    ['is whole with no button', {}, false, 96],
    ['has the height that it is given', { height: 150 }, false, 150],
    ['is cut at once if it needs the button', { needsButton: true }, false, 24],
    ['is whole if that is held', { needsButton: true }, true, 96],
  ])('%s', (_, options, jump, height) => {
    const { world, e, hold, rise, jumps } = scene(200, 300);
    hold({ jump }, 1e-6);
    startJump(world, e, options);
    hold({ jump }, 0.6);
    expect([rise(), fromsOf(jumps)]).toEqual([expect.closeTo(height, 1), ['game']]);
  });

  it.each(['the button', 'cutJump'])('is cut by %s', (by) => {
    const { world, e, hold, rise } = scene(200, 300);
    const jump = by === 'the button';
    hold({ jump }, 1e-6);
    startJump(world, e);
    hold({ jump }, 0.2);
    if (!jump) cutJump(world, e);
    hold({}, 0.5);
    expect(rise()).toBeCloseTo(72 + 24 / 4, 1);
    expectError('MISSING_COMPONENT', () => startJump(world, world.spawn()), /Jump/);
  });
});

describe('Momentum', () => {
  function ride(velocity, ...moves) {
    const made = scene(300, 400, ...moves);
    const deck = made.world.spawn(
      Position({ x: 300, y: 404 }),
      Velocity(velocity),
      Platform({ width: 400, height: 8 }),
    );
    const above = () => ({
      x: made.feet().x - made.world.get(deck, Position).x,
      y: made.world.get(deck, Position).y - 4 - made.feet().y,
    });
    made.hold({}, 0.1);
    return { ...made, deck, above };
  }

  it('lands a jump on the same place of a deck, and without it far behind', () => {
    const [kept, plain] = [ride({ dx: 150 }, Momentum()), ride({ dx: 150 })];
    for (const { hold } of [kept, plain]) hold({ jump: true }, 1.5);
    expectNear(kept.above(), { x: 0, y: 0 }, 0.05);
    expect(plain.above().x).toBeLessThan(-110);
  });

  it.each([
    [0.4, 96],
    [0.2, 78],
  ])('clears a rising lift as it would the ground, with the button held for %d s', (seconds, height) => {
    const { hold, above } = ride({ dy: -400 }, Momentum());
    const heights = [];
    for (let tick = 0; tick < 40; tick++)
      heights.push((hold({ jump: tick < seconds * 60 }, 1 / 60), above().y));
    expect(Math.max(...heights)).toBeCloseTo(height, 1);
  });

  it("gives a jump just after a lift has stopped that lift's speed, and ends at a wall", () => {
    const { world, deck, hold, feet } = ride({ dx: -600 }, Momentum());
    world.set(deck, Velocity, { dx: 0 });
    hold({}, 0.05);
    hold({ jump: true }, 0.5);
    expect(feet().x).toBe(22);
    hold({ jump: true, x: 1 }, 0.1);
    expect(feet().x).toBeCloseTo(34, 2);
  });
});

it('has a guard for each new state', () => {
  const names = ['dashing', 'wallJumping', 'airJumping', 'wallSliding', 'falling'];
  const { world, e, hold } = scene(
    22,
    200,
    AirJumps(),
    WallSlide({ speed: 40 }),
    WallJump({ speed: 99 }),
    Dash({ speed: 99 }),
  );
  const regionOf = (guard) => ({
    initial: 'no',
    states: {
      no: { always: { target: 'yes', guard } },
      yes: { always: { target: 'no', guard: { not: guard } } },
    },
  });
  const states = Object.fromEntries(names.map((name) => [name, regionOf(name)]));
  world.add(
    e,
    StateMachine({ machine: defineMachine({ type: 'parallel', states }, { plugins: world.plugins }) }),
  );
  const seen = [{}, { x: -1 }, { jump: true }, {}, {}, { jump: true }, { dash: true, y: -1 }].map((input) => {
    hold(input, 0.1);
    return names.filter((name) => activeStatesOf(world, e).includes(`${name}.yes`)).join(' ');
  });
  expect(seen).toEqual([
    'falling',
    'wallSliding falling',
    'wallJumping',
    '',
    'falling',
    'airJumping',
    'dashing',
  ]);
});

describe('a spring pad', () => {
  it('throws a hero to its full height, whatever the button does', () => {
    const { world, e, hold, rise } = scene(200, 300);
    hold({ jump: true }, 1e-6);
    startJump(world, e, { height: 200, full: true });
    hold({}, 0.8);
    expect(rise()).toBeCloseTo(200, 0);
  });

  it('is not undone by a weaker wall jump', () => {
    const { world, e, hold, rise, jumps } = scene(22, FLOOR, WallJump({ speed: 150, height: 40 }));
    hold({}, 0.1);
    startJump(world, e, { height: 200 });
    hold({}, 0.05);
    hold({ jump: true }, 0.8);
    expect([rise(), fromsOf(jumps)]).toEqual([expect.closeTo(200, 0), ['game', 'wall']]);
  });
});

it('gives no late jump after a teleport into the air', () => {
  const { world, e, hold, jumps } = scene(200, FLOOR);
  hold({}, 0.1);
  teleport(world, e, { y: 100 });
  hold({}, 2 / 60);
  hold({ jump: true }, 0.1);
  expect(jumps).toEqual([]);
});
