// A game's callback that throws for one entity holds up no other, and its error comes out of the step.
import { bulletML, BulletMLBullet, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { defineComponent, definePlugin } from '@kinema/ecs-core';
import {
  defineCommand,
  driverFields,
  movementCore,
  Position,
  provideCommand,
  provideDriver,
  provideGuard,
  provideOffset,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { expect, it } from 'vitest';
import { checkInvariants } from '../support/invariants';
import { backends, worldWith } from '../support/worlds';

const mishap = new Error('mishap');
/** The second of three entities is the one that a callback fails for. Its handle is 2, and it stands at y = 2. */
function slip(which) {
  if (which === 2) throw mishap;
}
const providing = (...provides) => definePlugin({ name: 'game', requires: [movementCore()], provides });
const Glide = defineComponent('Glide', driverFields());
const Lean = defineComponent('Lean', {});

/** Each gives the plugins, and a component that takes an entity to x = 60 in a second. */
const callbacks = {
  findWay: () => [
    [waypointMovement({ findWay: (from) => (slip(from.y), []) })],
    (y) => Patrol({ route: defineRoute({ points: [{ x: 900, y }] }), speed: 60 }),
  ],
  'a guard'() {
    const plugins = [
      stateMachines(),
      linearMovement(),
      providing(provideGuard('fit', (_, e) => (slip(e), false))),
    ];
    const go = { add: { Velocity: { dx: 60 } }, always: { guard: 'fit', target: 'stop' } };
    const machine = defineMachine(
      { initial: 'wait', states: { wait: { after: { '0s': 'go' } }, go, stop: {} } },
      { plugins },
    );
    return [plugins, () => StateMachine({ machine })];
  },
  'a command'() {
    const trip = defineCommand({ type: 'trip', fields: {}, start: ({ body }) => (slip(body.entity), 0) });
    const plugins = [scriptedMovement(), providing(provideCommand(trip))];
    const script = defineScript(
      { commands: [{ type: 'trip' }, { type: 'moveBy', x: 900, speed: 60 }] },
      { plugins },
    );
    return [plugins, () => MovementScript({ script })];
  },
  'a driver'() {
    const advance = (_, body) => (slip(body.entity), void (body.x += 60 * body.dt));
    return [[providing(provideDriver({ component: Glide, priority: 1, advance }))], () => Glide()];
  },
  'an offset'() {
    const displacement = (world, row, out) => {
      if (world.tick > 0) slip(world.storage(Lean).entityAt(row));
      Object.assign(out, { x: 60, y: 0 });
    };
    return [[providing(provideOffset({ component: Lean, advance() {}, displacement }))], () => Lean()];
  },
};

function errorsIn(world, ticks) {
  const errors = [];
  for (let tick = 0; tick < ticks; tick++) {
    try {
      world.step(1 / 60);
    } catch (error) {
      errors.push(error);
    }
  }
  return [...new Set(errors)];
}

it.each(Object.keys(callbacks).flatMap((name) => backends.map((backend) => [name, backend])))(
  'moves the others on when %s throws, on %s',
  (name, backend) => {
    const [plugins, value] = callbacks[name]();
    const world = worldWith(plugins, { backend });
    const [first, , last] = [1, 2, 3].map((y) => world.spawn(Position({ y }), value(y)));
    expect(errorsIn(world, 60)).toEqual([mishap]);
    for (const e of [first, last]) expect(Math.abs(world.get(e, Position).x - 60)).toBeLessThan(1.01);
    checkInvariants(world);
  },
);

it("fires the other patterns when BulletML's random throws", () => {
  let calls = 0;
  const world = worldWith([bulletML({ random: () => (slip(++calls), 0.5) })]);
  const pattern = parseBulletML(
    '<bulletml><action label="top"><fire><speed>$rand</speed><bullet/></fire></action></bulletml>',
  );
  for (let i = 0; i < 3; i++) world.spawn(Position(), BulletMLEmitter({ pattern }));
  expect(errorsIn(world, 5)).toEqual([mishap]);
  expect(world.view(BulletMLBullet).size).toBe(2);
});
