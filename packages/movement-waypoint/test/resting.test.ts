import { createRandom, definePlugin } from '@kinema/ecs-core';
import { Frozen, Position, Stage, TimeScale, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { expect, it } from 'vitest';
import { checkInvariants } from '../../../test/support/invariants';
import { backends, expectAt, expectNear, record, run, worldWith } from '../../../test/support/worlds';
import {
  advanceZone,
  defineRoute,
  Elevation,
  GroupMember,
  Patrol,
  PatrolGroup,
  predictPatrol,
  setZoneInterval,
  waypointMovement,
  WaypointReached,
} from '../src';

const zones = ['a', 'b', 'c'];
const routes = zones.flatMap((zone, i) =>
  ['loop', 'once', 'random'].map((mode) =>
    defineRoute({
      zone,
      mode,
      points: [
        { x: 0, y: i },
        { x: 83, y: 7, pause: 0.31 },
        { x: 61, y: 97, z: 11 },
      ],
    }),
  ),
);
const dash = defineScript({ commands: [{ type: 'moveTo', x: 33, y: -21, speed: 170 }] });

it('leaves the NPCs of a timed or stopped zone out of every step, and brings back the ones that are touched', () => {
  const world = worldWith([waypointMovement()]);
  const npcs = routes.map((route) => world.spawn(Patrol({ route, speed: 10 })));
  const group = world.spawn(Patrol({ route: routes[0], speed: 10 }), PatrolGroup({ spacing: 5 }));
  world.spawn(GroupMember({ group }));
  const visited = () => [world.storage(Patrol).grouped, world.storage(GroupMember).grouped];
  setZoneInterval(world, 'a', 2);
  setZoneInterval(world, 'b', -1);
  run(world, 0.1);
  run(world, 5, 60, () => expect(visited()).toEqual([3, 0]));
  expectAt(world, npcs[0], 39.86, 3.36);
  world.set(npcs[0], Position, { x: 1 });
  world.view(Position, PatrolGroup).each((_, position) => position.y++);
  expect(visited()).toEqual([5, 1]);
  run(world, 1);
  expect(visited()).toEqual([3, 0]);
  setZoneInterval(world, 'a', 0);
  expect(visited()).toEqual([7, 1]);
});

it('counts a raw write to a resting NPC from its last update', () => {
  const world = worldWith([waypointMovement()]);
  const npc = world.spawn(
    Patrol({ route: defineRoute({ zone: 'a', points: [{ x: 500, y: 0 }] }), speed: 10 }),
  );
  setZoneInterval(world, 'a', 2);
  run(world, 3);
  world.view(Position).columns(Position).x[0] = 100;
  expectNear(predictPatrol(world, npc, 1), { x: 120, y: 0 });
  run(world, 1);
  expectAt(world, npc, 120, 0);
});

// A time scale of 1 changes nothing, but keeps an NPC in every step. So the second world is the oracle of the first.
it.each(backends.flatMap((backend) => [1, 2, 3, 4, 5, 6].map((seed) => [backend, seed])))(
  'gives resting NPCs the places and events of ones that never rest, whatever is done to them (%s, seed %d)',
  (backend, seed) => {
    const [rested, awake] = [[], [TimeScale({ factor: 1 })]].map((extra) => {
      const random = createRandom(seed);
      const pick = (list) => list[random.integer(0, list.length - 1)];
      const npcs = [];
      const acts = [
        (e) => world.set(e, Position, { x: random.range(0, 90) }),
        (e) => world.add(e, Position({ y: random.range(0, 90) })),
        (e) => world.has(e, Velocity) && world.set(e, Velocity, { dx: 0 }),
        (e) => world.set(e, Elevation, { z: 4 }),
        (e) => world.add(e, Frozen({ duration: random.range(0, 1) })),
        (e) => world.add(e, MovementScript({ script: dash })),
        (e) => world.add(e, Wave({ amplitude: 3 })),
        (e) => world.has(e, Patrol) && world.add(e, SineWave({ centerY: 40 })),
        (e) => [SineWave, Wave].forEach((type) => world.remove(e, type)),
        (e) =>
          world.has(e, Patrol) &&
          world.set(e, Patrol, { speed: random.range(20, 90), paused: random.next() < 0.3 }),
        (e) => world.has(e, Patrol) && world.set(e, Patrol, { route: pick(routes) }),
        (e) => world.has(e, GroupMember) && world.set(e, GroupMember, { offsetX: 5 }),
        (e) => random.next() < 0.2 && world.destroy(e),
        () => setZoneInterval(world, pick(zones), pick([0, -1, 0.7, 1.3, 1.3])),
        () => advanceZone(world, pick(zones), 0.4),
      ];
      const meddle = () => {
        const [npc, act] = [pick(npcs), pick(acts)];
        if (random.next() < 0.15 && world.isAlive(npc)) act(npc);
      };
      const stages = [Stage.control - 1, Stage.resolve];
      const meddling = definePlugin({
        name: 'meddling',
        systems: stages.map((stage) => ({ name: `at ${stage}`, stage, run: meddle })),
      });
      const world = worldWith([waypointMovement(), scriptedMovement(), sineMovement(), meddling], {
        backend,
      });
      for (const route of routes) {
        npcs.push(world.spawn(Patrol({ route, speed: 47 }), ...extra));
        const group = world.spawn(Patrol({ route, speed: 31 }), PatrolGroup({ spacing: 9 }), ...extra);
        npcs.push(
          group,
          world.spawn(GroupMember({ group }), ...extra),
          world.spawn(GroupMember({ group }), ...extra),
        );
      }
      for (const zone of zones) setZoneInterval(world, zone, 0.9);
      return { world, npcs, meddle, reached: record(world, WaypointReached) };
    });
    let rests = 0;
    for (let tick = 0; tick < 500; tick++) {
      for (const { world, meddle } of [rested, awake]) {
        meddle();
        world.step(1 / 30);
      }
      if (tick % 50 === 0) rested.world.restore(rested.world.snapshot());
      rests += awake.world.storage(Patrol).grouped - rested.world.storage(Patrol).grouped;
      for (const npc of rested.npcs.filter((npc) => awake.world.isAlive(npc)))
        expectNear(rested.world.get(npc, Position), awake.world.get(npc, Position), 0.001);
    }
    checkInvariants(rested.world);
    expect(rests).toBeGreaterThan(1000);
    const arrivals = ({ reached }) =>
      reached.map(({ entity, index, time }) => `${time} ${entity} ${index}`).sort();
    expect(arrivals(rested)).toEqual(arrivals(awake));
  },
);
