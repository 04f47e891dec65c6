// What has joined the gauntlet since the first release. It has a plugin and dice of its own, so the older part plays as it did.
import { Collider, collisions, nearest, Parted, raycast, Targeting, Touched } from '@kinema/collision';
import { definePlugin, definePrefab } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { easingNames, Facing, Lifetime, Phase, Position, push, Velocity } from '@kinema/movement-core';
import {
  AirJumps,
  Climb,
  climbing,
  Dash,
  Dashed,
  Jump,
  Momentum,
  MoveInput,
  startJump,
  WallJump,
  WallSlide,
} from '@kinema/movement-envelope';
import { Seek } from '@kinema/movement-steering';
import {
  cancelTween,
  defineTween,
  Focus,
  Follow,
  impulse,
  Shake,
  spring,
  tween,
  Tween,
  TweenEnded,
  tweens,
} from '@kinema/movement-tween';
import {
  Arrived,
  Flee,
  Flock,
  Navigate,
  navigation,
  Separation,
  Unreachable,
  Wander,
} from '@kinema/navigation';
import {
  Crushed,
  defineTileMap,
  dropThrough,
  Impact,
  Platform,
  setTile,
  Solid,
  terrain,
  TileMap,
} from '@kinema/terrain';
import { pick } from './gauntlet-gifts';

export const addedEvents = [Touched, Parted, Impact, Crushed, Dashed, Arrived, Unreachable, TweenEnded];

const map = defineTileMap({
  tileSize: 50,
  rows: [
    '..................',
    '...--.......#.....',
    '............#..v..',
    '.....#.......',
    './#\\.......--.....',
    '..................',
    '......../##\\......',
    '####..########..##',
  ].map((row) => row.padEnd(18, '.')),
  tiles: { v: { shape: 'solid', left: 0.2, hangs: true } },
});
const mapIn = (world) =>
  [...world.view(TileMap)][0] ?? world.spawn(Position({ x: 0.3, y: 130 }), TileMap({ map }));
const solidOf = (r) =>
  Solid({
    width: r.range(5, 40),
    height: r.range(5, 40),
    mode: pick(r, ['slide', 'slide', 'bounce', 'stop', 'destroy']),
    topDown: r.next() < 0.3,
    turnsAt: pick(r, ['nothing', 'ledges']),
  });
const moves = [
  AirJumps(),
  WallSlide({ speed: 30 }),
  WallJump({ speed: 150 }),
  Dash({ speed: 400 }),
  Momentum(),
  Climb({ speed: 80, kind: '' }),
];

const dart = definePrefab(
  'dart',
  Velocity({ dx: 1500 }),
  Collider({ radius: 3, layer: 'dart', hits: 'red blue', swept: true, hitsLeft: 2 }),
  Lifetime({ duration: 0.3 }),
);

const bob = defineTween(
  { component: 'Position', to: { y: 40 }, relative: true, duration: 0.2, yoyo: true },
  { plugins: [tweens()] },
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
    world.add(
      e,
      Targeting({
        layer: 'red',
        within: r.range(50, 400),
        inSight: r.next() < 0.5,
        sets: 'Facing Homing Shootable',
      }),
    ),
  (world, e) => world.add(e, Shootable({ prefab: dart, interval: 0.13, volleys: 3 })),
  (world, e, r) => world.remove(e, pick(r, [Collider, Targeting, Solid, Platform])),
  (world, e) => push(world, nearest(world, { ...world.get(e, Position), except: e }) || e, 3, -2),
  (world, e) => push(world, e, raycast(world, { x: 0, y: 0 }, world.get(e, Position))?.normalX ?? 0, 0),
  (world, e, r) => world.add(e, solidOf(r)),
  (world, e, r) =>
    world.add(
      e,
      Solid({ width: 20, height: 30 }),
      Jump({ height: 70, timeToApex: 0.3 }),
      ...moves.filter(() => r.next() < 0.6),
    ),
  (world, e, r) =>
    world.add(e, Platform({ width: r.range(30, 200), height: r.range(5, 60), oneWay: r.next() < 0.3 })),
  (world, _, r) => setTile(world, mapIn(world), r.integer(0, 17), r.integer(0, 7), pick(r, [...'..#/-'])),
  (world, e) =>
    world.has(e, Solid) &&
    (dropThrough(world, e) || (world.has(e, Jump) && world.has(e, Velocity) && startJump(world, e))),
  (world, e, r) =>
    world.add(
      e,
      Navigate({
        x: r.range(0, 900),
        y: r.range(130, 530),
        speed: r.range(100, 900),
        nearest: r.next() < 0.5,
      }),
    ),
  (world, target, r) => {
    const at = Position({ x: r.range(0, 900), y: r.range(130, 400) });
    const chaser = [
      Navigate({ target, speed: 200, nearest: true }),
      Separation({ radius: 9 }),
      Lifetime({ duration: 1 }),
    ];
    for (let i = 0; i < 9; i++)
      world.spawn(
        at,
        ...chaser,
        ...(i % 2 ? [Solid({ width: 9, height: 9, topDown: true })] : [Flock({ speed: 90 })]),
      );
  },
  (world, e, r) => world.add(e, Separation({ radius: r.range(5, 60), mass: r.range(1, 3) })),
  (world, e, r) => {
    const steering = { speed: 120, acceleration: 300 };
    const target = pick(r, [...world.view(Position)]);
    world.add(
      e,
      pick(r, [Seek({ target, ...steering }), Flee({ target, ...steering })]),
      Wander({ radius: 80, ...steering }),
    );
  },
  (world, e) => [Navigate, Seek, Flee, Wander].forEach((type) => world.remove(e, type)),
  (world, e, r) => {
    const options = {
      duration: r.range(0, 0.5),
      ease: pick(r, easingNames),
      clock: pick(r, ['entity', 'world']),
      delay: r.range(0, 0.1),
    };
    const after = tween(world, e, Position, { x: r.range(0, 900) }, { ...options, repeat: r.integer(0, 2) });
    if (world.has(e, Facing)) tween(world, e, Facing, { angle: r.range(-3, 3) }, { ...options, after });
  },
  (world, e, r) =>
    pick(r, [spring, impulse])(
      world,
      e,
      Position,
      { y: r.range(0, 500) },
      { damping: r.range(0.5, 2), tolerance: 1 },
    ),
  (world, e, r) => world.add(e, pick(r, [Tween({ tween: bob }), Shake({ amplitude: 5 })])),
  (world, e, r) => {
    const follower = pick(r, [...world.view(Position)]);
    world.add(
      e,
      pick(r, [Follow({ target: follower, deadWidth: 30, lookAheadY: 0.1 }), Focus({ follower })]),
    );
  },
  (world, e) => cancelTween(world, e) || world.remove(e, Follow),
  (world) => world.view(Dash, MoveInput).each((_, __, input) => void (input.dash = !input.dash)),
];

export const additionsFor = (Subject) =>
  definePlugin({
    name: 'gauntlet additions',
    requires: [collisions(), terrain(), navigation(), tweens(), climbing()],
    systems: [Phase.control - 2, Phase.hits].map((stage) => ({
      name: `add at ${stage}`,
      stage,
      run(world) {
        const r = world.random('additions');
        const entity = pick(r, [...world.view(Subject, Position)]);
        if (entity && r.next() < 0.3) pick(r, deeds)(world, entity, r);
      },
    })),
  });
