// Replication against @colyseus/schema, and a rollback against the steps that it runs again. Each pair takes turns in one process.
import { Encoder, schema, t } from '@colyseus/schema';
import { Collider, collisions } from '@kinema/collision';
import { createWorld, definePrefab, type World } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { Bounds, bounds, Facing, Position, Velocity } from '@kinema/movement-core';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { createReplica, createReplicator, createRollback } from '@kinema/net';
import { DT, noise } from '../work';

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

function timed(action: () => void): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export interface Sending {
  /** For each packet: the mean bytes, and the median milliseconds. */
  bytes: number;
  time: number;
}

/** Each NPC walks a route of its own, with legs of a few seconds. An answer takes `lag` packets to come back. */
export function replication(count: number, lag: number): { ours: Sending; theirs: Sending; stray: number } {
  const [world, client] = [createWorld().use(waypointMovement()), createWorld()];
  const npcs = Array.from({ length: count }, (_, i) => {
    const points = [0, 1, 2, 3].map((k) => ({
      x: 4000 * noise(i, 0) + 400 * noise(i, 2 + k),
      y: 4000 * noise(i, 1) + 400 * noise(i, 6 + k),
    }));
    return world.spawn(
      Position(points[0]),
      Patrol({ route: defineRoute({ points }), speed: 30 + 40 * noise(i, 10) }),
    );
  });
  const components = [Position, Velocity];
  const [link, replica] = [
    createReplicator(world, { components }).connect(),
    createReplica(client, { components }),
  ];

  const Npc = schema({ x: t.float32(), y: t.float32() }, 'Npc');
  const state = new (schema({ npcs: t.array(Npc) }, 'Zone'))();
  const mirrors = npcs.map(() => new Npc());
  Encoder.BUFFER_SIZE = 64 * count;
  const encoder = new Encoder(state);
  for (const npc of mirrors) state.npcs.push(npc);

  const [ours, theirs] = [0, 1].map(() => ({ bytes: [] as number[], times: [] as number[] }));
  const answers: Uint8Array[] = [];
  for (let round = -100; round < 300; round++) {
    world.step(1 / 20);
    const { x, y } = world.storage(Position).columns;
    let [packet, length]: [Uint8Array, number] = [new Uint8Array(0), 0];
    const own = timed(() => (packet = link.packet()));
    // Assigning is how the rival learns of a change, and is left out of its time.
    mirrors.forEach((npc, row) => Object.assign(npc, { x: x[row], y: y[row] }));
    const other = timed(() => {
      length = encoder.encode().length;
      encoder.discardChanges();
    });
    replica.receive(packet);
    if (answers.push(replica.packet()) > lag) link.receive(answers.shift()!);
    if (round < 0) continue;
    for (const [side, bytes, time] of [
      [ours, packet.length, own],
      [theirs, length, other],
    ] as const) {
      side.bytes.push(bytes);
      side.times.push(time);
    }
  }
  const summed = ({ bytes, times }: typeof ours): Sending => ({
    bytes: mean(bytes),
    time: median(times),
  });
  const strays = npcs.map((npc) => {
    const [a, b] = [world.get(npc, Position)!, client.get(replica.entityOf(npc), Position)!];
    return Math.hypot(a.x - b.x, a.y - b.y);
  });
  return { ours: summed(ours), theirs: summed(theirs), stray: Math.max(...strays) };
}

/** Two ships in a hail of about `count` bullets, which are fired, turn to their heading, hit and leave the screen. */
function shooter(count: number): World {
  const world = createWorld().use(emitters()).use(bounds()).use(collisions());
  const screen = Bounds({ left: -300, top: -300, right: 300, bottom: 300 });
  const prefab = definePrefab(
    'bullet',
    screen,
    Facing({ toward: 'velocity' }),
    Collider({ radius: 3, layer: 'bullet' }),
  );
  for (const y of [-200, 200])
    world.spawn(Position({ y }), Velocity(), Collider({ radius: 4, hits: 'bullet' }));
  world.spawn(
    Position(),
    Shootable({
      prefab,
      pattern: 'ring',
      count: Math.round(count / 101),
      interval: 2 * DT,
      speed: 100,
      aim: 'fixed',
    }),
  );
  for (let tick = 0; tick < 300; tick++) world.step(DT);
  return world;
}

/** The mean milliseconds for a rollback of 8 ticks, and for 8 plain steps. One player's every packet is 8 ticks late, and proves a guess wrong. */
export function rollingBack(count: number): {
  rollback: number;
  steps: number;
  live: number;
  entities: number;
} {
  const [plain, ...worlds] = [0, 1, 2].map(() => shooter(count));
  const ships = [...plain.view(Velocity).exclude(Bounds)].sort((a, b) => a - b);
  function advance(world: World, inputs: number[]): void {
    ships.forEach((ship, player) => world.set(ship, Velocity, { dx: inputs[player] }));
    world.step(DT);
  }
  const [own, other] = worlds.map((world, local) =>
    createRollback(world, { advance, players: 2, local, idle: 0 }),
  );
  const [rollbacks, steps, lives]: number[][] = [[], [], []];
  for (let i = 0; i < 7; i++) own.step(0);
  for (let round = 0; round < 600; round++) {
    // The side that is ahead would otherwise be slowed until the two are level.
    for (let hasRun = false; !hasRun;) lives[round] = timed(() => (hasRun = own.step(0)));
    other.receive(own.packet(1));
    while (!other.step(round % 2 ? 9 : -9));
    const packet = other.packet(0);
    rollbacks.push(timed(() => own.receive(packet)));
    steps.push(timed(() => [0, 1, 2, 3, 4, 5, 6, 7].forEach(() => advance(plain, [0, 0]))));
  }
  if (own.rollbacks !== 600 || worlds[0].tick - own.confirmedTick !== 7)
    throw new Error('The rollbacks were not of 8 ticks');
  const [rollback, stepped, live] = [rollbacks, steps, lives].map((times) => mean(times.slice(180)));
  return { rollback, steps: stepped, live, entities: plain.view().size };
}
