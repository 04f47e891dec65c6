import { createWorld } from '@kinema/ecs-core';
import { createLoop, Position } from '@kinema/movement-core';
import {
  Elevation,
  loadZone,
  Patrol,
  predictPatrol,
  setZoneInterval,
  unloadZone,
  waypointMovement,
  WaypointReached,
} from '@kinema/movement-waypoint';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { openDatabase } from './database.js';

const HZ = 20;

async function serve() {
  const { values } = parseArgs({
    options: {
      url: { type: 'string' },
      zone: { type: 'string', default: 'harbour' },
      interval: { type: 'string', default: '0' },
      seconds: { type: 'string', default: 'Infinity' },
      fast: { type: 'boolean' },
    },
  });
  const { url, zone, fast } = values;
  if (!(Number(values.seconds) >= 0)) throw new Error(`--seconds must be a number (got "${values.seconds}")`);
  const world = createWorld().use(waypointMovement());
  setZoneInterval(world, zone, Number(values.interval));

  const database = await openDatabase(url);
  const routes = await loadZone(world, database.query, zone).finally(database.close);
  console.log(`Zone ${zone}: ${routes.length} routes`);
  const npcs = routes.map((route) => {
    const [{ x, y, z }] = route.points;
    return world.spawn(Position({ x, y }), Elevation({ z }), Patrol({ route, speed: 25 }));
  });
  world.on(WaypointReached, ({ route, point }) =>
    console.log(`${world.time.toFixed(2)} s: ${route.name} reached step ${point.step}`),
  );

  const loop = createLoop(world, { hz: HZ });
  for (let last = performance.now(); npcs.length > 0 && world.time < Number(values.seconds);) {
    if (!fast) await setTimeout(1000 / HZ);
    const now = performance.now();
    loop.advance(fast ? 1 / HZ : (now - last) / 1000);
    last = now;
  }

  // What a player who joins in an hour would be told, with no stepping.
  npcs.forEach((npc, i) => {
    const { x, y, z } = predictPatrol(world, npc, 3600);
    console.log(
      `In an hour, ${routes[i].name} will be at ${[x, y, z].map((value) => value.toFixed(1)).join(', ')}`,
    );
  });
  unloadZone(world, zone);
}

serve().catch((error) => {
  console.error(error.message || error.code);
  process.exitCode = 1;
});
