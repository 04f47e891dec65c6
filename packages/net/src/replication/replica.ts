import {
  type Asset,
  checkArgument,
  checkOptions,
  type ComponentType,
  type Entity,
  f64,
  KinemaError,
  u32,
  type World,
} from '@kinema/ecs-core';
import { asCorrection, exp, hypot, movementCore, Parent, Position, type Point } from '@kinema/movement-core';
import { checkFunctions, Errors } from '../checks';
import { ANSWER, refuse, STATE } from '../wire/envelope';
import { inputFrom, ownInput } from '../wire/inputs';
import { Reader } from '../wire/reader';
import { Writer } from '../wire/writer';
import { MOST_UNANSWERED, writeAnswer, type Answer } from './answers';
import { Mirrors } from './mirrors';
import { readRecord, readSlot, type EntityRecord } from './records';
import type { Replica, ReplicaOptions } from './replication';
import { JUMP, Schema } from './schema';

/** Seconds: how far it guesses past the latest packet, and how far its clock may be off before it is set anew. */
const [LONGEST_GUESS, MOST_DRIFT] = [0.25, 0.5];
/** A correction of the player has this half-life in seconds, and one of more than these pixels is drawn as a jump. */
const [HALF_LIFE, LONGEST_ERROR] = [0.04, 128];

/** How many late packets of the link before a reset are passed over. */
const MOST_STRAGGLERS = 64;

const seconds = f64(0, { min: 0 });
const unanswered = (): Answer => ({ link: 0, latest: 0, earlier: 0, first: 0, inputs: [] });

class ClientReplica<Input> implements Replica<Input> {
  private readonly errors = new Errors();
  private readonly mirrors;
  private readonly writer;
  /** What has come, and the inputs that the server has not used yet. */
  private answer = unanswered();
  private formerLink = -1;
  private stragglers = 0;
  private serverPlayer: Entity = 0;
  /** The server's time in the latest packet, the seconds since that came, and the server's time that is being drawn. */
  private time = 0;
  private waited = 0;
  private drawn = -Infinity;
  /** How far from its true place the player is drawn. */
  private readonly error = { x: 0, y: 0 };

  constructor(
    private readonly world: World,
    private readonly schema: Schema,
    private readonly delay: number,
    private readonly undelayed: readonly ComponentType[],
    private readonly maxEntities: number,
    private readonly predict: ReplicaOptions<Input>['predict'],
    private readonly accepts: ReplicaOptions<Input>['accepts'],
  ) {
    this.mirrors = new Mirrors(world, schema, this.errors);
    this.writer = new Writer(ANSWER, schema.game);
  }

  get player(): Entity {
    return this.entityOf(this.serverPlayer);
  }

  entityOf(serverEntity: Entity): Entity {
    const entity = this.mirrors.of(serverEntity)?.entity ?? 0;
    return this.world.isAlive(entity) ? entity : 0;
  }

  serverEntityOf(entity: Entity): Entity {
    return this.mirrors.byEntity.get(entity)?.server ?? 0;
  }

  packet(): Uint8Array<ArrayBuffer> {
    writeAnswer(this.writer.begin(), this.answer);
    return this.writer.finish();
  }

  step(input: Input): boolean {
    const [json, { player }] = [ownInput(input, this.accepts), this];
    if (this.answer.inputs.length === MOST_UNANSWERED) return false;
    this.answer.inputs.push(json);
    if (player) this.predict?.(this.world, player, inputFrom(json));
    return true;
  }

  receive(bytes: Uint8Array | ArrayBuffer): void {
    const { answer } = this;
    const reader = new Reader(bytes, STATE, this.schema.game);
    const head = reader.count('its link');
    const link = Math.floor(head / 2);
    // A link that has been answered sends only changes, which are of no use to any replica but the one that answered.
    const isUseless = link !== answer.link && (answer.link !== 0 || head % 2 === 1);
    if (isUseless && link === this.formerLink && this.stragglers++ < MOST_STRAGGLERS) return;
    if (isUseless && answer.link === 0)
      refuse('its link is in use. A new replica, or one that was reset, needs a new link');
    if (link === 0 || isUseless) refuse('it is of another link. For a new link, call reset first');
    const number = reader.count('its number');
    if (number <= answer.latest) return;
    const player = reader.count('its player');
    const used = reader.count('the number of inputs that it has used', answer.first + answer.inputs.length);
    const time = reader.double();
    if (!(Math.abs(time) < 1e12)) refuse('its time is out of range');
    const [forgotten, records] = this.readChanges(reader);

    const gap = number - answer.latest;
    answer.earlier = answer.latest === 0 || gap > 32 ? 0 : (((answer.earlier << 1) | 1) << (gap - 1)) >>> 0;
    answer.first += answer.inputs.splice(0, used - answer.first).length;
    [answer.link, answer.latest] = [link, number];
    if (Math.abs(time - this.delay - this.drawn) > MOST_DRIFT) this.drawn = time - this.delay;
    const since = Math.min(this.time, time);
    this.waited = time === this.time ? this.waited : 0;
    this.time = time;
    asCorrection(this.world, () => this.apply(player, forgotten, records, since));
    this.errors.rethrow();
  }

  advance(elapsed: number): void {
    checkArgument('The elapsed time', seconds, elapsed);
    const kept = exp((-Math.LN2 * elapsed) / HALF_LIFE);
    this.error.x *= kept;
    this.error.y *= kept;
    if (this.answer.latest === 0) return;
    // After a long frame, as in a hidden tab, the packets that came meanwhile have already told the time.
    if (elapsed > MOST_DRIFT) {
      this.drawn = Math.max(this.drawn, this.time - this.delay);
      this.waited = 0;
      return;
    }
    // The clock runs up to a tenth fast or slow toward where it should be, so that late and early packets are not seen.
    const off = this.time + this.waited - this.delay - this.drawn;
    this.drawn = Math.min(
      this.drawn + elapsed * (1 + Math.min(Math.max(off, -0.1), 0.1)),
      this.time + LONGEST_GUESS,
    );
    this.waited += elapsed;
  }

  positionOf(entity: Entity, out: Point = { x: 0, y: 0 }): Point | undefined {
    const history = this.mirrors.byEntity.get(entity)?.history;
    const isPredicted = this.predict !== undefined && entity === this.player;
    if (!this.world.has(entity, Position)) return undefined;
    if (history && !isPredicted && this.undelayed.some((type) => this.world.has(entity, type)))
      return history.at(this.drawn + this.delay, out);
    if (history && !isPredicted) return this.carried(entity, history.at(this.drawn, out));
    const { x, y } = this.world.get(entity, Position)!;
    out.x = x + (isPredicted ? this.error.x : 0);
    out.y = y + (isPredicted ? this.error.y : 0);
    return out;
  }

  reset(): void {
    this.mirrors.apply([...this.mirrors.all.keys()], [], [0, 0, 0]);
    [this.formerLink, this.stragglers] = [this.answer.link || this.formerLink, 0];
    this.answer = unanswered();
    this.serverPlayer = this.time = this.waited = this.error.x = this.error.y = 0;
    this.drawn = -Infinity;
    this.errors.rethrow();
  }

  /** What rides on a predicted player is drawn as far ahead as the player is. */
  private carried(entity: Entity, out: Point): Point {
    if (!this.predict || !this.world.has(entity, Parent)) return out;
    const { world, player } = this;
    while (entity !== 0 && entity !== player) entity = world.get(entity, Parent)?.entity ?? 0;
    const past = this.mirrors.byEntity.get(entity)?.history?.at(this.drawn, { x: 0, y: 0 });
    const present = past && this.positionOf(player);
    if (!past || !present) return out;
    out.x += present.x - past.x;
    out.y += present.y - past.y;
    return out;
  }

  private readChanges(reader: Reader): [number[], EntityRecord[]] {
    const { all } = this.mirrors;
    let assets: Map<string, Asset> | undefined;
    const assetOf = (id: string): Asset | undefined =>
      (assets ??= new Map(this.world.assets().map((each) => [each.id, each]))).get(id);
    const [forgotten, met] = [new Set<number>(), new Set<number>()];
    const records: EntityRecord[] = [];
    for (let slot; (slot = readSlot(reader)) !== 0;) if (all.has(slot)) forgotten.add(slot);
    for (let count = all.size - forgotten.size; !reader.isOver;) {
      const record = readRecord(reader, this.schema, assetOf);
      const isKnown = all.has(record.slot) && !forgotten.has(record.slot);
      if (met.size === met.add(record.slot).size) refuse('it has an entity twice');
      if (!isKnown && record.entity === undefined) refuse('it changes an entity that has not been sent');
      if (!isKnown && ++count > this.maxEntities)
        refuse(
          `it would pass the limit of ${this.maxEntities} entities. Raise maxEntities`,
          'LIMIT_EXCEEDED',
        );
      records.push(record);
    }
    return [[...forgotten], records];
  }

  /** The player goes back to what the server says, and then through the inputs that the server had not used by then. */
  private apply(serverPlayer: Entity, forgotten: number[], records: EntityRecord[], since: number): void {
    const { world, mirrors, predict, error } = this;
    const jumpsOf = (): number => Math.floor((mirrors.of(serverPlayer)?.history?.latest?.bits ?? 0) / JUMP);
    const [before, jumps] = [
      serverPlayer === this.serverPlayer && world.get(this.player, Position),
      jumpsOf(),
    ];
    this.serverPlayer = serverPlayer;
    mirrors.apply(forgotten, records, [this.time, since, this.drawn]);
    if (!predict || !this.player) return;
    this.errors.attempt(() => {
      mirrors.restore(mirrors.of(serverPlayer)!, this.time);
      for (const json of this.answer.inputs) if (this.player) predict(world, this.player, inputFrom(json));
    });
    const after = world.get(this.player, Position);
    if (before && after) [error.x, error.y] = [error.x + before.x - after.x, error.y + before.y - after.y];
    if (!before || jumps !== jumpsOf() || hypot(error.x, error.y) > LONGEST_ERROR) error.x = error.y = 0;
  }
}

/** Makes a client's copy of a server's world. The world needs the plugins of the listed components, and the server's assets. */
export function createReplica<Input = unknown>(world: World, options: ReplicaOptions<Input>): Replica<Input> {
  checkOptions(
    'A replica',
    options,
    ['components', 'key', 'delay', 'undelayed', 'predict', 'accepts', 'maxEntities'],
    '{ components: [Position] }',
  );
  const { components, key, predict, accepts, delay = 0.1, undelayed = [], maxEntities = 100_000 } = options;
  checkArgument('delay, in seconds,', f64(0, { min: 0, max: 3 }), delay);
  checkArgument('maxEntities', u32(), maxEntities);
  checkFunctions({ predict, accepts });
  const schema = new Schema(components, key);
  if (
    !Array.isArray(undelayed) ||
    undelayed.some((type) => !components.some(({ name }) => name === type?.name))
  )
    throw new KinemaError(
      'INVALID_VALUE',
      'undelayed must be a list of components that are in `components` too.',
    );
  return new ClientReplica(
    world.use(movementCore()),
    schema,
    delay,
    undelayed,
    maxEntities,
    predict,
    accepts,
  );
}
