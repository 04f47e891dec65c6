// The body of a link's packet: twice the link's number, plus 1 once a replica has answered it;
// the packet's number, the server's time, the client's own entity and how many of its inputs
// have been used; the slots that the client is to forget, up to a 0; and a record for each entity that has changed.
import { KinemaError, slotOf, type Asset, type Component, type Entity, type Tag } from '@kinema/ecs-core';
import { TileMap, type TileMapAsset } from '@kinema/terrain';
import { refuse } from '../wire/envelope';
import type { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';
import {
  GONE,
  HAS_VELOCITY,
  JUMP,
  MOST_JUMPS,
  MOVING,
  PLACED,
  readValue,
  STILL,
  WHOLE,
  writeCell,
  type Schema,
} from './schema';
import { DX, DY, SEEN_X, SEEN_Y, SIZE, TIME, X, Y, type Shadow } from './shadow';
import { readTiles } from './tiles';

const SLOTS = slotOf(Number.MAX_SAFE_INTEGER) + 1;

/** A place and a velocity, at the time of the packet. */
export interface Motion {
  bits: number;
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export type Values = Record<string, unknown>;

export interface EntityRecord {
  slot: number;
  /** The server's handle, if the record is whole. */
  entity: Entity | undefined;
  /** Each part's index with its values, or `undefined` if it is gone. */
  parts: [number, Values | undefined][];
  /** `null` if it is gone. */
  motion: Motion | null | undefined;
}

/** Writes what has changed of an entity after a look, or with 0 all of it. With `isExact`, its place is written as it truly is. */
export function writeRecord(
  writer: Writer,
  schema: Schema,
  shadow: Shadow,
  slot: number,
  after: number,
  isExact: boolean,
): void {
  const { pieces, motions } = shadow;
  writer.count(2 * slot + (after === 0 ? WHOLE : 0));
  if (after === 0) writer.count((shadow.entities[slot] - slot) / SLOTS);
  for (let index = 0; index < pieces.length; index++) {
    const { has, changed, cells } = pieces[index];
    const isMotion = index === schema.parts.length;
    if (
      has[slot] === 0
        ? after === 0 || changed[slot] <= after
        : changed[slot] <= after && !(isMotion && isExact)
    )
      continue;
    writer.count(1 + 2 * index + (has[slot] === 0 ? GONE : 0));
    if (has[slot] === 0) continue;
    if (!isMotion) {
      schema.parts[index].fields.forEach(([, field], k) => writeCell(writer, field, cells[k][slot]));
      continue;
    }
    const [at, bits] = [SIZE * slot, shadow.bits[slot]];
    const age = bits & STILL ? 0 : shadow.time - motions[at + TIME];
    writer.count(bits);
    writer.float(isExact ? motions[at + SEEN_X] : motions[at + X] + motions[at + DX] * age);
    writer.float(isExact ? motions[at + SEEN_Y] : motions[at + Y] + motions[at + DY] * age);
    if (!(bits & MOVING)) continue;
    writer.float(motions[at + DX]);
    writer.float(motions[at + DY]);
  }
  writer.count(0);
}

export const readSlot = (reader: Reader): number => reader.count('an entity', SLOTS - 1);

function readMotion(reader: Reader, { hasVelocity }: Schema): Motion {
  const bits = reader.count('a motion', JUMP * MOST_JUMPS - 1);
  const motion = {
    bits,
    x: reader.float(),
    y: reader.float(),
    dx: bits & MOVING && reader.float(),
    dy: bits & MOVING && reader.float(),
  };
  if (!Number.isFinite(motion.x + motion.y + motion.dx + motion.dy))
    refuse('a position or a velocity is not finite');
  if (!(bits & PLACED) || (bits & (HAS_VELOCITY | MOVING) && !hasVelocity))
    refuse('a motion has a component that is not listed');
  return motion;
}

/** Reads a record, and checks its values as the components would. */
export function readRecord(
  reader: Reader,
  schema: Schema,
  assetOf: (id: string) => Asset | undefined,
): EntityRecord {
  const head = reader.count('an entity', 2 * SLOTS - 1);
  const slot = head >> 1;
  if (slot === 0) refuse('an entity is out of range');
  const entity = head & WHOLE ? reader.count('an entity', 0x7fffffff) * SLOTS + slot : undefined;
  const record: EntityRecord = { slot, entity, parts: [], motion: undefined };
  const count = schema.parts.length + (schema.hasMotion ? 1 : 0);
  for (let tag, last = -1; (tag = reader.count('a component', 2 * count)) > 0;) {
    const index = (tag - 1) >> 1;
    const isGone = ((tag - 1) & GONE) !== 0;
    if (index <= last) refuse('its components are out of order');
    last = index;
    if (index === schema.parts.length) record.motion = isGone ? null : readMotion(reader, schema);
    else if (isGone) record.parts.push([index, undefined]);
    else {
      const { type, fields } = schema.parts[index];
      const values: Values = {};
      for (const [name, field] of fields)
        if (field.type !== 'list') values[name] = readValue(reader, name, field, assetOf);
      try {
        if ((type as Component | Tag).kind === 'component') (type as Component)(values);
      } catch (error) {
        throw error instanceof KinemaError ? refuse(error.message) : error;
      }
      if (type.name === TileMap.name) values.tiles = readTiles(reader, values.map as TileMapAsset);
      record.parts.push([index, values]);
    }
  }
  return record;
}
