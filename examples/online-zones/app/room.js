// One room runs one zone. Its presence, which is Redis if there is one, holds the saves.
import { Room, ServerError } from '@colyseus/core';
import { KinemaError } from '@kinema/ecs-core';
import { createHash } from 'node:crypto';
import { HZ, TICKS_PER_PACKET, ZONES } from '../rules.js';
import { newcomer, Zone } from '../zone.js';

/**
 * @typedef {import('@colyseus/core').Client} Client
 * @typedef {{ query: import('@kinema/movement-waypoint').SqlQuery, saveSeconds: number }} Services
 */

const MOST_PLAYERS = 500;
/** Seconds for which a player whose connection has dropped stays in the world. */
const GRACE = 5;
/** The code with which a connection is closed for a bad packet, or for a later one of the same player. */
const REFUSED = 4400;

/** What this process has sent, for the bots' report. */
export const totals = { bytes: 0 };

/** @param {Services} services */
export const zoneRoom = ({ query, saveSeconds }) =>
  class extends Room {
    // A zone with no players goes on, so that its last save cannot race with a new room's first load.
    autoDispose = false;
    maxMessagesPerSecond = (4 * HZ) / TICKS_PER_PACKET;
    zone = new Zone(ZONES[0]);
    /** Of the rooms that have run this zone, only the latest may save it. */
    term = 0;
    sentAt = 0;
    /** @type {Map<string, Client>} By the player's id. */
    seats = new Map();

    /** @param {{ zone: string }} options */
    async onCreate({ zone: name }) {
      const zone = (this.zone = new Zone(name));
      this.term = await this.presence.incr(`term:${name}`);
      const saved = await this.presence.get(`zone:${name}`);
      if (saved) zone.resume(Buffer.from(saved, 'base64'));
      else await zone.populate(query);
      console.log(`${name} runs here, from tick ${zone.world.tick}`);
      this.onMessageBytes('answer', (client, bytes) => this.hear(client, bytes));
      this.setFixedTimestep(() => this.tick(), HZ);
      // The room has no schema to send. Set any earlier, this would start a second timer, which takes time from the steps.
      this.patchRate = null;
      this.clock.setInterval(() => this.save().catch(console.error), 1000 * saveSeconds);
    }

    /**
     * A player is known by a secret of the client's own making. A real game checks a login here.
     * @param {string} _token
     * @param {{ zone?: unknown, secret?: unknown }} options
     */
    static async onAuth(_token, { zone, secret }) {
      if (!ZONES.includes(/** @type {string} */ (zone)))
        throw new ServerError(400, `The zones are ${ZONES.join(' and ')}`);
      if (typeof secret !== 'string' || secret.length < 16)
        throw new ServerError(400, 'A secret has 16 characters or more');
      return { id: createHash('sha256').update(secret).digest('hex') };
    }

    /** @param {Client} client */
    async onJoin(client) {
      const { id } = client.auth;
      if (this.seats.size >= MOST_PLAYERS) throw new ServerError(503, 'This zone is full');
      const record = await this.presence.get(`player:${id}`);
      const earlier = this.seats.get(id);
      const traveller = this.zone.dismiss(id) ?? (record ? JSON.parse(record) : newcomer());
      this.seats.set(id, client);
      earlier?.leave(REFUSED);
      if (traveller.zone === this.zone.name) this.zone.admit(id, traveller);
      else await this.sendOn(id, traveller);
    }

    /** @param {Client} client */
    onDrop(client) {
      if (this.seats.get(client.auth.id) === client) this.allowReconnection(client, GRACE);
    }

    /** @param {Client} client */
    onReconnect(client) {
      if (this.seats.get(client.auth.id)?.sessionId === client.sessionId)
        this.seats.set(client.auth.id, client);
    }

    /** @param {Client} client */
    async onLeave(client) {
      const { id } = client.auth;
      if (this.seats.get(id)?.sessionId !== client.sessionId) return;
      this.seats.delete(id);
      const record = this.zone.dismiss(id);
      if (record && (await this.isLatest())) await this.presence.set(`player:${id}`, JSON.stringify(record));
    }

    async onDispose() {
      await this.save();
      console.log(`${this.zone.name} stops at tick ${this.zone.world.tick}`);
    }

    /**
     * @param {Client} client
     * @param {Uint8Array} bytes
     */
    hear(client, bytes) {
      try {
        if (this.seats.get(client.auth.id) === client)
          this.zone.players.get(client.auth.id)?.link.receive(bytes);
      } catch (error) {
        if (!(error instanceof KinemaError)) throw error;
        client.leave(REFUSED, error.code);
      }
    }

    tick() {
      const { zone } = this;
      zone.step();
      // A process that catches up runs several ticks at once, and one packet says it all.
      const isDue = zone.world.tick % TICKS_PER_PACKET === 0 && performance.now() - this.sentAt > 1000 / HZ;
      for (const [id, { entity, link }] of zone.players) {
        const traveller = zone.wayOut(entity) !== 0 && zone.dismiss(id);
        if (traveller) this.sendOn(id, traveller).catch(console.error);
        else if (isDue) {
          const bytes = link.packet();
          this.seats.get(id)?.sendBytes('state', bytes);
          totals.bytes += bytes.length;
        }
      }
      if (isDue) this.sentAt = performance.now();
    }

    /**
     * The record says which zone a player is in, so no client can choose that.
     * @param {string} id
     * @param {import('../zone.js').Traveller} traveller
     */
    async sendOn(id, traveller) {
      await this.presence.set(`player:${id}`, JSON.stringify(traveller));
      this.seats.get(id)?.send('go', traveller.zone);
    }

    async isLatest() {
      return Number(await this.presence.get(`term:${this.zone.name}`)) === this.term;
    }

    /** A process that only stalled finds that another has taken its zone, and gives it up. */
    async save() {
      const { zone, presence } = this;
      if (!(await this.isLatest())) return void this.disconnect();
      await Promise.all([
        presence.set(`zone:${zone.name}`, Buffer.from(zone.world.snapshot()).toString('base64')),
        ...[...zone.players].map(
          ([id, { entity }]) =>
            zone.wayOut(entity) || presence.set(`player:${id}`, JSON.stringify(zone.recordOf(entity))),
        ),
      ]);
    }
  };
