import { createLoop } from '@kinema/movement-core';
import { tileAt } from '@kinema/terrain';
import { Application, Container, Graphics, Sprite } from 'pixi.js';
import { createAutopilot } from './autopilot.js';
import { createClient } from './client.js';
import { createServer, HZ, Look, VIEW, Zone } from './game.js';
import { block, TILE, tilesOf } from './level.js';
import { createWire } from './wire.js';

const horde = Number(new URLSearchParams(location.search).get('horde') ?? 1000);
const server = createServer({ horde });
const { world, replica, camera } = createClient();
const up = createWire((bytes) => server.link.receive(bytes));
const down = createWire((bytes) => replica.receive(bytes));

/** @type {Set<string>} */
const held = new Set();
let manual = false;
addEventListener('keydown', ({ code }) => {
  manual = true;
  held.add(code);
});
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
/** @param {string[]} codes */
const pressed = (...codes) => Number(codes.some((code) => held.has(code)));
const keyboard = () => ({
  x: pressed('ArrowRight', 'KeyD') - pressed('ArrowLeft', 'KeyA'),
  y: pressed('ArrowDown', 'KeyS') - pressed('ArrowUp', 'KeyW'),
});

const autopilot = createAutopilot(replica);

const loop = createLoop(server.world, {
  hz: HZ,
  step() {
    replica.step(manual ? keyboard() : autopilot());
    up.send(replica.packet());
    up.advance(1 / HZ);
    server.step();
    if (server.world.tick % 3 === 0) down.send(server.link.packet());
    down.advance(1 / HZ);
  },
});

async function show() {
  const app = new Application();
  await app.init({ ...VIEW, background: 0x161b22 });
  document.body.prepend(app.canvas);
  const scene = app.stage.addChild(new Container());

  /** @param {string} symbol @param {number} color */
  function drawTiles(symbol, color) {
    const tiles = scene.addChild(new Graphics());
    for (const { column, row } of tilesOf(symbol)) tiles.rect(column * TILE, row * TILE, TILE, TILE);
    return tiles.fill(color);
  }
  drawTiles('#', 0x3d4757);
  const door = drawTiles('D', 0xb9822f);

  /** @param {number} radius @param {number} color */
  const disc = (radius, color) =>
    app.renderer.generateTexture(new Graphics().circle(0, 0, radius).fill(color));
  const textures = {
    player: disc(10, 0xffffff),
    monster: disc(6, 0xd9534f),
    guard: disc(10, 0x4f9dff),
    alert: disc(10, 0xff9d2e),
    critter: disc(5, 0x6fd67a),
    shot: disc(3, 0xffee66),
  };
  /** @type {Map<number, Sprite>} */
  const sprites = new Map();
  world.onAdd(Look, (entity) => sprites.set(entity, scene.addChild(new Sprite({ anchor: 0.5 }))));
  world.onRemove(Look, (entity) => {
    sprites.get(entity)?.destroy();
    sprites.delete(entity);
  });

  const status = /** @type {HTMLElement} */ (document.getElementById('status'));
  app.ticker.add(({ deltaMS }) => {
    loop.advance(deltaMS / 1000);
    replica.advance(deltaMS / 1000);
    world.view(Look).each((entity, { kind }) => {
      const sprite = sprites.get(entity);
      const at = replica.positionOf(entity);
      if (!sprite || !at) return;
      sprite.texture = textures[kind];
      sprite.position.copyFrom(at);
    });
    const isOpen = tileAt(world, block(14, 5))?.kind !== 'door';
    door.alpha = isOpen ? 0.15 : 1;
    const player = replica.positionOf(replica.player);
    const middle = player && camera.follow(player, deltaMS / 1000);
    if (middle) scene.position.set(VIEW.width / 2 - middle.x, VIEW.height / 2 - middle.y);
    const [zone = 0] = world.view(Zone);
    status.textContent =
      `${manual ? 'WASD or arrows' : 'Autopilot: press a key'} · the client knows ${sprites.size} of ` +
      `${server.world.view(Look).size} · ${world.get(zone, Zone)?.kills ?? 0} kills · door ${isOpen ? 'open' : 'shut'}`;
  });
}

show();
