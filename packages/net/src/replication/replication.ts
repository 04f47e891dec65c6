import type { ComponentType, Entity, World } from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';

/** The options of `createReplicator`. */
export interface ReplicatorOptions {
  /** The components and tags whose public fields are sent. An entity that has none of them is not. */
  components: readonly ComponentType[];
  /** Pixels by which a client's `Position` may be off before it is sent again. Default 0.1. */
  tolerance?: number;
  /** A name for this game or zone, the same on both ends. Packets with another are refused. By default it has none. */
  key?: string;
}

/** What a link sends, which the game may change at any time. */
export interface LinkSettings {
  /** The client's own entity, or 0. It is sent exactly and first, and the client may predict it. */
  player: Entity;
  /** The entity or the point that the client looks from. By default, `player`. */
  center: Entity | Readonly<Point> | undefined;
  /** Pixels from there within which an entity is sent. One with no `Position` always is. By default there is no limit. */
  range: number;
  /** Pixels beyond the range at which the client forgets an entity again. Default: a tenth of the range. */
  margin: number | undefined;
  /** The most bytes in a packet, from 64 to 1,048,576, which is the default. One entity that is larger goes alone. */
  budget: number;
  /** Whether the client may know of an entity at all. */
  shows: ((entity: Entity) => boolean) | undefined;
}

/** The options of `replicator.connect`. */
export interface LinkOptions<Input = unknown> extends Partial<LinkSettings> {
  /** Whether an input is one that the game can run. An answer with any other is refused. */
  accepts?(input: Input): boolean;
  /** The most inputs that wait to be used, from 1 to 128. Older ones are passed over, so that none is used late. Default 8. */
  buffer?: number;
}

/** The server's end of the connection to one client. */
export interface Link<Input = unknown> {
  /** What has changed since the client last acknowledged it. Packets may be lost, repeated and reordered. */
  packet(): Uint8Array<ArrayBuffer>;
  /** How many changed entities the last packet had no room for. If it stays above 0, the `budget` is too small for the client to keep up. */
  readonly leftOut: number;
  /** Takes in a replica's answer. */
  receive(bytes: Uint8Array | ArrayBuffer): void;
  /** Takes the client's next input, if one has come. Call it once in each tick, and no client can play faster than the server. */
  input(): Input | undefined;
  /** Changes the settings given, and leaves the rest. */
  set(settings: Partial<LinkSettings>): void;
}

/** Shows a server's world to any number of clients. */
export interface Replicator {
  /** Makes a link for a new replica, at any time. Forget the link when its client has gone. */
  connect<Input = unknown>(options?: LinkOptions<Input>): Link<Input>;
  /** Stops listening to the world. */
  dispose(): void;
}

/** The options of `createReplica`. */
export interface ReplicaOptions<Input = unknown> extends Pick<ReplicatorOptions, 'components' | 'key'> {
  /** Seconds by which `positionOf` is in the past, up to 3. Two or three of the gaps between packets hide a lost one. Default 0.1. */
  delay?: number;
  /** An entity that has any of these components is drawn in the present, where its velocity has taken it. Give it for shots, which would otherwise wait at the muzzle and vanish early. */
  undelayed?: readonly ComponentType[];
  /** Moves the client's own entity by one tick of an input, as the server will. `advanceEntity` moves one entity alone. */
  predict?(world: World, player: Entity, input: Input): void;
  /** The link's own test of an input. With it, `step` refuses one for which the link would refuse every later answer. */
  accepts?(input: Input): boolean;
  /** The most entities that the server may make here. A packet that would make more is refused. Default 100,000. */
  maxEntities?: number;
}

/** A client's copy of a server's world. Its components hold the latest that has come. */
export interface Replica<Input = unknown> {
  /** Takes in a link's packet. One that is older than the latest is passed over. */
  receive(bytes: Uint8Array | ArrayBuffer): void;
  /** The answer to send: what has come, and the inputs that the server may lack. */
  packet(): Uint8Array<ArrayBuffer>;
  /** The entity here that stands for one of the server's, or 0. */
  entityOf(serverEntity: Entity): Entity;
  /** The other way round. */
  serverEntityOf(entity: Entity): Entity;
  /** The client's own entity, or 0. */
  readonly player: Entity;
  /** Queues one tick's input for the server, and predicts it. It returns false, and drops the input, while 128 are unanswered. */
  step(input: Input): boolean;
  /** Moves the clock of `positionOf` on by the seconds since the last frame. */
  advance(elapsed: number): void;
  /** Where to draw an entity: smoothly, a little in the past. A predicted player and its children are in the present. `undefined` if it has no `Position`. */
  positionOf(entity: Entity, out?: Point): Point | undefined;
  /** Destroys its entities and forgets its link, so that it can take another's packets. */
  reset(): void;
}
