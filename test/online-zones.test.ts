// The example runs as its README says: real processes and a real Redis, all on loopback.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { Position } from '@kinema/movement-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { Avatar, Npc } from '../examples/online-zones/rules.js';
import { complaintsOf, executablePath, launchChromium } from './support/chromium';
import { findProgram } from './support/programs';
import { thorough } from './support/sizes';

const FOLDER = 'examples/online-zones';
const redisServer = findProgram('redis-server');
const soon = (read) => expect.poll(read, { timeout: 40_000, interval: 20 });
const endings = [];
let Visitor;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function start(program, args, ready) {
  const child = Object.assign(spawn(program, args), { log: '' });
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (child.log += text));
  endings.push(() => child.kill('SIGKILL'));
  await soon(() => child.log).toContain(ready);
  return child;
}

async function startRedis() {
  const port = await freePort();
  await start(
    redisServer,
    ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', tmpdir()],
    'Ready to accept',
  );
  return ['--redis', `redis://127.0.0.1:${port}`];
}

async function startServer(...args) {
  const port = await freePort();
  const child = await start(
    process.execPath,
    [`${FOLDER}/app/server.js`, '--port', port, ...args],
    'Open http',
  );
  return Object.assign(child, { url: `http://127.0.0.1:${port}` });
}

async function visit(servers, secret = randomUUID()) {
  const visitor = Object.assign(
    new Visitor(
      servers.map(({ url }) => url),
      secret,
    ),
    { input: { x: 0, y: 0 } },
  );
  const timer = setInterval(() => visitor.step(visitor.input), 1000 / 60);
  endings.push(() => clearInterval(timer) ?? (visitor.ended = 'Over'));
  await soon(() => visitor.replica.player).not.toBe(0);
  return Object.assign(visitor, { own: (type) => visitor.world.get(visitor.replica.player, type) });
}

describe.runIf(thorough)('the online zones', () => {
  beforeAll(async () => {
    execFileSync('npm', ['run', 'setup'], { cwd: FOLDER });
    ({ Visitor } = await import('../examples/online-zones/app/visitor.js'));
  });
  afterEach(() =>
    endings
      .splice(0)
      .reverse()
      .forEach((end) => end()),
  );

  it.runIf(executablePath)('run in one process, where two pages see each other move', async () => {
    const { url } = await startServer();
    const browser = await launchChromium();
    const complaints = [];
    try {
      const pages = await Promise.all([0, 1].map(() => browser.newPage()));
      const otherIn = (page) => page.evaluate(() => window.shown?.().find(({ hue, isOwn }) => hue && !isOwn));
      for (const page of pages) {
        complaintsOf(page, complaints);
        await page.goto(url);
      }
      for (const [k, page] of pages.entries()) {
        await soon(() => otherIn(pages[1 - k])).toBeDefined();
        const { y } = await otherIn(pages[1 - k]);
        await page.keyboard.down('ArrowUp');
        await soon(async () => (await otherIn(pages[1 - k])).y).toBeLessThan(y - 30);
        await page.keyboard.up('ArrowUp');
      }
      expect([await pages[0].getByRole('status').innerText(), complaints]).toEqual(['The harbour', []]);
    } finally {
      await browser.close();
    }
  });

  it('turn away a bad input, a flood, a second tab and a zone that the player is not in', async () => {
    const server = await startServer();
    const [cheat, flooder, first] = await Promise.all([0, 1, 2].map(() => visit([server])));
    cheat.input = { x: 9, y: 0 };
    await soon(() => cheat.ended).toContain('closed');
    const flooded = flooder.room;
    for (let i = 0; i < 200; i++) flooded.sendBytes('answer', flooder.replica.packet());
    await soon(() => flooded.connection.isOpen).toBe(false);
    const second = await visit([server], first.secret);
    await soon(() => first.ended).toContain('another tab');
    expect(second.own(Avatar)).toEqual(first.own(Avatar));
    const joined = second.room;
    second.zone = 'market';
    await joined.leave();
    await soon(() => second.room !== joined && second.room && second.zone).toBe('harbour');
    expect(server.log).not.toMatch(/Error/);
  });

  it('keep a player whose connection drops', async () => {
    const server = await startServer();
    const visitor = await visit([server]);
    const { room, replica } = visitor;
    const { y } = visitor.own(Position);
    room.reconnection.minUptime = 0;
    const back = new Promise((resolve) => room.onReconnect(resolve));
    room.connection.transport.ws.terminate();
    await back;
    visitor.input = { x: 0, y: -1 };
    const watcher = await visit([server]);
    const seenAt = () =>
      watcher.world.get(watcher.replica.entityOf(replica.serverEntityOf(replica.player)), Position)?.y;
    await soon(seenAt).toBeLessThan(y - 30);
    expect([visitor.room === room, visitor.replica === replica]).toEqual([true, true]);
    expect(server.log).not.toMatch(/Error/);
  });

  it.runIf(redisServer)(
    'hand a player from one process to another, which takes up the zones of one that is killed',
    async () => {
      const redis = await startRedis();
      const servers = [
        await startServer(...redis, '--save', '0.3'),
        await startServer(...redis, '--save', '0.3'),
      ];
      const hostOf = (zone) => servers.find(({ log }) => log.includes(`${zone} runs here, from tick 0`));
      const visitor = await visit(servers);
      const { hue } = visitor.own(Avatar);
      visitor.input = { x: 1, y: 0 };
      await soon(() => visitor.own(Avatar)).toEqual({ hue, crossings: 1 });
      await soon(() => visitor.own(Position).x).toBeGreaterThan(300);
      visitor.input = { x: 0, y: 0 };
      const [harbour, market] = ['harbour', 'market'].map(hostOf);
      expect([visitor.zone, new Set([harbour, market])]).toEqual(['market', new Set(servers)]);

      await new Promise((resolve) => setTimeout(resolve, 2000));
      const [before, place] = [visitor.replica, visitor.own(Position)];
      market.kill('SIGKILL');
      await soon(() => visitor.replica !== before && visitor.own(Avatar)).toEqual({ hue, crossings: 1 });
      expect(visitor.own(Position)).toEqual(place);
      expect(Number(/market runs here, from tick (\d+)/.exec(harbour.log)[1])).toBeGreaterThan(100);
      await soon(() => visitor.world.view(Npc).size).toBeGreaterThan(5);
      expect(visitor.world.view(Avatar).size).toBe(1);
    },
  );

  it.runIf(redisServer)('save at shutdown, and carry bots', async () => {
    const redis = await startRedis();
    const first = await startServer(...redis, '--save', '600');
    const bots = [`${FOLDER}/app/bots.js`, first.url, '--count', '6', '--seconds', '1'];
    const visitor = await visit([first]);
    const { stdout } = await promisify(execFile)(process.execPath, bots).catch((error) => error);
    expect(stdout).toMatch(/[1-6] of 6 bots are playing[^]*kB\/s/);
    const avatar = visitor.own(Avatar);
    visitor.ended = 'Over';
    first.kill('SIGTERM');
    await once(first, 'close');
    const second = await startServer(...redis);
    expect((await visit([second], visitor.secret)).own(Avatar)).toEqual(avatar);
    expect(second.log).toContain(
      `harbour runs here, from tick ${/harbour stops at tick (\d+)/.exec(first.log)[1]}\n`,
    );
  });
});
