// One side of the match. It never waits for the other's input: it guesses, and runs the ticks again if it was wrong.
import { advance, idle } from './game.js';

/**
 * @typedef {import('./game.js').Input} Input
 * @typedef {{ from: number, inputs: Input[], received: number }} Packet `inputs` begin at tick `from`.
 */

/** How many ticks it may run ahead of what it has heard. */
const WINDOW = 30;
const quick = { integrity: false };

/** @type {(a: Input, b: Input) => boolean} */
const same = (a, b) => a.x === b.x && a.y === b.y && a.fire === b.fire;

export class Peer {
  /** @type {Input[]} By tick: our own inputs. */
  mine = [];
  /** @type {Input[]} The other's, as far as they have come. */
  theirs = [];
  /** @type {Input[]} What each tick took the other's to be. */
  used = [];
  /** @type {Uint8Array[]} A ring of the states before the latest ticks. */
  saved = [];
  /** How many of our inputs the other has. */
  delivered = 0;
  rollbacks = 0;

  /**
   * @param {import('@kinema/ecs-core').World} world
   * @param {number} player
   */
  constructor(world, player) {
    this.world = world;
    this.player = player;
  }

  /** False while it must wait, since a longer rollback would find no snapshot. */
  get canPlay() {
    return this.world.tick < this.theirs.length + WINDOW;
  }

  /** @param {Input} input */
  play(input) {
    this.mine.push(input);
    this.runTick();
  }

  /** @returns {Packet} Every input that has not been acknowledged, so that a lost packet costs nothing. */
  packet() {
    return { from: this.delivered, inputs: this.mine.slice(this.delivered), received: this.theirs.length };
  }

  /** @param {Packet} packet */
  receive({ from, inputs, received }) {
    const known = this.theirs.length;
    this.delivered = Math.max(this.delivered, received);
    this.theirs.push(...inputs.slice(known - from));
    for (let tick = known; tick < Math.min(this.theirs.length, this.world.tick); tick++) {
      if (same(this.used[tick], this.theirs[tick])) continue;
      this.rollbacks++;
      this.world.restore(this.saved[tick % WINDOW], quick);
      while (this.world.tick < this.mine.length) this.runTick();
    }
  }

  runTick() {
    const { world, saved } = this;
    const { tick } = world;
    saved[tick % WINDOW] = world.snapshot({ buffer: saved[tick % WINDOW]?.buffer, ...quick });
    this.used[tick] = this.theirs[tick] ?? this.theirs.at(-1) ?? idle;
    const inputs = [this.mine[tick], this.used[tick]];
    advance(world, this.player === 0 ? inputs : inputs.reverse());
  }
}
