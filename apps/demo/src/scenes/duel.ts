// Two ships that shoot at each other, each on a machine of its own, and the bad link between those.
import { Collider, collisions, Touched } from '@kinema/collision';
import { createRandom, createWorld, defineComponent, definePrefab, u32, type World } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { Bounds, bounds, createLoop, Facing, Position, type Loop } from '@kinema/movement-core';
import { Envelope, envelopeMovement, MoveInput } from '@kinema/movement-envelope';
import { Shake, tweens } from '@kinema/movement-tween';
import { createRollback, type Rollback } from '@kinema/net';
import { Look } from './scene';

export interface Input {
  x: number;
  y: number;
  fire: boolean;
}

export const SIZE = 440;
const Ship = defineComponent('Ship', { player: u32() });
const field = { left: 0, top: 0, right: SIZE, bottom: SIZE };

function createGame(): World {
  const world = createWorld()
    .use(envelopeMovement())
    .use(emitters())
    .use(bounds())
    .use(collisions())
    .use(tweens());
  const colors = ['cyan', 'amber'] as const;
  const ships = colors.map((color, player) =>
    world.spawn(
      Ship({ player }),
      Position({ x: SIZE * (0.2 + 0.6 * player), y: SIZE / 2 }),
      Envelope({ attackRate: 1400, attackPeak: 200, releaseRate: 1000, reverseRate: 2000 }),
      MoveInput(),
      Bounds({ ...field, mode: 'clamp' }),
      Collider({ radius: 14, layer: color }),
      Look({ shape: 'dart', color, size: 16 }),
    ),
  );
  colors.forEach((color, player) => {
    const shot = [Bounds(field), Collider({ radius: 3, hits: colors[1 - player] }), Look({ color, size: 4 })];
    const target = ships[1 - player];
    world.add(
      ships[player],
      Shootable({ prefab: definePrefab(color, ...shot), target, interval: 0.25, speed: 260 }),
      Facing({ toward: 'target', target }),
    );
  });
  world.on(Touched, ({ entity, other }) => {
    world.destroy(entity);
    world.add(other, Shake({ amplitude: 4 }));
  });
  return world;
}

function advance(world: World, inputs: Input[]): void {
  world.view(Ship, MoveInput, Shootable).each((_, { player }, move, gun) => {
    ({ x: move.x, y: move.y, fire: gun.active } = inputs[player]);
  });
  world.step(1 / 60);
}

/** One player's machine. */
export class Side {
  readonly world = createGame();
  readonly session: Rollback<Input>;
  readonly loop: Loop;
  /** How often each ship has been hit for certain, and how many hits this machine has simulated. */
  readonly hits = [0, 0];
  simulated = 0;

  constructor(local: number, read: (tick: number) => Input) {
    const { world } = this;
    this.session = createRollback(world, {
      advance,
      players: 2,
      local,
      idle: { x: 0, y: 0, fire: false },
      inputDelay: 1,
      window: 30,
    });
    this.loop = createLoop(world, { evenSteps: true, step: () => this.session.step(read(world.tick)) });
    this.session.onConfirmed(Touched, ({ other }) => this.hits[world.get(other, Ship)!.player]++);
    world.on(Touched, () => this.simulated++);
  }
}

export class Duel {
  /** The seconds that a packet takes, give or take a fifth, and the share of packets that are lost. */
  delay = 0.08;
  loss = 0.1;
  readonly sides: Side[];
  private now = 0;
  private flying: { to: number; due: number; bytes: Uint8Array }[] = [];
  private readonly random = createRandom(1);

  constructor(read: (player: number, tick: number) => Input) {
    this.sides = [0, 1].map((player) => new Side(player, (tick) => read(player, tick)));
  }

  frame(elapsed: number): void {
    const { sides, random } = this;
    const now = (this.now += elapsed);
    for (const { to, due, bytes } of this.flying) if (due <= now) sides[to].session.receive(bytes);
    this.flying = this.flying.filter(({ due }) => due > now);
    sides.forEach(({ loop, session }, player) => {
      loop.advance(elapsed);
      const due = now + this.delay * random.range(0.8, 1.2);
      if (random.next() >= this.loss)
        this.flying.push({ to: 1 - player, due, bytes: session.packet(1 - player) });
    });
  }
}
