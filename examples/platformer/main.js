import { Collider } from '@kinema/collision';
import { createLoop } from '@kinema/movement-core';
import { axisOf } from '@kinema/movement-envelope';
import { gridOf, Platform } from '@kinema/terrain';
import Phaser from 'phaser';
import { autopilot } from './autopilot.js';
import { createGame, HZ, VIEW } from './game.js';
import { TILE } from './level.js';

/** @type {Record<string, number>} */
const COLORS = {
  hero: 0x5ad1ff,
  enemy: 0xe5484d,
  coin: 0xffd447,
  spikes: 0xdde3ee,
  spring: 0xff8ad8,
  checkpoint: 0x9b8cff,
  goal: 0x6ee787,
  rock: 0x4a6357,
  wood: 0xc49a62,
  block: 0xc9683c,
};
const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'KeyX'];
const status = /** @type {HTMLElement} */ (document.querySelector('#status'));

class Play extends Phaser.Scene {
  rules = createGame();
  loop = createLoop(this.rules.world, { hz: HZ, step: () => this.rules.tick(this.readInput()) });
  /** @type {Set<string>} */
  held = new Set();
  manual = false;

  create() {
    const tiles = this.add.graphics();
    const things = this.add.graphics();
    this.input.keyboard?.addCapture('LEFT,RIGHT,UP,DOWN,SPACE');
    this.input.keyboard?.on('keydown', (/** @type {KeyboardEvent} */ { code }) => {
      this.manual = true;
      this.held.add(code);
    });
    this.input.keyboard?.on('keyup', (/** @type {KeyboardEvent} */ { code }) => this.held.delete(code));
    this.game.events.on('blur', () => this.held.clear());

    this.events.on('update', (/** @type {number} */ _, /** @type {number} */ ms) => {
      this.loop.advance(ms / 1000);
      const { x, y } = this.placeOf(this.rules.camera);
      this.cameras.main.setZoom(2).centerOn(x, y);
      this.drawTiles(tiles.clear());
      this.drawThings(things.clear());
      const { state, coins, deaths } = this.rules.progress();
      const hint = this.manual ? '' : ' · autopilot: press any key';
      status.textContent = `${state} · coins ${coins} · deaths ${deaths}${hint}`;
    });
  }

  readInput() {
    if (!this.manual) return autopilot(this.rules);
    const [left, right, up, down, jump, dash] = KEYS.map((key) => this.held.has(key));
    return { x: axisOf(left, right), y: axisOf(up, down), jump, dash };
  }

  /** @param {number} entity */
  placeOf(entity) {
    return this.loop.positionOf(entity) ?? this.rules.placeOf(entity);
  }

  /** @param {Phaser.GameObjects.Graphics} pen */
  drawTiles(pen) {
    const { map, cells } = gridOf(this.rules.world, this.rules.map);
    cells.forEach((cell, i) => {
      const { symbol, shape, kind } = map.tiles[cell];
      const [x, y] = [(i % map.columns) * TILE, Math.floor(i / map.columns) * TILE];
      const [right, bottom] = [x + TILE, y + TILE];
      if (symbol === '#') pen.fillStyle(COLORS.rock).fillRect(x, y, TILE, TILE);
      if (symbol === '/') pen.fillStyle(COLORS.rock).fillTriangle(x, bottom, right, bottom, right, y);
      if (symbol === '\\') pen.fillStyle(COLORS.rock).fillTriangle(x, bottom, right, bottom, x, y);
      if (kind === 'block') pen.fillStyle(COLORS.block).fillRect(x + 1, y + 1, TILE - 2, TILE - 2);
      if (kind === 'ladder')
        pen
          .lineStyle(1, COLORS.wood)
          .strokeRect(x + 3, y, 10, 8)
          .strokeRect(x + 3, y + 8, 10, 8);
      if (shape === 'oneWay') pen.fillStyle(COLORS.wood).fillRect(x, y, TILE, 3);
    });
  }

  /** @param {Phaser.GameObjects.Graphics} pen */
  drawThings(pen) {
    const { world } = this.rules;
    world.view(Platform).each((entity, { width, height }) => {
      const { x, y } = this.placeOf(entity);
      pen.fillStyle(COLORS.wood).fillRect(x - width / 2, y - height / 2, width, height);
    });
    world.view(Collider).each((entity, { layer, width, height, offsetY }) => {
      const { x, y } = this.placeOf(entity);
      const [left, top] = [x - width / 2, y + offsetY - height / 2];
      pen.fillStyle(COLORS[layer]);
      if (layer === 'coin') pen.fillCircle(x, y, width / 2);
      else if (layer === 'spikes') pen.fillTriangle(left, top + height, left + width, top + height, x, top);
      else pen.fillRect(left, top, width, height);
      if (layer === 'checkpoint' || layer === 'goal') pen.fillTriangle(x, top, x + 16, top + 6, x, top + 12);
    });
  }
}

new Phaser.Game({
  width: VIEW.width * 2,
  height: VIEW.height * 2,
  parent: 'game',
  backgroundColor: '#161b2b',
  banner: false,
  audio: { noAudio: true },
  scene: Play,
});
