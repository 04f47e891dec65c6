import { advanceEntity } from '@kinema/movement-core';
import { Climb, climbing, Dash, Jumped, MoveInput } from '@kinema/movement-envelope';
import { describe, expect, it } from 'vitest';
import { rates, record } from '../../../test/support/worlds';
import { stage } from '../../terrain/test/stage';

const tiles = { H: { kind: 'ladder' }, T: { shape: 'oneWay', kind: 'ladder' } };
/** Two ladders from 96 px up to 32 px. One can stand on the top of the first. */
const rows = ['......', '......', '#T..H.', '.H..H.', '.H..H.', '.H..H.', '######'];

function scene(x, feet, ...more) {
  const made = stage(rows, { tiles, plugins: [climbing()] });
  const e = made.hero(x, feet, Climb({ speed: 40 }), ...more);
  return {
    ...made,
    e,
    hold: (input, seconds, hz) => made.hold(e, input, seconds, undefined, hz),
    state: () => [made.feetOf(e).y, made.world.get(e, Climb).climbing],
  };
}

describe.each(rates)('at %d Hz', (hz) => {
  it('climbs at its speed, hangs, stands on the top, and comes down to the ground', () => {
    const { hold, state } = scene(24, 96);
    hold({ y: -1 }, 1, hz);
    hold({}, 0.5, hz);
    expect(state()).toEqual([expect.closeTo(56, 2), true]);
    hold({ y: -1 }, 1.5, hz);
    expect(state()).toEqual([expect.closeTo(32, 2), false]);
    hold({ y: 1 }, 1, hz);
    expect(state()).toEqual([expect.closeTo(72, 1), true]);
    hold({ y: 1 }, 1, hz);
    expect(state()).toEqual([expect.closeTo(96, 2), false]);
  });

  it('stays just below a top that it could not stand on', () => {
    const { hold, state } = scene(72, 96);
    hold({ y: -1 }, 3, hz);
    const [feet, isClimbing] = state();
    expect([feet > 32, feet <= 32.02 + 40 / hz, isClimbing]).toEqual([true, true, true]);
  });
});

it('jumps off with up still held, and takes hold again only as it falls', () => {
  const { world, hold, state } = scene(72, 96);
  const jumps = record(world, Jumped);
  hold({ y: -1 }, 0.5);
  hold({ y: -1, jump: true }, 0.4);
  expect([state(), jumps.map(({ from }) => from)]).toEqual([[expect.closeTo(76 - 96, 1), false], ['ladder']]);
  hold({ y: -1, jump: true }, 0.6);
  expect(state()[1]).toBe(true);
});

it.each([{ x: 1 }, { x: -1, dash: true }])('falls when it leaves to the side by %j', (input) => {
  const { hold, state } = scene(72, 96, Dash({ speed: 150 }));
  hold({ y: -1 }, 0.5);
  hold(input, 0.25);
  hold({}, 0.5);
  expect(state()).toEqual([expect.closeTo(96, 2), false]);
});

it('walks past a ladder, and climbs when it is advanced alone', () => {
  const { world, e, hold, state } = scene(60, 96);
  hold({ x: 1 }, 0.1);
  expect(state()).toEqual([expect.closeTo(96, 2), false]);
  world.set(e, MoveInput, { x: 0, y: -1 });
  for (let tick = 0; tick < 30; tick++) advanceEntity(world, e, 1 / 60);
  expect(state()).toEqual([expect.closeTo(76, 1), true]);
});
