import { definePlugin } from '@kinema/ecs-core';
import { Facing, Position, Stage, Velocity } from '@kinema/movement-core';
import { Contacts, envelopeMovement, MoveInput } from '@kinema/movement-envelope';
import { describe, expect, it } from 'vitest';
import { expectAt, record, run, worldWith } from '../../../test/support/worlds';
import {
  activeStatesOf,
  defineMachine,
  inState,
  Invulnerable,
  machinePresets,
  send,
  StateEntered,
  StateMachine,
  stateMachines,
} from '../src';

/** A floor at y = 0 that ends at x = 1,000. */
const floor = definePlugin({
  name: 'floor',
  systems: [
    {
      name: 'floor',
      stage: Stage.resolve,
      run: (world) =>
        world.view(Position, Contacts).each((_, position, contacts) => {
          if (position.y < 0 || position.y > 30 || position.x > 1000) return;
          position.y = 0;
          contacts.ground = true;
        }),
    },
  ],
});

function start(preset) {
  const world = worldWith([envelopeMovement(), stateMachines(), floor]);
  const e = world.spawn(
    Position(),
    StateMachine({ machine: defineMachine(machinePresets[preset], { plugins: [envelopeMovement()] }) }),
  );
  run(world, 0.1);
  return { world, e, press: (input) => world.set(e, MoveInput, input), entered: record(world, StateEntered) };
}

describe('the platformer', () => {
  const motions = (entered) =>
    entered
      .map(({ state }) => state.split('.')[2])
      .filter(Boolean)
      .join(' ');

  it('stands, walks, runs, jumps and falls, and keeps its speed in the air', () => {
    const { world, e, press, entered } = start('platformer');
    press({ x: 1 });
    run(world, 0.5);
    expect(world.get(e, Velocity).dx).toBe(180);
    press({ run: true });
    run(world, 0.5);
    press({ jump: true });
    const { x } = world.get(e, Position);
    const gravity = (2 * 96) / 0.36 ** 2;
    run(world, 0.6, 60, (t) =>
      expectAt(world, e, x + 300 * t, -96 + ((t < 0.36 ? 1 : 1.7) * gravity * (t - 0.36) ** 2) / 2),
    );
    press({ x: 0 });
    run(world, 1);
    expect(motions(entered)).toBe('walking running jumping falling standing');
    expect([world.get(e, Position).y, world.get(e, Velocity).dx]).toEqual([0, 0]);
  });

  it.each([
    [0.05, 'falling jumping'],
    [0.15, 'falling'],
  ])('jumps %d s after leaving a ledge only in coyote time', (late, expected) => {
    const { world, e, press, entered } = start('platformer');
    world.set(e, Position, { x: 1001 });
    run(world, late);
    press({ jump: true });
    run(world, 0.1);
    expect(motions(entered)).toBe(expected);
  });

  it('loses power one hit at a time, is invulnerable for 2 s after each, and stops when dead', () => {
    const { world, e, press } = start('platformer');
    const power = () => activeStatesOf(world, e)[1];
    send(world, e, 'FLOWER');
    send(world, e, 'MUSHROOM');
    press({ x: 1 });
    for (const [before, after] of [
      ['fire', 'big'],
      ['big', 'small'],
    ]) {
      expect(power()).toBe(`power.${before}`);
      run(world, 119 / 60, 60, () => send(world, e, 'HIT'));
      world.step(1 / 60);
      expect([power(), world.has(e, Invulnerable), world.get(e, Velocity).dx]).toEqual([
        `power.${after}`,
        true,
        180,
      ]);
      world.step(1 / 60);
      expect(world.has(e, Invulnerable)).toBe(false);
    }
    send(world, e, 'HIT');
    press({ jump: true });
    run(world, 0.3);
    expect([power(), world.get(e, Velocity).dx, world.get(e, Position).y]).toEqual(['power.dead', 0, 0]);
  });
});

describe('the top-down hero', () => {
  it('moves with no acceleration, and neither moves nor turns while attacking', () => {
    const { world, e, press } = start('topDown');
    press({ x: 1, y: 1 });
    run(world, 1, 60, (t) => expectAt(world, e, 150 * t * Math.SQRT1_2, 150 * t * Math.SQRT1_2));
    const { x, y } = world.get(e, Position);
    send(world, e, 'ATTACK');
    press({ x: -1, y: 0 });
    run(world, 0.3);
    expectAt(world, e, x, y, 0);
    expect(world.get(e, Facing).angle).toBeCloseTo(Math.PI / 4);
    run(world, 0.2);
    expectAt(world, e, x - 30, y);
  });

  it('is knocked backwards once, however two enemies hit it, and then acts while invulnerable', () => {
    const { world, e, press } = start('topDown');
    press({ x: 1 });
    run(world, 1);
    const hitTwice = () => [send(world, e, 'HIT'), send(world, e, 'HIT')];
    hitTwice();
    run(world, 0.2, 60, (t) => [hitTwice(), expectAt(world, e, 150 - 600 * t + 1500 * t * t, 0)]);
    run(world, 0.4, 60, (t) => [hitTwice(), expectAt(world, e, 90 + 150 * t, 0)]);
    send(world, e, 'ATTACK');
    hitTwice();
    expect(activeStatesOf(world, e)).toEqual(['action.attacking', 'shield.up']);
    run(world, 0.4);
    hitTwice();
    expect(inState(world, e, 'action.knocked')).toBe(true);
  });
});
