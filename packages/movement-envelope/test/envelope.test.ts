import { Frozen, Knockback, Position, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectAt, rates, run, worldWith } from '../../../test/support/worlds';
import {
  axisOf,
  Contacts,
  describeEnvelope,
  Envelope,
  envelopeMovement,
  envelopePresets,
  InputLocked,
  MoveInput,
  perFrame,
  stepEnvelope,
} from '../src';

const smooth = perFrame({ attackInitial: 0, attackRate: 0.01, attackPeak: 0.5, releaseRate: 0.005 }, 60);
const snappy = perFrame({ attackInitial: 0.5, attackRate: 0, attackPeak: 0.5, releaseRate: 0.5 }, 60);
const burst = {
  attackInitial: 100,
  attackRate: 400,
  attackPeak: 300,
  decayRate: 100,
  sustain: 200,
  releaseRate: 50,
};

function start(values, input = { x: 1 }) {
  const world = worldWith([envelopeMovement()]);
  const e = world.spawn(Position(), Envelope(values), MoveInput(input));
  /** Holds an input, and returns the velocity after. */
  const hold = (seconds, next = {}, hz = 60) => {
    world.set(e, MoveInput, next);
    run(world, seconds, hz);
    return world.get(e, Velocity);
  };
  return { world, e, hold };
}

describe.each(['vector', 'separate', 'x'])('with axes %s', (axes) => {
  it("reproduces the tutorials' arithmetic", () => {
    const { world, e, hold } = start({ ...smooth, axes });
    hold(1);
    expectAt(world, e, 17.75, 0, 1e-4);
    expect(hold(99 / 60, { x: 0 }).dx).toBeCloseTo(0.3, 5);
    expect(hold(1 / 60)).toEqual({ dx: 0, dy: 0 });
    expectAt(world, e, 42.5, 0, 1e-4);
    const quick = start({ ...snappy, axes });
    quick.hold(1);
    expect(quick.hold(1 / 60, { x: 0 })).toEqual({ dx: 0, dy: 0 });
    expectAt(quick.world, quick.e, 30, 0, 1e-4);
    expect([smooth, snappy]).toEqual([envelopePresets.smooth, envelopePresets.snappy]);
  });

  it.each(rates)('turns snappy round within a tick, and others at their turn rate, at %d Hz', (hz) => {
    const quick = start({ ...snappy, axes });
    quick.hold(1);
    expect(quick.hold(1 / hz, { x: -1 }, hz).dx).toBe(-30);
    const { hold } = start({ ...smooth, reverseRate: 90, axes });
    hold(1);
    expect(hold(0.5, { x: -1 }, hz).dx).toBeCloseTo(-36 * (0.5 - 1 / 3), 4);
  });

  it.each(rates)('attacks, decays to its sustain and releases, at %d Hz', (hz) => {
    const { hold } = start({ ...burst, attackRate: 410, axes });
    expect(hold(1, {}, hz).dx).toBeCloseTo(300 - 100 * (1 - 200 / 410), 3);
    expect(hold(1, {}, hz).dx).toBe(200);
    expect(hold(1, { x: 0 }, hz).dx).toBeCloseTo(150, 3);
  });

  it('scales with a stick, past a dead zone', () => {
    const { hold } = start({ ...smooth, deadZone: 0.2, axes }, { x: 0.15 });
    expect([hold(1).dx, hold(2, { x: 0.6 }).dx, hold(2, { x: 1 }).dx, hold(0.5, { x: 0.6 }).dx]).toEqual([
      0,
      expect.closeTo(15, 4),
      30,
      expect.closeTo(21, 4),
    ]);
    const quick = start({ ...snappy, axes }, { x: 0.25 });
    expect([quick.hold(1).dx, quick.hold(1 / 60, { x: 1 }).dx]).toEqual([7.5, 30]);
  });
});

it('decays a burst above the peak, and re-triggers by its rule', () => {
  expect(start({ ...burst, attackInitial: 500 }).hold(1).dx).toBeCloseTo(400, 3);
  const tapped = (retrigger) => {
    const { hold } = start({ ...burst, attackInitial: 250, retrigger });
    hold(3);
    hold(1, { x: 0 });
    return [hold(0.1, { x: 1 }).dx, hold(0.1).dx].map(Math.round);
  };
  expect(['resume', 'restart', 'sustain'].map(tapped)).toEqual([
    [190, 230],
    [290, 293],
    [190, 200],
  ]);
});

it('is no faster on a diagonal or through a turn, unless its axes are separate', () => {
  for (const values of [smooth, snappy, { ...smooth, reverseRate: 5 }]) {
    const { hold } = start(values);
    for (const input of [
      { x: 1, y: 0 },
      { x: 1, y: 1 },
      { x: 0, y: 1 },
      { x: -1, y: -1 },
    ]) {
      let velocity;
      for (let tick = 0; tick < 600; tick++)
        expect(Math.hypot(...Object.values((velocity = hold(1 / 60, input))))).toBeLessThan(30.00001);
      const size = Math.hypot(input.x, input.y);
      expect(velocity).toEqual({
        dx: expect.closeTo((30 * input.x) / size, 3),
        dy: expect.closeTo((30 * input.y) / size, 3),
      });
    }
  }
  expect(start({ ...smooth, axes: 'separate' }).hold(1, { x: 1, y: -1 })).toEqual({ dx: 30, dy: -30 });
});

it('does not eat a knockback', () => {
  const { world, e, hold } = start(snappy);
  const source = world.spawn(Position({ x: 50 }));
  world.add(e, Knockback({ speed: 400, duration: 0.25, source }));
  expect(hold(1)).toEqual({ dx: 30, dy: 0 });
  expectAt(world, e, 30 - 50, 0);
  expect(world.has(e, Knockback)).toBe(false);
});

it('obeys a lock, a freeze, a wall and a velocity that the game sets', () => {
  const { world, e, hold } = start(smooth);
  world.add(e, Frozen({ duration: 1 }));
  expect(hold(1.5).dx).toBeCloseTo(18, 4);
  world.add(e, Contacts({ right: true }));
  expect(hold(0.5).dx).toBeCloseTo(18, 4);
  world.add(e, InputLocked, Velocity({ dx: -100 }));
  expect(hold(1).dx).toBeCloseTo(-82, 4);
});

it('is a pure function too, and reports its figures', () => {
  const { hold } = start(burst);
  let state;
  for (let tick = 0; tick < 300; tick++) {
    const x = axisOf(tick > 200, tick < 120);
    state = stepEnvelope(burst, state, x, 1 / 60);
    expect(state.value).toBeCloseTo(hold(1 / 60, { x }).dx, 3);
  }
  expect(describeEnvelope(smooth)).toEqual({
    warmUpTime: 30 / 36,
    topSpeed: 30,
    sustainSpeed: 30,
    stoppingTime: 30 / 18,
  });
  expect(describeEnvelope(snappy)).toEqual({
    warmUpTime: 0,
    topSpeed: 30,
    sustainSpeed: 30,
    stoppingTime: 1 / 60,
  });
  expect(describeEnvelope(burst)).toEqual({
    warmUpTime: 0.5,
    topSpeed: 300,
    sustainSpeed: 200,
    stoppingTime: 4,
  });
  expect([axisOf(true, true), axisOf(false, false)]).toEqual([0, 0]);
});

it('refuses bad values by their field', () => {
  expectError('INVALID_VALUE', () => Envelope({ ...smooth, releaseRate: -1 }), /releaseRate/);
  expectError('INVALID_VALUE', () => Envelope({ attackPeak: 5 }), /never move/);
  expectError('INVALID_VALUE', () => Envelope({ ...smooth, sustain: 99 }), /sustain/);
  expectError('INVALID_VALUE', () => MoveInput({ x: 2 }), /MoveInput\.x/);
  expectError('INVALID_VALUE', () => perFrame(smooth, 0), /hz/);
  expectError('INVALID_DATA', () => stepEnvelope({ attackPeek: 1 }, undefined, 1, 1), /"attackPeak"/);
});
