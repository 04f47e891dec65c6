// The gauntlet, played over a bad link and shown to a client.
import { createWorld } from '@kinema/ecs-core';
import { Facing, Frozen, Lifetime, lifetimes, Position, Velocity } from '@kinema/movement-core';
import { createReplica, createReplicator, createRollback } from '@kinema/net';
import { expect, it } from 'vitest';
import { network } from '../../packages/net/test/match';
import { sized } from '../support/sizes';
import { backends, gap } from '../support/worlds';
import { advance, gauntlet, inputAt, play } from './gauntlet';

const TICKS = sized(150, 600);

it('two sessions on different backends end with the bits of one world alone', () => {
  const net = network({ least: 1, most: 5, loss: 0.1 });
  const inTurn = (world, inputs) => advance(world, inputs[world.tick % 2]);
  const worlds = backends.map((backend) => gauntlet({ seed: 4, backend }));
  const sessions = worlds.map((world, local) =>
    createRollback(world, { advance: inTurn, players: 2, local, idle: inputAt(1) }),
  );
  while (sessions.some(({ confirmedTick }) => confirmedTick < TICKS)) {
    sessions.forEach((session, local) => {
      if (worlds[local].tick < TICKS) session.step(inputAt(worlds[local].tick));
      const bytes = session.packet(1 - local);
      net.send(() => sessions[1 - local].receive(bytes));
    });
    net.frame();
  }
  const alone = gauntlet({ seed: 4 });
  play(alone, TICKS);
  expect(worlds.map((world) => world.checksum())).toEqual([alone.checksum(), alone.checksum()]);
  expect(sessions[0].rollbacks).toBeGreaterThan(5);
});

it('a replica keeps up with every motion, and a replicator changes no bit', () => {
  const [server, unwatched] = [0, 1].map(() => gauntlet({ seed: 5 }));
  const client = createWorld().use(lifetimes());
  const components = [Position, Velocity, Facing, Frozen, Lifetime];
  const [link, replica] = [
    createReplicator(server, { components }).connect(),
    createReplica(client, { components }),
  ];
  play(server, TICKS, () => {
    replica.receive(link.packet());
    link.receive(replica.packet());
    const places = [...server.view(Position)].map((e) =>
      gap(server.get(e, Position), client.get(replica.entityOf(e), Position)),
    );
    expect([client.view(Position).size, Math.max(...places) < 0.11]).toEqual([places.length, true]);
  });
  play(unwatched, TICKS);
  expect(server.checksum()).toBe(unwatched.checksum());
});
