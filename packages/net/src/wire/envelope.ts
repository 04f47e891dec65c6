// What every packet has round its body: "KN", its kind, the version, a number for the game that it belongs to, and at the end a hash.
import { describeValue, KinemaError } from '@kinema/ecs-core';

export const VERSION = 1;
export const [HEAD, TAIL] = [8, 4];

export interface PacketKind {
  readonly code: number;
  /** Worded to follow "this is". */
  readonly name: string;
  readonly mostBytes: number;
  /** What its two ends must agree on. */
  readonly shared: string;
}

export const ROLLBACK: PacketKind = {
  code: 1,
  name: "a rollback session's packet",
  mostBytes: 4096,
  shared: 'players, checkInterval, key and absent (by default, idle)',
};
export const STATE: PacketKind = {
  code: 2,
  name: "a link's packet",
  mostBytes: 1 << 20,
  shared: 'components and key',
};
export const ANSWER: PacketKind = {
  code: 3,
  name: "a replica's answer",
  mostBytes: 4096,
  shared: 'components and key',
};

export function refuse(cause: string, code: 'BAD_PACKET' | 'LIMIT_EXCEEDED' = 'BAD_PACKET'): never {
  throw new KinemaError(code, `The packet was refused: ${cause}. Nothing has changed.`);
}

/** FNV-1a. It finds accidents, and is no defence against forgery. */
export function hashOf(bytes: Uint8Array, length = bytes.length): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

export const gameOf = (...facts: unknown[]): number =>
  hashOf(new TextEncoder().encode(JSON.stringify(facts)));

/** Checks all but a packet's body, and returns its bytes. */
export function open(given: Uint8Array | ArrayBuffer, kind: PacketKind, game: number): Uint8Array {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1)
    refuse(`it must be a Uint8Array or an ArrayBuffer (got ${describeValue(given)})`);
  if (bytes.length > kind.mostBytes)
    refuse(`it has ${bytes.length} bytes, past the limit of ${kind.mostBytes}`, 'LIMIT_EXCEEDED');
  if (bytes.length < HEAD + TAIL) refuse(`it is cut short at ${bytes.length} bytes`);
  if (bytes[0] !== 0x4b || bytes[1] !== 0x4e || bytes[2] > 0x20) refuse("it is not one of Kinema's");
  if (bytes[3] !== VERSION) refuse(`it has version ${bytes[3]}, and this Kinema speaks version ${VERSION}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(bytes.length - TAIL, true) !== hashOf(bytes, bytes.length - TAIL))
    refuse('it is damaged or cut short');
  if (bytes[2] !== kind.code)
    refuse(`this is ${[ROLLBACK, STATE, ANSWER][bytes[2] - 1]?.name ?? 'an unknown kind'}, not ${kind.name}`);
  if (view.getUint32(4, true) !== game)
    refuse(`it is of another game. Both ends need the same ${kind.shared}`);
  return bytes;
}
