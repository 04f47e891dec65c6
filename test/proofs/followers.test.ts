import { createSyncTest, definePlugin, definePrefab } from '@kinema/ecs-core';
import { emitters, Shootable, Shot } from '@kinema/emitter';
import { Bounds, bounds, Position, Stage, Velocity } from '@kinema/movement-core';
import { Contacts, Envelope, envelopeMovement, Jump, MoveInput } from '@kinema/movement-envelope';
import { Orbit, steeringMovement, Trail } from '@kinema/movement-steering';
import { describe, expect, it } from 'vitest';
import { expectAt, expectNear, run, worldWith } from '../support/worlds';

const create = () => worldWith([envelopeMovement(), steeringMovement(), emitters(), bounds()]);

/** A ship that flies right until it is held at x = 100, and goes on pushing. */
const pusher = (world, x, speed) =>
  world.spawn(
    Position({ x }),
    Envelope({ attackInitial: speed, attackPeak: speed }),
    MoveInput({ x: 1 }),
    Bounds({ right: 100, mode: 'clamp' }),
  );
const drifter = (world) => world.spawn(Position(), Velocity({ dx: 50 }));

it.each([
  ['trails a leader', (world) => world.spawn(Position({ x: -24 }), Trail({ leader: drifter(world) }))],
  [
    'orbits a moving centre',
    (world) => world.spawn(Position({ x: 50 }), Orbit({ center: drifter(world), turnRate: 1 })),
  ],
  ['is held by a wall', (world) => pusher(world, 0, 100)],
])('carries a rider on a platform that %s', (_, spawn) => {
  const world = create();
  const platform = spawn(world);
  const stands = { ground: true, platform };
  const hero = world.spawn(
    Position(world.get(platform, Position)),
    Jump({ height: 96, timeToApex: 0.4 }),
    Contacts(stands),
  );
  function land() {
    const { y } = world.get(platform, Position);
    if (world.get(hero, Position).y < y) return;
    world.set(hero, Position, { y });
    world.set(hero, Contacts, stands);
  }
  world.use(definePlugin({ name: 'floor', systems: [{ name: 'land', stage: Stage.resolve, run: land }] }));
  run(world, 2);
  expect(world.get(platform, Position).x).toBeGreaterThan(70);
  expectNear(world.get(hero, Position), world.get(platform, Position));
});

describe.each([120, 600])('with a leader that pushes a wall at %i px/s', (speed) => {
  it('a trail keeps its spacing, at rest', () => {
    const world = create();
    const leader = pusher(world, 0, speed);
    const links = [1, 2, 3].map((i) => world.spawn(Position({ x: -24 * i }), Trail({ leader })));
    run(world, 2);
    links.forEach((link, i) => expectAt(world, link, 76 - 24 * i, 0));
    expect(world.get(links[0], Velocity).dx).toBeCloseTo(0, 1);
  });

  it('an orbiter is at rest, and fires from where it is', () => {
    const world = create();
    const gun = Shootable({ prefab: definePrefab('shot', Velocity({ dy: -100 })), interval: 0.07 });
    const pod = world.spawn(
      Position({ x: 100, y: 30 }),
      Orbit({ center: pusher(world, 100, speed), turnRate: 0 }),
      gun,
    );
    run(world, 1);
    expect(world.get(pod, Velocity).dx).toBeCloseTo(0, 1);
    const places = [...world.view(Shot)].map((shot) => world.get(shot, Position).x);
    expect(places).toEqual(new Array(15).fill(expect.closeTo(100, 2)));
  });
});

it('trails a leader that is set a little further in each tick', () => {
  const world = create();
  const leader = world.spawn(Position());
  const link = world.spawn(Position({ x: -24 }), Trail({ leader }));
  run(world, 2, 60, (time) => world.set(leader, Position, { x: 180 * time }));
  world.step(1 / 60);
  expectAt(world, link, 336, 0);
});

it("follows a tween of an orbit's radius", () => {
  const world = create();
  const pod = world.spawn(Position({ x: 40 }), Orbit({ turnRate: 0 }));
  run(world, 2, 60, (time) => world.set(pod, Orbit, { radius: 40 + 60 * time }));
  world.step(1 / 60);
  expectAt(world, pod, 160, 0);
});

it('passes the sync test with a game that reuses its input object', () => {
  const world = create();
  const ship = pusher(world, 0, 60);
  const advance = (_, input) => (world.set(ship, MoveInput, input), world.step(1));
  const sync = createSyncTest(world, { advance });
  const input = { x: 1 };
  sync.step(input);
  input.x = 0;
  sync.step(input);
  expect(world.tick).toBe(2);
});
