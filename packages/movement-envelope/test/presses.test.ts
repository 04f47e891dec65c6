import { definePlugin } from '@kinema/ecs-core';
import { Frozen, Position, Stage } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { backends, record, run, worldWith } from '../../../test/support/worlds';
import { Contacts, envelopeMovement, Jump, Jumped, MoveInput } from '../src';

const jump = Jump({ height: 20, timeToApex: 0.1 });

describe.each(backends)('on %s', (backend) => {
  function standing() {
    function land() {
      if (world.get(hero, Position).y < 0) return;
      world.set(hero, Position, { y: 0 });
      world.set(hero, Contacts, { ground: true });
    }
    const floor = definePlugin({
      name: 'floor',
      systems: [{ name: 'land', stage: Stage.resolve, run: land }],
    });
    const world = worldWith([envelopeMovement(), floor], { backend });
    const hero = world.spawn(Position(), jump);
    run(world, 0.1);
    return {
      world,
      hero,
      jumps: record(world, Jumped),
      press: (jump) => world.set(hero, MoveInput, { jump }),
    };
  }

  it.each(['replaced', 'removed and added'])(
    'jumps once for a button that is held while Jump is %s',
    (how) => {
      const { world, hero, jumps, press } = standing();
      press(true);
      run(world, 1);
      if (how !== 'replaced') world.remove(hero, Jump);
      run(world, 0.1);
      world.add(hero, jump);
      run(world, 1);
      expect(jumps).toHaveLength(1);
      for (const down of [false, true]) run(world, 0.1, 60, () => press(down));
      expect(jumps).toHaveLength(2);
    },
  );

  it.each([
    [4, 1],
    [30, 0],
  ])('keeps a tap in a freeze of %d ticks for as long as its buffer', (ticks, expected) => {
    const { world, hero, jumps, press } = standing();
    world.add(hero, Frozen({ duration: ticks / 60 }));
    for (const down of [false, true, false]) {
      press(down);
      world.step(1 / 60);
    }
    run(world, 1);
    expect(jumps).toHaveLength(expected);
  });
});
