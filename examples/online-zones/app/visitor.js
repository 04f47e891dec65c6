// A client's side of the game, for the page and for bots: it joins, walks from zone to zone, and finds a server again when one dies.
import { Client } from '@colyseus/sdk';
import { createWorld } from '@kinema/ecs-core';
import { advanceEntity, bounds } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { createReplica } from '@kinema/net';
import { components, HZ, steer, TICKS_PER_PACKET, ZONES } from '../rules.js';

/** @typedef {import('../rules.js').Input} Input */

/** The code with which a server closes a connection that it does not want back. */
const REFUSED = 4400;

export class Visitor {
  zone = ZONES[0];
  /** @type {import('@colyseus/sdk').Room | undefined} */
  room;
  world = createWorld({ backend: 'js' }).use(linearMovement()).use(bounds());
  /** Why it has stopped for good, if it has. */
  ended = '';
  ticks = 0;

  /**
   * @param {string[]} servers Their URLs.
   * @param {string} secret
   * @param {boolean} predicts Whether its player moves before the server has answered.
   */
  constructor(servers, secret, predicts = true) {
    this.predicts = predicts;
    this.replica = this.replicaFor(this.zone);
    this.servers = [...servers];
    this.secret = secret;
    void this.join();
  }

  /** @param {string} key */
  replicaFor(key) {
    /** @type {(world: import('@kinema/ecs-core').World, player: number, input: Input) => void} */
    const predict = (world, player, input) => {
      steer(world, player, input);
      advanceEntity(world, player, 1 / HZ);
    };
    return createReplica(this.world, { components, key, predict: this.predicts ? predict : undefined });
  }

  async join() {
    this.room = undefined;
    while (!this.ended && !this.room) {
      try {
        this.enter(
          await new Client(this.servers[0]).joinOrCreate('zone', { zone: this.zone, secret: this.secret }),
        );
      } catch {
        this.servers.push(...this.servers.splice(0, 1));
        await new Promise((resolve) => setTimeout(resolve, 200 + 600 * Math.random()));
      }
    }
  }

  /** @param {import('@colyseus/sdk').Room} room */
  enter(room) {
    this.room = room;
    this.replica.reset();
    this.replica = this.replicaFor(this.zone);
    room.reconnection.maxRetries = 3;
    room.onMessage('state', (bytes) => this.replica.receive(bytes));
    room.onMessage('go', (zone) => {
      this.zone = zone;
      void room.leave();
    });
    room.onLeave((code) => {
      if (code === REFUSED)
        this.ended = 'The server has closed this connection. Is the game open in another tab?';
      void this.join();
    });
    if (this.ended) void room.leave();
  }

  /**
   * Call it in every tick.
   * @param {Input} input
   */
  step(input) {
    if (!this.room?.connection.isOpen) return;
    this.replica.step(input);
    if (++this.ticks % TICKS_PER_PACKET === 0) this.room.sendBytes('answer', this.replica.packet());
  }

  async stop() {
    this.ended = 'Stopped';
    if (this.room?.connection.isOpen) await this.room.leave();
  }
}
