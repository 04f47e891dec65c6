// Plays a match between two peers, on different backends, over a link that delays, reorders and loses packets.
import { createPlayback, createRandom } from '@kinema/ecs-core';
import { createRollback } from '@kinema/net';
import { advance, createGame, hitsIn, idle } from './game.js';

const TICKS = 1200;
const [LEAST_DELAY, MOST_DELAY] = [4, 12];
const LOSS = 0.1;

const random = createRandom(1);
const peers = [createGame('simd'), createGame('js')].map((world, local) => ({
  world,
  session: createRollback(world, { advance, players: 2, local, idle }),
  held: idle,
}));
/** @type {{ to: number, due: number, bytes: Uint8Array }[]} */
let inFlight = [];

for (let now = 0; peers.some(({ session }) => session.confirmedTick < TICKS); now++) {
  for (const { to, due, bytes } of inFlight) if (due === now) peers[to].session.receive(bytes);
  inFlight = inFlight.filter(({ due }) => due > now);
  peers.forEach((peer, local) => {
    // A player changes their mind about three times a second.
    if (random.next() < 0.05)
      peer.held = { x: random.integer(-1, 1), y: random.integer(-1, 1), fire: random.next() < 0.7 };
    if (peer.world.tick < TICKS) peer.session.step(peer.held);
    const packet = {
      to: 1 - local,
      due: now + random.integer(LEAST_DELAY, MOST_DELAY),
      bytes: peer.session.packet(1 - local),
    };
    if (random.next() >= LOSS) inFlight.push(packet);
  });
}

// The replay runs the same inputs with no network at all.
const local = createGame('js');
createPlayback(local, peers[0].session.save(), { advance }).seek(TICKS);

peers.forEach(({ world, session }, player) =>
  console.log(
    `Peer ${player} on ${world.backend}: ${world.checksum()}, hits ${hitsIn(world)}, ${session.rollbacks} rollbacks`,
  ),
);
console.log(`With no network: ${local.checksum()}, hits ${hitsIn(local)}`);
if (peers.some(({ world }) => world.checksum() !== local.checksum())) process.exitCode = 1;
