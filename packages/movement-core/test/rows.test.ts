import { createWorld, defineComponent, defineTag, entity, i32, scratch } from '@kinema/ecs-core';
import {
  createReferences,
  createRowMap,
  movementCore,
  referenceFields,
  Velocity,
} from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { backends } from '../../../test/support/worlds';

const Aim = defineComponent('Aim', { target: entity(), velocityRow: scratch(i32()), ...referenceFields() });
const Asleep = defineTag('Asleep');

/** Changes a world at random, a little or a lot at a time, and calls `check` after each spell. */
function stir(world, check) {
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const all = [world.spawn()];
  const any = () => all[below(all.length)];
  const changes = [
    () => all.push(world.spawn(Aim({ target: any() }), Velocity())),
    () => all.push(world.spawn(Aim())),
    (e) => world.destroy(e),
    (e) => world.add(e, Aim({ target: any() })),
    (e) => world.add(e, Velocity()),
    (e) => world.remove(e, Velocity),
    (e) => world.add(e, Asleep),
    (e) => world.remove(e, Asleep),
  ];
  for (let spell = 0; spell < 200; spell++) {
    for (let i = spell % 20 === 19 ? 300 : below(6); i > 0; i--) {
      const e = any();
      changes[world.isAlive(e) ? below(changes.length) : below(2)](e);
    }
    if (spell % 50 === 49) world.restore(world.snapshot());
    check(world.storage(Aim));
  }
}

describe.each(backends)('on %s', (backend) => {
  it('a row map agrees with looking each row up', () => {
    const world = createWorld({ backend }).use(movementCore());
    const map = createRowMap(world, Aim, 'velocityRow', Velocity, { without: [Asleep] });
    stir(world, (aims) => {
      const expected = Array.from({ length: (aims.size + 3) & ~3 }, (_, row) =>
        row >= aims.size || world.has(aims.entityAt(row), Asleep)
          ? -2
          : world.storage(Velocity).rowOf(aims.entityAt(row)),
      );
      expect([...map.update().subarray(0, expected.length)]).toEqual(expected);
    });
  });

  it('a list of references gives each row its own target', () => {
    const world = createWorld({ backend }).use(movementCore());
    const references = createReferences(world, Aim, 'target');
    stir(world, ({ columns, size }) => {
      const listed = columns.referent.subarray(0, references.update());
      const found = [...columns.reference.subarray(0, size)].map((at) =>
        listed.length > 0 ? listed[at] : 0,
      );
      expect(found).toEqual([...columns.target.subarray(0, size)]);
    });
  });
});
