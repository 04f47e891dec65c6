// A copy of what is replicated, by slot, with the number of the look at which each piece last changed. All links share it.
import { checkField, slotOf, type Entity, type Field, type Storage, type World } from '@kinema/ecs-core';
import { LONGEST_PUSH, Position, Velocity, watchJumps } from '@kinema/movement-core';
import {
  HAS_VELOCITY,
  JUMP,
  MOST_JUMPS,
  MOST_TEXT_BYTES,
  MOVING,
  PLACED,
  STILL,
  type Part,
  type Schema,
} from './schema';
import { tilesOf } from './tiles';

/** Seconds. A velocity that would be off by the tolerance after this long is sent at once. */
const FORESIGHT = 0.25;

/** The numbers of a motion: the place, velocity and time that clients go by, and where it was at the last look and how fast it had come there. */
export const [X, Y, DX, DY, TIME, SEEN_X, SEEN_Y, SIZE] = [0, 1, 2, 3, 4, 5, 6, 8];
const PACE = 7;

/** One component's, or the motion's. Its lists go by slot. */
class Piece {
  /** The looks at which it last changed, and at which the entity last had it. `has` is 0 once it is gone. */
  changed = new Float64Array(0);
  has = new Float64Array(0);
  /** By field. */
  readonly cells: unknown[][];

  constructor(fields = 0) {
    this.cells = Array.from({ length: fields }, () => []);
  }
}

function grown(old: Float64Array, length: number): Float64Array<ArrayBuffer> {
  const array = new Float64Array(length);
  array.set(old);
  return array;
}

/** A system can leave in a column what `set` would refuse, and a client must not refuse the packet for that. */
function sound(field: Field, cell: unknown, last: unknown): unknown {
  if (field.type === 'text' && cell !== undefined) return (cell as string).slice(0, MOST_TEXT_BYTES / 4);
  if (typeof cell !== 'number' || field.type === 'bool' || (field.optional && cell === Infinity)) return cell;
  if (field.choices) return Math.min(cell, field.choices.length - 1);
  if (!checkField(field, cell)) return cell;
  const held = Math.min(Math.max(cell, field.min ?? -Infinity), field.max ?? Infinity);
  return checkField(field, held) ? (last ?? field.initial ?? field.min ?? (field.above ?? -1) + 1) : held;
}

export class Shadow {
  /** The number of the latest look, and the world's time then. */
  look = 0;
  time = 0;
  /** No slot from here on has been used. */
  end = 0;
  /** By slot: its entity or 0, and the latest look at which any of that changed. */
  entities = new Float64Array(0);
  changed = new Float64Array(0);
  /** Those of the schema's parts, and then the motion. */
  readonly pieces: Piece[];
  motions = new Float64Array(0);
  /** By slot: the bits of its motion. */
  bits = new Float64Array(0);
  readonly stopWatching;
  private readonly jumped = new Set<Entity>();
  private readonly storages: Storage[];
  /** What the world's counters added up to at the last look: of its rows, and of its ticks and writes. */
  private versions = -1;
  private writes = -1;
  private tick = -1;

  constructor(
    private readonly world: World,
    private readonly schema: Schema,
    private readonly tolerance: number,
  ) {
    this.pieces = [...schema.parts.map(({ fields }) => new Piece(fields.length)), new Piece()];
    this.storages = [...schema.parts.map(({ type }) => type), Position, Velocity].map((type) =>
      world.storage(type as never),
    );
    this.stopWatching = watchJumps(
      world,
      (entity) => void (this.entities[slotOf(entity)] === entity && this.jumped.add(entity)),
    );
  }

  /** Takes a new look, unless nothing can have changed. */
  update(): void {
    const { world, schema, storages } = this;
    const versions = storages.reduce((sum, { version }) => sum + version, 0);
    const writes = storages.reduce((sum, storage) => sum + storage.writes().count, 0);
    if (versions === this.versions && writes === this.writes && world.tick === this.tick) return;
    const hasNewRows = versions !== this.versions;
    this.look++;
    schema.parts.forEach((part, index) =>
      this.compare(part, this.pieces[index], storages[index], hasNewRows),
    );
    if (schema.hasMotion) this.compareMotions(hasNewRows);
    if (hasNewRows) this.sweep();
    this.jumped.clear();
    [this.versions, this.writes, this.tick, this.time] = [versions, writes, world.tick, world.time];
  }

  /** Makes sure that a row's slot is known to be its entity's. */
  private admit(storage: Pick<Storage, 'slots' | 'entityAt'>, row: number): void {
    const slot = storage.slots[row];
    if (slot >= this.entities.length) this.grow(slot + (slot >> 1) + 16);
    if (this.entities[slot] === storage.entityAt(row)) return;
    this.entities[slot] = storage.entityAt(row);
    this.end = Math.max(this.end, slot + 1);
    for (const { has, changed } of this.pieces) has[slot] = changed[slot] = 0;
  }

  private grow(length: number): void {
    for (const name of ['entities', 'changed', 'bits'] as const) this[name] = grown(this[name], length);
    this.motions = grown(this.motions, this.schema.hasMotion ? SIZE * length : 0);
    for (const piece of this.pieces) {
      [piece.has, piece.changed] = [grown(piece.has, length), grown(piece.changed, length)];
      for (const cells of piece.cells) while (cells.length < length) cells.push(0);
    }
  }

  private compare({ fields }: Part, piece: Piece, storage: Storage, hasNewRows: boolean): void {
    const { look } = this;
    const { size, slots } = storage;
    for (let row = 0; row < size && hasNewRows; row++) {
      this.admit(storage, row);
      if (piece.has[slots[row]] === 0) {
        piece.changed[slots[row]] = this.changed[slots[row]] = look;
        for (const cells of piece.cells) cells[slots[row]] = NaN;
      }
      piece.has[slots[row]] = look;
    }
    fields.forEach(([name, field], k) => {
      const column = storage.columns[name] as ArrayLike<unknown>;
      const cells = piece.cells[k];
      for (let row = 0; row < size; row++) {
        const slot = slots[row];
        const now =
          field.type === 'list' ? tilesOf(this.world, storage.entityAt(row), cells[slot]) : column[row];
        if (cells[slot] === now) continue;
        const cell = sound(field, now, Number.isNaN(cells[slot]) ? undefined : cells[slot]);
        if (cell !== cells[slot]) piece.changed[slot] = this.changed[slot] = look;
        cells[slot] = cell;
      }
    });
  }

  private compareMotions(hasNewRows: boolean): void {
    const { world, look, tolerance, jumped } = this;
    const positions = world.storage(Position);
    const velocities = world.storage(Velocity);
    const [{ x, y }, { dx, dy }] = [positions.columns, velocities.columns];
    const { size, slots } = positions;
    const { time } = world;
    const seconds = time - this.time;
    const piece = this.pieces.at(-1)!;
    for (let row = 0; row < size && hasNewRows; row++) this.admit(positions, row);
    const { motions, bits, changed } = this;
    // A world that has a `Position` has the group that keeps its `Velocity` in the same row.
    const moving = this.schema.hasVelocity ? positions.grouped : 0;
    for (let row = 0; row < size; row++) {
      const slot = slots[row];
      const at = SIZE * slot;
      // What has no finite place is not sent at all.
      if (!(Math.abs(x[row]) + Math.abs(y[row]) < Infinity)) {
        if (piece.has[slot] !== 0) piece.has[slot] = look;
        continue;
      }
      const isNew = piece.has[slot] === 0;
      const hasVelocity = row < moving && Math.abs(dx[row]) + Math.abs(dy[row]) < Infinity;
      const speedX = hasVelocity ? dx[row] : 0;
      const speedY = hasVelocity ? dy[row] : 0;
      const wayX = x[row] - motions[at + SEEN_X];
      const wayY = y[row] - motions[at + SEEN_Y];
      const way = isNew ? 0 : Math.sqrt(wayX * wayX + wayY * wayY);
      const was = isNew ? 0 : bits[slot];
      // An entity that is frozen, or that leans on a wall, does not move as its velocity says.
      const isStill = !isNew && (seconds > 0 ? way === 0 : (was & STILL) !== 0);
      const now =
        PLACED |
        (hasVelocity ? HAS_VELOCITY : 0) |
        (speedX !== 0 || speedY !== 0 ? MOVING | (isStill ? STILL : 0) : 0);
      const hasJumped =
        (way > LONGEST_PUSH &&
          way >
            LONGEST_PUSH +
              2 * seconds * Math.max(motions[at + PACE], this.speedOf(positions.entityAt(row)))) ||
        (jumped.size > 0 && !isNew && jumped.has(this.entities[slot]));
      const age = was & STILL ? 0 : time - motions[at + TIME];
      const offX = motions[at + X] + motions[at + DX] * age - x[row];
      const offY = motions[at + Y] + motions[at + DY] * age - y[row];
      // One that has come to rest is put exactly there.
      const most = way === 0 && (isStill || seconds <= 0) && !(seconds <= 0 && now & MOVING) ? 0 : tolerance;
      const swerve = (Math.abs(speedX - motions[at + DX]) + Math.abs(speedY - motions[at + DY])) * FORESIGHT;
      piece.has[slot] = look;
      motions[at + SEEN_X] = x[row];
      motions[at + SEEN_Y] = y[row];
      motions[at + PACE] =
        hasJumped && seconds <= 0 ? 0 : seconds > 0 ? way / seconds : isNew ? 0 : motions[at + PACE];
      if (now === was % JUMP && !hasJumped && offX * offX + offY * offY <= most * most && swerve <= tolerance)
        continue;
      bits[slot] = now + JUMP * ((Math.floor(was / JUMP) + (hasJumped ? 1 : 0)) % MOST_JUMPS);
      motions[at + X] = x[row];
      motions[at + Y] = y[row];
      motions[at + DX] = speedX;
      motions[at + DY] = speedY;
      motions[at + TIME] = time;
      piece.changed[slot] = changed[slot] = look;
    }
  }

  private speedOf(entity: Entity): number {
    const { dx = 0, dy = 0 } = this.world.get(entity, Velocity) ?? {};
    return Math.abs(dx) + Math.abs(dy);
  }

  /** Notes the pieces and the entities that this look has not met. */
  private sweep(): void {
    const { entities, pieces, look } = this;
    for (let slot = 0; slot < this.end; slot++) {
      if (entities[slot] === 0) continue;
      let isThere = false;
      for (let k = 0; k < pieces.length; k++) {
        const { has, changed } = pieces[k];
        isThere ||= has[slot] === look;
        if (has[slot] === 0 || has[slot] === look) continue;
        has[slot] = 0;
        changed[slot] = this.changed[slot] = look;
      }
      if (!isThere) entities[slot] = 0;
    }
  }
}
