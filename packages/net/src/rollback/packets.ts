// The body of a session's packet: its sender, addressee and number; the sender's tick, how far behind it finds the addressee, and whom
// it has dropped; for each player, how many inputs it has and any that the addressee lacks; and checksums, likewise.
import { refuse } from '../wire/envelope';
import { readInputs, writeInputs } from '../wire/inputs';
import type { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';
import type { Roster } from './roster';

/** No input is begun after this many bytes, so that a packet mostly fits one datagram. */
const ROOM = 900;
const MOST_CHECKSUMS = 32;
/** The most of a player's `window` and of its `inputDelay`. */
export const MOST_TICKS = 120;

export interface Packet {
  from: number;
  number: number;
  tick: number;
  behind: number;
  dropped: number;
  has: number[];
  /** By player: the inputs from the tick `first` on. */
  inputs: { first: number; list: string[] }[];
  hasChecksums: number;
  firstChecksum: number;
  checksums: number[];
}

export function writePacket(
  writer: Writer,
  roster: Roster,
  to: number,
  tick: number,
  checksums: readonly number[],
): void {
  const { players, local, dropped } = roster;
  const other = players[to];
  for (const number of [local, to, ++other.sent, tick]) writer.count(number);
  writer.signed(other.behind);
  writer.count(dropped);
  players.forEach(({ inputs }, index) => {
    const gives = index !== to && (index === local || roster.isDropped(index));
    const first = gives ? Math.min(other.has[index], inputs.length) : inputs.length;
    writer.count(inputs.length);
    writer.count(inputs.length - first);
    writeInputs(writer, inputs, first, ROOM);
  });
  const unsent = checksums.slice(other.hasChecksums, other.hasChecksums + MOST_CHECKSUMS);
  for (const number of [other.checksums.length, other.hasChecksums, unsent.length]) writer.count(number);
  for (const checksum of unsent) writer.word(checksum);
}

/** Refuses what no honest player could have sent. `checksums` is how many we have made. */
export function readPacket<Input>(
  reader: Reader,
  roster: Roster,
  checksums: number,
  accepts: ((input: Input) => boolean) | undefined,
): Packet {
  const { players, local } = roster;
  const own = players[local].inputs.length;
  // Nobody can be further ahead of our inputs than a window and a delay, unless we have been dropped.
  const most = own + 2 * MOST_TICKS + 1;
  const from = reader.count('its sender', players.length - 1);
  if (from === local) refuse("it is this player's own");
  const to = reader.count('its addressee', players.length - 1);
  if (to !== local) refuse(`it is for player ${to}, and this is player ${local}`);
  const [number, tick, behind] = [
    reader.count('its number'),
    reader.count('its tick', 1e12),
    reader.signed('its lag', 1e12),
  ];
  const dropped = reader.count('the list of those who have left', (1 << players.length) - 1);
  const packet: Packet = {
    from,
    number,
    tick,
    behind,
    dropped,
    has: [],
    inputs: [],
    hasChecksums: 0,
    firstChecksum: 0,
    checksums: [],
  };
  if (dropped & (1 << local)) return packet;
  if (tick > most) refuse('its tick is out of range');
  players.forEach(({ inputs }, index) => {
    const has = reader.count('a number of inputs', index === local ? own : most);
    const first = has - reader.count('the first of its inputs', has);
    const list = readInputs(reader, Math.min(has - first, 4 * MOST_TICKS + 2), accepts);
    if (list.length > 0 && index !== from && !(dropped & (1 << index)))
      refuse("it has another player's inputs");
    if (list.length > 0 && first > inputs.length) refuse('it skips some inputs');
    packet.has.push(has);
    packet.inputs.push({ first, list });
  });
  packet.hasChecksums = reader.count('a number of checksums', checksums);
  packet.firstChecksum = reader.count('its first checksum', players[from].checksums.length);
  for (
    let left = reader.count(
      'a number of checksums',
      Math.min(MOST_CHECKSUMS, own + 1 - packet.firstChecksum),
    );
    left > 0;
    left--
  )
    packet.checksums.push(reader.word());
  reader.finish();
  return packet;
}
