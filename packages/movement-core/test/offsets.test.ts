import { defineComponent, definePlugin, f32, hidden } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { describe, expect, it } from 'vitest';
import { backends, expectAt, run, worldWith } from '../../../test/support/worlds';
import { Knockback, knockbacks, offsetFields, Parent, Position, provideOffset, Velocity } from '../src';
import { Beneath } from '../src/hierarchy/frames';

/** A stranger's offset with a form for all rows: it drifts along a direction at 10 px a second. */
function drift(name) {
  const component = defineComponent(name, { x: f32(), y: f32(), distance: hidden(f32()), ...offsetFields() });
  const offset = {
    component,
    advance: (world, row, dt) => (world.storage(component).columns.distance[row] += 10 * dt),
    displacement(world, row, out) {
      const { x, y, distance } = world.storage(component).columns;
      Object.assign(out, { x: x[row] * distance[row], y: y[row] * distance[row] });
    },
    advanceAll(world, dt) {
      const { size, columns } = world.storage(component);
      for (let row = 0; row < size; row++) offset.advance(world, row, dt);
      return columns;
    },
  };
  return [component, definePlugin({ name, provides: [provideOffset(offset)] })];
}
const [[First, first], [Second, second]] = [drift('a'), drift('b')];

describe.each(backends)('offsets on %s', (backend) => {
  /** Every mix of offsets and a parent, among a crowd that has only the first. */
  function scene(crowd) {
    const world = worldWith([linearMovement(), knockbacks(), first, second], { backend });
    const moving = () => [Position({ x: 100.1, y: 50.3 }), Velocity({ dx: 60 })];
    const gather = () => Array.from({ length: crowd }, () => world.spawn(...moving(), First({ x: 1 })));
    const others = gather();
    const parent = world.spawn(Position(), Velocity({ dy: 30 }));
    const parts = [
      First({ x: 1 }),
      Second({ y: 1 }),
      Knockback({ speed: 8, duration: 2, angle: 0 }),
      Parent({ entity: parent }),
    ];
    const mixes = Array.from({ length: 16 }, (_, mix) =>
      world.spawn(...moving(), ...parts.filter((_, bit) => mix & (1 << bit))),
    );
    others.push(...gather());
    run(world, 1);
    return { world, mixes, others };
  }

  it.each([0, 1500])('adds every mix of offsets to the motion beneath, in a crowd of %d', (crowd) => {
    const { world, mixes, others } = scene(crowd);
    mixes.forEach((entity, mix) => {
      const [drifts, sinks, shoved, rides] = [0, 1, 2, 3].map((bit) => (mix >> bit) & 1);
      expectAt(world, entity, 160.1 + 10 * drifts + 6 * shoved, 50.3 + 10 * sinks + 30 * rides, 0.002);
    });
    for (const entity of others) expectAt(world, entity, 170.1, 50.3, 0.002);
  });

  it('gives an entity the same bits whatever the crowd', () => {
    const [alone, among] = [0, 1500].map(scene);
    const places = ({ world, mixes }) => mixes.map((entity) => world.get(entity, Position));
    expect(places(among)).toEqual(places(alone));
  });
});

it('moves an entity plainly after an offset has thrown on its way out', () => {
  const Faulty = defineComponent('Faulty', { n: f32() });
  let broken = false;
  function displacement(_world, _row, out) {
    if (broken) throw new Error('broken');
    Object.assign(out, { x: 0, y: 0 });
  }
  const provides = [provideOffset({ component: Faulty, advance() {}, displacement })];
  const world = worldWith([linearMovement(), sineMovement(), definePlugin({ name: 'faulty', provides })]);
  for (let i = 0; i < 20; i++) world.spawn(Wave({ amplitude: 1 }));
  const ship = world.spawn(
    Position(),
    Velocity({ dx: 60 }),
    Faulty(),
    Wave({ amplitude: 5, angle: Math.PI / 2 }),
  );
  world.step(1);
  world.remove(ship, Wave);
  const { x } = world.get(ship, Position);
  broken = true;
  expect(() => world.remove(ship, Faulty)).toThrow('broken');
  for (let i = 0; i < 60; i++) world.step(1 / 60);
  expect(world.get(ship, Position).x).toBeCloseTo(x + 60, 2);
  expect(world.storage(Beneath).size).toBe(20);
});
