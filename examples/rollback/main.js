// Plays a match between two peers, on different backends, over a link that delays, reorders and loses packets.
import { createRandom } from '@kinema/ecs-core';
import { advance, createGame, hitsIn, idle } from './game.js';
import { Peer } from './peer.js';

const TICKS = 1200;
const [LEAST_DELAY, MOST_DELAY] = [4, 12];
const LOSS = 0.1;

const random = createRandom(1);
const peers = [new Peer(createGame('simd'), 0), new Peer(createGame('js'), 1)];
/** @type {{ to: Peer, due: number, text: string }[]} */
let inFlight = [];

/** A player who changes their mind about three times a second. */
const press = (held = idle) =>
  random.next() < 0.05
    ? { x: random.integer(-1, 1), y: random.integer(-1, 1), fire: random.next() < 0.7 }
    : held;

for (let now = 0; peers.some((peer) => peer.theirs.length < TICKS); now++) {
  for (const { to, due, text } of inFlight) if (due === now) to.receive(JSON.parse(text));
  inFlight = inFlight.filter(({ due }) => due > now);
  for (const peer of peers) {
    if (peer.canPlay && peer.world.tick < TICKS) peer.play(press(peer.mine.at(-1)));
    const due = now + random.integer(LEAST_DELAY, MOST_DELAY);
    if (random.next() >= LOSS)
      inFlight.push({ to: peers[1 - peer.player], due, text: JSON.stringify(peer.packet()) });
  }
}

// The same inputs with no network at all.
const local = createGame('js');
for (let tick = 0; tick < TICKS; tick++) advance(local, [peers[0].mine[tick], peers[1].mine[tick]]);

for (const { world, player, rollbacks } of peers)
  console.log(
    `Peer ${player} on ${world.backend}: ${world.checksum()}, hits ${hitsIn(world)}, ${rollbacks} rollbacks`,
  );
console.log(`With no network: ${local.checksum()}, hits ${hitsIn(local)}`);
if (peers.some(({ world }) => world.checksum() !== local.checksum())) process.exitCode = 1;
