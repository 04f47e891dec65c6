import { createWorld, defineComponent, f32, slotOf } from '@kinema/ecs-core';
import { expect, it } from 'vitest';

const Heat = defineComponent('Heat', { degrees: f32() });

/** The slots that an action writes to, or undefined if the journal cannot tell. */
function writtenBy(action) {
  const world = createWorld();
  const all = [1, 2, 3].map((degrees) => world.spawn(Heat({ degrees })));
  const writes = world.storage(Heat).writes();
  const from = writes.count;
  action(world, all[1]);
  return writes.reaches(from)
    ? Array.from({ length: writes.count - from }, (_, i) => writes.slotAt(from + i))
    : undefined;
}

it.each([
  ['set', (world, e) => world.set(e, Heat, { degrees: 9 })],
  ['a row', (world, e) => world.view(Heat).each((each, heat) => each === e && void (heat.degrees = 9))],
  ['noteWrite', (world, e) => world.storage(Heat).noteWrite(slotOf(e))],
])('lists the entity that %s wrote', (_, action) => expect(writtenBy(action)).toEqual([2]));

it('lists nothing for a read', () => expect(writtenBy((world, e) => world.get(e, Heat))).toEqual([]));

it('cannot tell once a view has handed out its columns', () =>
  expect(writtenBy((world) => world.view(Heat).columns(Heat))).toBeUndefined());
