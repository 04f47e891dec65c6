import { cached, createRandom, defineComponent, i32 } from '@kinema/ecs-core';
import { expect, it } from 'vitest';
import { worldWith } from '../../../test/support/worlds';
import { movementCore, Position, positionRows, Velocity } from '../src';

const Rider = defineComponent('Rider', { positionRow: cached(i32()) });

it('maps every row to Position after a few changes, after more than the journal holds, and after a restore', () => {
  const world = worldWith([movementCore()]);
  const random = createRandom(1);
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const entities = Array.from({ length: 40_000 }, () => world.spawn(Position(), Velocity(), Rider()));
  const bytes = world.snapshot();
  const riders = world.storage(Rider);
  for (const changes of [0, 1, 50, 3000, 12_000, 7, 30_000, 'restore', 5]) {
    if (changes === 'restore') world.restore(bytes);
    for (let i = 0; i < changes; i++) {
      const [entity, type] = [pick(entities), pick([Position, Velocity, Rider])];
      if (!world.isAlive(entity)) entities.push(world.spawn(Rider(), Position(), Velocity()));
      else if (random.next() < 0.2) world.destroy(entity);
      else if (random.next() < 0.5) world.add(entity, type());
      else world.remove(entity, type);
    }
    const rows = positionRows(world, riders);
    const wrong = [...riders.slots.subarray(0, riders.size)].filter(
      (slot, row) => rows[row] !== world.storage(Position).rowOfSlot(slot),
    );
    expect(wrong, `after ${changes}`).toEqual([]);
  }
});
