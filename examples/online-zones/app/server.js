import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { build } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { WebSocket } from 'ws';
import { openDatabase } from '../../zone-server/database.js';
import { totals, zoneRoom } from './room.js';

// Colyseus reads this global when a client reconnects, and Node has it only from version 22.
Object.assign(globalThis, { WebSocket });

const { values } = parseArgs({
  options: {
    host: { type: 'string', default: '127.0.0.1' },
    port: { type: 'string', default: '2567' },
    address: { type: 'string' },
    redis: { type: 'string' },
    database: { type: 'string' },
    save: { type: 'string', default: '5' },
  },
});
const { host, redis, address = `${host}:${values.port}` } = values;
const [port, saveSeconds] = [Number(values.port), Number(values.save)];
if (!(Number.isInteger(port) && port > 0 && saveSeconds > 0)) {
  console.error(`--port and --save must be numbers above 0 (got "${values.port}" and "${values.save}")`);
  process.exit(2);
}

const { query } = await openDatabase(values.database, new URL('../routes.sql', import.meta.url));
const page = await readFile(new URL('index.html', import.meta.url), 'utf8');
const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('page.js', import.meta.url))],
  bundle: true,
  format: 'esm',
  write: false,
});

const server = new Server({
  greet: false,
  transport: new WebSocketTransport(),
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: address,
  }),
  express(app) {
    app.get('/', (_, response) => void response.type('html').send(page));
    app.get('/page.js', (_, response) => void response.type('js').send(outputFiles[0].text));
    app.get(
      '/servers',
      async (_, response) => void response.json(await matchMaker.presence.smembers('servers')),
    );
    app.get(
      '/load',
      (_, response) =>
        void response.json({ ...totals, ...process.cpuUsage(), memory: process.memoryUsage.rss() }),
    );
  },
});
// A client that could `create` would make a second room for a zone.
matchMaker.controller.exposedMethods = ['joinOrCreate', 'reconnect'];
server.define('zone', zoneRoom({ query, saveSeconds })).filterBy(['zone']);
server.onBeforeShutdown(() => matchMaker.presence.srem('servers', address));
await server.listen(port, host);
if (redis) await matchMaker.presence.sadd('servers', address);
console.log(`Open http://${address}/`);
