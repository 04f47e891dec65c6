// One zone's world and its players. It knows nothing of Colyseus.
import { createWorld } from '@kinema/ecs-core';
import { advanceEntity, Bounds, bounds, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { loadZone, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { createReplicator } from '@kinema/net';
import { accepts, Avatar, components, HEIGHT, HZ, Npc, RANGE, steer, WIDTH, ZONES } from './rules.js';

/**
 * @typedef {import('@kinema/net').Link<import('./rules.js').Input>} Link
 * @typedef {{ zone: string, parts: Record<string, object> }} Traveller A player between worlds: the values of its components, by name.
 */

/** The components that go with a player. */
const belongings = /** @type {import('@kinema/ecs-core').Component[]} */ ([Position, Avatar]);
const NPCS_PER_ROUTE = 50;
/** Pixels from an edge at which a player crosses, and at which one arrives. */
const [EDGE, INSIDE] = [1, 30];

/** @returns {Traveller} */
export const newcomer = () => ({
  zone: ZONES[0],
  parts: {
    Position: { x: 1200 + 100 * Math.random(), y: 400 + 100 * Math.random() },
    Avatar: { hue: 360 * Math.random() },
  },
});

export class Zone {
  world = createWorld().use(linearMovement()).use(waypointMovement()).use(bounds());
  /** @type {Map<string, { entity: number, link: Link }>} By the player's id. */
  players = new Map();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.replicator = createReplicator(this.world, { components, key: name, tolerance: 0.5 });
  }

  /** @param {import('@kinema/movement-waypoint').SqlQuery} query */
  async populate(query) {
    for (const route of await loadZone(this.world, query, this.name)) {
      for (let i = 0; i < NPCS_PER_ROUTE; i++) {
        const [{ x, y }] = route.points;
        advanceEntity(
          this.world,
          this.world.spawn(Position({ x, y }), Npc, Patrol({ route, speed: 60 })),
          1.37 * i,
        );
      }
    }
  }

  /**
   * The players in a snapshot are gone, and come back from their own records.
   * @param {Uint8Array} snapshot
   */
  resume(snapshot) {
    this.world.restore(snapshot);
    this.world.destroyMany(this.world.view(Avatar));
  }

  /**
   * @param {string} id
   * @param {Traveller} traveller
   */
  admit(id, { parts }) {
    const walls = Bounds({ left: 0, top: 0, right: WIDTH, bottom: HEIGHT, mode: 'clamp' });
    const entity = this.world.spawn(Velocity(), walls, ...belongings.map((type) => type(parts[type.name])));
    const link = this.replicator.connect({ player: entity, range: RANGE, budget: 1200, accepts });
    this.players.set(id, { entity, link });
    return link;
  }

  /**
   * A player's record. For one who stands at the edge of the next zone, it says that one.
   * @param {number} entity
   * @returns {Traveller}
   */
  recordOf(entity) {
    /** @type {Record<string, Record<string, unknown>>} */
    const parts = Object.fromEntries(
      belongings.map((type) => [type.name, { ...this.world.get(entity, type) }]),
    );
    const way = this.wayOut(entity);
    if (way !== 0) {
      parts.Position.x = way > 0 ? INSIDE : WIDTH - INSIDE;
      parts.Avatar.crossings = Number(parts.Avatar.crossings) + 1;
    }
    return { zone: ZONES[ZONES.indexOf(this.name) + way], parts };
  }

  /**
   * 1 or -1 for a player who has reached a neighbouring zone, or else 0.
   * @param {number} entity
   */
  wayOut(entity) {
    const x = this.world.get(entity, Position)?.x ?? INSIDE;
    const way = x > WIDTH - EDGE ? 1 : x < EDGE ? -1 : 0;
    return ZONES[ZONES.indexOf(this.name) + way] ? way : 0;
  }

  /**
   * Takes a player out of the world, and returns its record.
   * @param {string} id
   */
  dismiss(id) {
    const entity = this.players.get(id)?.entity;
    if (!entity) return undefined;
    const record = this.recordOf(entity);
    this.players.delete(id);
    this.world.destroy(entity);
    return record;
  }

  /** Each player gets one input in a tick, however many it sends, and it moves only that player. */
  step() {
    for (const { entity, link } of this.players.values())
      steer(this.world, entity, link.input() ?? { x: 0, y: 0 });
    this.world.step(1 / HZ);
  }
}
