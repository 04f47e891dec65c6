// What has joined the gauntlet since the first release. It has a plugin and dice of its own, so the older part plays as it did.
import { Collider, collisions, nearest, Parted, raycast, Targeting, Touched } from '@kinema/collision';
import { definePlugin, definePrefab } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { Lifetime, Phase, Position, push, Velocity } from '@kinema/movement-core';
import { pick } from './gauntlet-gifts';

export const addedEvents = [Touched, Parted];

const dart = definePrefab(
  'dart',
  Velocity({ dx: 1500 }),
  Collider({ radius: 3, layer: 'dart', hits: 'red blue', swept: true, hitsLeft: 2 }),
  Lifetime({ duration: 0.3 }),
);

/** Each does something to an entity, with values drawn from `r`. */
const deeds = [
  (world, e, r) =>
    world.add(
      e,
      Collider({
        shape: pick(r, ['circle', 'box', 'capsule']),
        radius: r.range(5, 40),
        width: r.range(5, 200),
        height: r.range(5, 60),
        offsetX: pick(r, [0, 30]),
        layer: pick(r, ['red', 'blue']),
        hits: pick(r, ['', 'red', 'red blue']),
        swept: r.next() < 0.4,
      }),
    ),
  (world, e, r) => world.add(e, Collider({ radius: r.range(20, 60), layer: 'red', hits: 'red' })),
  (world, e, r) =>
    world.add(e, Targeting({ layer: 'red', within: r.range(50, 400), sets: 'Facing Homing Shootable' })),
  (world, e) => world.add(e, Shootable({ prefab: dart, interval: 0.13, volleys: 3 })),
  (world, e, r) => world.remove(e, pick(r, [Collider, Targeting])),
  (world, e) => push(world, nearest(world, { ...world.get(e, Position), except: e }) || e, 3, -2),
  (world, e) => push(world, e, raycast(world, { x: 0, y: 0 }, world.get(e, Position))?.normalX ?? 0, 0),
];

export const additionsFor = (Subject) =>
  definePlugin({
    name: 'gauntlet additions',
    requires: [collisions()],
    systems: [Phase.control - 2, Phase.hits].map((stage) => ({
      name: `add at ${stage}`,
      stage,
      run(world) {
        const r = world.random('additions');
        const entity = pick(r, [...world.view(Subject, Position)]);
        if (entity && r.next() < 0.15) pick(r, deeds)(world, entity, r);
      },
    })),
  });
