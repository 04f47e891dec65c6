import {
  checkArgument,
  checkOptions,
  describeValue,
  entity,
  f64,
  KinemaError,
  slotOf,
  u32,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { Position, type Point } from '@kinema/movement-core';
import { TileMap } from '@kinema/terrain';
import { checkFunctions } from '../checks';
import { ANSWER, STATE, TAIL } from '../wire/envelope';
import { inputFrom } from '../wire/inputs';
import { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';
import { MOST_UNANSWERED, readAnswer } from './answers';
import { writeRecord } from './records';
import type { Link, LinkOptions, LinkSettings } from './replication';
import type { Schema } from './schema';
import type { Shadow } from './shadow';
import { squareToMap } from './tiles';

const SETTINGS = ['player', 'center', 'range', 'margin', 'budget', 'shows'];
/** How many packets are remembered for an answer. An older one counts as lost. */
const MOST_IN_FLIGHT = 64;

/** The numbers of a slot: the entity that the client may have there, the look that it is known to have, the first packet that counts for that, and the packets for which it has been left out. */
const [KNOWN, ACKED, SINCE, WAITED, SIZE] = [0, 1, 2, 3, 4];

export class ServerLink<Input> implements Link<Input> {
  private settings: LinkSettings = {
    player: 0,
    center: undefined,
    range: Infinity,
    margin: undefined,
    budget: STATE.mostBytes,
    shows: undefined,
  };
  private readonly accepts;
  private readonly buffer;
  private slots = new Float64Array(0);
  /** The slots that the client is to forget, each with the first packet that could have said so. */
  private readonly leaving = new Map<number, number>();
  private readonly inFlight = new Map<number, { look: number; written: number[]; forgotten: number[] }>();
  private sent = 0;
  private isAnswered = false;
  /** The inputs that wait, and how many came before them. */
  private readonly inputs: string[] = [];
  private used = 0;
  /** Where it last looked from. */
  private center: Point | undefined = undefined;
  /** Whether the last packet left something out. The next will too, most likely, so it is sorted at once. */
  private wasFull = false;
  leftOut = 0;
  private ranks = new Float64Array(0);

  constructor(
    private readonly world: World,
    private readonly schema: Schema,
    private readonly shadow: Shadow,
    private readonly writer: Writer,
    private readonly number: number,
    options: LinkOptions<Input>,
  ) {
    checkOptions('A link', options, [...SETTINGS, 'accepts', 'buffer'], '{ player }');
    const { accepts, buffer = 8, ...settings } = options;
    checkFunctions({ accepts });
    checkArgument('buffer', u32(1, { min: 1, max: MOST_UNANSWERED }), buffer);
    this.accepts = accepts;
    this.buffer = buffer;
    this.set(settings);
  }

  set(given: Partial<LinkSettings>): void {
    checkOptions('A link', given, SETTINGS, '{ range: 500 }');
    const {
      player = 0,
      center,
      range = Infinity,
      margin,
      budget = STATE.mostBytes,
      shows,
    } = { ...this.settings, ...given };
    checkArgument('player', entity(), player);
    checkArgument('range', f64(Infinity, { min: 0 }), range);
    checkArgument('margin', f64(0, { min: 0 }), margin ?? 0);
    checkArgument('budget', u32(64, { min: 64, max: STATE.mostBytes }), budget);
    checkFunctions({ shows });
    if (typeof center === 'number') checkArgument('center', entity(), center);
    else if (center !== undefined && !Number.isFinite(center?.x + center?.y))
      throw new KinemaError(
        'INVALID_VALUE',
        `center must be an entity or a point (got ${describeValue(center)}).`,
      );
    if (range < Infinity && !player && !center)
      throw new KinemaError(
        'INVALID_VALUE',
        'A link with a range needs a player or a center to measure it from.',
      );
    this.settings = { player, center, range, margin, budget, shows };
  }

  packet(): Uint8Array<ArrayBuffer> {
    const { schema, shadow, writer, leaving, inFlight } = this;
    const { player, budget } = this.settings;
    shadow.update();
    const number = ++this.sent;
    const due = this.survey();
    const [written, forgotten]: number[][] = [[], []];
    writer.begin();
    for (const count of [2 * this.number + (this.isAnswered ? 1 : 0), number, player, this.used])
      writer.count(count);
    writer.double(shadow.time);
    for (const slot of leaving.keys()) {
      // Half of the budget is kept for the living.
      if (forgotten.length > 0 && writer.length + 4 > (due.length > 0 ? budget / 2 : budget - TAIL - 1))
        break;
      writer.count(forgotten[forgotten.push(slot) - 1]);
    }
    writer.count(0);
    const start = writer.length;
    const write = (slot: number): boolean => {
      const { length } = writer;
      writeRecord(
        writer,
        schema,
        shadow,
        slot,
        this.slots[SIZE * slot + ACKED],
        shadow.entities[slot] === player,
      );
      const most = length === start && forgotten.length === 0 ? STATE.mostBytes : budget;
      if (writer.length + TAIL <= most) written.push(slot);
      else writer.length = length;
      return writer.length > length;
    };
    if (this.wasFull || !due.every(write) || (writer.length + TAIL > budget && due.length > 1)) {
      [writer.length, written.length] = [start, 0];
      this.sortByUrgency(due);
      this.wasFull = !due.every(write);
    }
    this.leftOut = due.length - written.length;
    for (const slot of due) this.slots[SIZE * slot + WAITED]++;
    for (const slot of written) {
      this.slots[SIZE * slot + KNOWN] = shadow.entities[slot];
      this.slots[SIZE * slot + WAITED] = 0;
      if (leaving.size > 0) leaving.delete(slot);
    }
    // Those that have just been named go last, so that each has its turn.
    for (const slot of forgotten) {
      const since = leaving.get(slot);
      if (leaving.delete(slot)) leaving.set(slot, since!);
    }
    inFlight.set(number, { look: shadow.look, written, forgotten });
    inFlight.delete(number - MOST_IN_FLIGHT);
    return writer.finish();
  }

  receive(bytes: Uint8Array | ArrayBuffer): void {
    const { inputs } = this;
    const received = this.used + inputs.length;
    const answer = readAnswer(
      new Reader(bytes, ANSWER, this.schema.game),
      this.number,
      this.sent,
      received,
      this.accepts,
    );
    for (let back = 32; back >= 0; back--)
      if (back === 0 || (answer.earlier >>> (back - 1)) & 1) this.acknowledge(answer.latest - back);
    inputs.push(...answer.inputs.slice(received - answer.first));
    this.used += inputs.splice(0, inputs.length - this.buffer).length;
  }

  input(): Input | undefined {
    if (this.inputs.length === 0) return undefined;
    this.used++;
    return inputFrom<Input>(this.inputs.shift()!);
  }

  private acknowledge(number: number): void {
    const { slots, leaving } = this;
    const packet = this.inFlight.get(number);
    if (!packet) return;
    this.inFlight.delete(number);
    this.isAnswered = true;
    for (const slot of packet.forgotten) if (number >= leaving.get(slot)!) leaving.delete(slot);
    for (const slot of packet.written) {
      const at = SIZE * slot;
      if (number >= slots[at + SINCE]) slots[at + ACKED] = Math.max(slots[at + ACKED], packet.look);
    }
  }

  /** Finds out what the client is to forget, and returns the slots that it should be told of. */
  private survey(): number[] {
    const { world, shadow, center: last } = this;
    const { player, center = player, range, margin = range / 10, shows } = this.settings;
    const { entities, changed, end } = shadow;
    const positions = world.storage(Position);
    const { x, y } = positions.columns;
    this.center = (typeof center === 'number' ? world.get(center, Position) : center) ?? last;
    const { x: centerX = Infinity, y: centerY = 0 } = this.center ?? {};
    if (this.slots.length < SIZE * end) {
      const slots = new Float64Array(SIZE * entities.length);
      slots.set(this.slots);
      this.slots = slots;
    }
    const { slots } = this;
    const due: number[] = [];
    const maps = this.schema.hasMaps ? world.storage(TileMap) : undefined;
    for (let slot = 1, at = SIZE; slot < end; slot++, at += SIZE) {
      const own: Entity = entities[slot];
      const isKnown = own !== 0 && slots[at + KNOWN] === own;
      let isShown = own !== 0;
      const row = isShown && range < Infinity && own !== player ? positions.rowOfSlot(slot) : -1;
      if (row >= 0) {
        const reach = isKnown ? range + margin : range;
        const square =
          maps && maps.rowOfSlot(slot) >= 0
            ? squareToMap(world, own, x[row], y[row], { x: centerX, y: centerY })
            : (x[row] - centerX) * (x[row] - centerX) + (y[row] - centerY) * (y[row] - centerY);
        isShown = square <= reach * reach;
      }
      if (isShown && shows && own !== player) isShown = shows(own);
      if (slots[at + KNOWN] !== 0 && !(isKnown && isShown)) {
        this.leaving.set(slot, this.sent);
        slots[at + KNOWN] = slots[at + ACKED] = slots[at + WAITED] = 0;
        slots[at + SINCE] = this.sent;
      }
      if (isShown && (changed[slot] > slots[at + ACKED] || own === player)) due.push(slot);
    }
    return due;
  }

  /** Sorts slots so that the nearest come first, but one that has been left out counts as nearer each time. */
  private sortByUrgency(due: number[]): void {
    const { center, slots } = this;
    const own = slotOf(this.settings.player);
    const positions = this.world.storage(Position);
    const { x, y } = positions.columns;
    const maps = this.schema.hasMaps ? this.world.storage(TileMap) : undefined;
    if (this.ranks.length < due.length) this.ranks = new Float64Array(2 * due.length);
    const ranks = this.ranks.subarray(0, due.length);
    // The low half of each rank carries its slot through the engine's own sort of numbers.
    const halves = new Uint32Array(ranks.buffer);
    for (let k = 0; k < due.length; k++) {
      // A map counts as near, since a client cannot predict its player without it.
      const row = center && (maps?.rowOfSlot(due[k]) ?? -1) < 0 ? positions.rowOfSlot(due[k]) : -1;
      const wayX = row < 0 ? 0 : x[row] - center!.x;
      const wayY = row < 0 ? 0 : y[row] - center!.y;
      const waited = 1 + slots[SIZE * due[k] + WAITED];
      const rank = (1 + wayX * wayX + wayY * wayY) / (waited * waited);
      ranks[k] = due[k] === own ? 0 : rank < 1e300 ? rank : 1e300;
      halves[2 * k] = due[k];
    }
    ranks.sort();
    for (let k = 0; k < due.length; k++) due[k] = halves[2 * k];
  }
}
