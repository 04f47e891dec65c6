// Plays many clients for a while, and reports what they have cost the servers: `node app/bots.js URL…`.
import { createLoop, Position } from '@kinema/movement-core';
import { createWorld } from '@kinema/ecs-core';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { HEIGHT, HZ, WIDTH, ZONES } from '../rules.js';
import { Visitor } from './visitor.js';

const { values, positionals: servers } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '200' }, seconds: { type: 'string', default: '20' } },
});
const [count, seconds] = [Number(values.count), Number(values.seconds)];
if (servers.length === 0 || !(count >= 1 && seconds > 0 && seconds <= 600)) {
  console.error('Give the URL of each server, a --count of 1 or more, and --seconds up to 600.');
  process.exit(2);
}

/** @returns {Promise<{ bytes: number, user: number, system: number, memory: number }[]>} */
const loads = () =>
  Promise.all(
    servers.map(async (url) => (await fetch(`${url}/load`, { headers: { connection: 'close' } })).json()),
  );
await loads();

/**
 * Each strolls from one random point to the next, in a zone of its own choice.
 * @type {{ visitor: Visitor, home: number, goal: { x: number, y: number } }[]}
 */
const bots = [];

const loop = createLoop(createWorld(), {
  hz: HZ,
  step() {
    for (const { visitor, home, goal } of bots) {
      const { x = goal.x, y = goal.y } = visitor.world.get(visitor.replica.player, Position) ?? {};
      if (Math.abs(goal.x - x) + Math.abs(goal.y - y) < 40)
        [goal.x, goal.y] = [50 + (WIDTH - 100) * Math.random(), HEIGHT * Math.random()];
      const toward = (/** @type {number} */ way) => (Math.abs(way) < 15 ? 0 : Math.sign(way));
      visitor.step({
        x: Math.sign(home - ZONES.indexOf(visitor.zone)) || toward(goal.x - x),
        y: toward(goal.y - y),
      });
      visitor.replica.advance(1 / HZ);
    }
  },
});

/** @param {number} length Seconds. */
async function play(length) {
  for (let last = performance.now(), end = last + 1000 * length; last < end;) {
    await setTimeout(10);
    const now = performance.now();
    loop.advance((now - last) / 1000);
    last = now;
  }
}

// The bots come one by one, and then spread out.
while (bots.length < count) {
  const goal = { x: WIDTH * Math.random(), y: HEIGHT * Math.random() };
  bots.push({ visitor: new Visitor(servers, randomUUID(), false), home: bots.length % ZONES.length, goal });
  await play(0.05);
}
await play(Math.min(seconds, 10));
const before = await loads();
await play(seconds);
const after = await loads();
const playing = bots.filter(({ visitor }) => visitor.replica.player !== 0);
const seen = playing.reduce((sum, { visitor }) => sum + visitor.world.view().size, 0) / playing.length;
console.log(`${playing.length} of ${count} bots are playing, and each sees ${seen.toFixed(0)} entities`);
after.forEach(({ bytes, user, system, memory }, i) => {
  const share = (user + system - before[i].user - before[i].system) / 1e4 / seconds;
  const rate = (bytes - before[i].bytes) / 1000 / seconds;
  console.log(
    `${servers[i]}: ${share.toFixed(1)}% of a core, ${rate.toFixed(0)} kB/s of packets, ${(memory / 1e6).toFixed(0)} MB`,
  );
});
await Promise.all(bots.map(({ visitor }) => visitor.stop()));
process.exit(playing.length === count ? 0 : 1);
