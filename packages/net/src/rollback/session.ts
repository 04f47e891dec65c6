import {
  checkArgument,
  checkCallback,
  checkOptions,
  type Entity,
  type EventType,
  KinemaError,
  text,
  u32,
  type World,
  writeReplay,
} from '@kinema/ecs-core';
import { checkFunctions, Errors, Handlers } from '../checks';
import { gameOf, refuse, ROLLBACK } from '../wire/envelope';
import { inputFrom, jsonOf, ownInput } from '../wire/inputs';
import { Reader } from '../wire/reader';
import { Writer } from '../wire/writer';
import { MOST_TICKS, readPacket, writePacket, type Packet } from './packets';
import type { Desync, Rollback, RollbackOptions } from './rollback';
import { Roster } from './roster';
import { Timeline, type Source } from './timeline';

const MOST_PLAYERS = 16;
/** A side that is this many ticks ahead of another sits out a step, but no more than one in the second number. */
const [MOST_LEAD, PATIENCE] = [2, 5];

type Settings<Input> = RollbackOptions<Input> &
  Required<Pick<RollbackOptions<Input>, 'inputDelay' | 'window' | 'checkInterval' | 'key'>>;

class Session<Input> implements Rollback<Input> {
  desync: Desync | undefined = undefined;
  private readonly roster;
  private readonly timeline;
  private readonly game;
  private readonly writer;
  private readonly start;
  private readonly errors = new Errors();
  private readonly desyncs = new Handlers<[Desync]>();
  private readonly leavers = new Handlers<[number, number]>();
  /** By player: the guess at the inputs after the last that is known. */
  private readonly guesses: string[];
  private sinceRest = 0;
  private isBusy = false;
  private batches = 0;

  constructor(
    world: World,
    private readonly settings: Settings<Input>,
  ) {
    const { players, local, inputDelay, checkInterval, key } = settings;
    const idle = inputDelay > 0 ? ownInput(settings.idle, settings.accepts) : jsonOf(settings.idle);
    const absent = 'absent' in settings ? jsonOf(settings.absent) : idle;
    this.roster = new Roster(players, local, absent);
    this.roster.players[local].inputs.push(...new Array<string>(inputDelay).fill(idle));
    this.guesses = new Array<string>(players).fill(idle);
    this.game = gameOf(players, checkInterval, key, absent);
    this.writer = new Writer(ROLLBACK, this.game);
    world.flush();
    this.start = world.snapshot();
    this.timeline = new Timeline(world, settings.advance, this.source, checkInterval, this.errors);
  }

  get confirmedTick(): number {
    return this.timeline.first + this.timeline.confirmed;
  }

  get replaying(): boolean {
    return this.timeline.replaying;
  }

  get rollbacks(): number {
    return this.timeline.rollbacks;
  }

  get waitingFor(): number[] {
    const { roster, timeline, settings } = this;
    return roster.players.flatMap((player, index) =>
      index !== roster.local && roster.knownOf(player) + settings.window <= timeline.present ? index : [],
    );
  }

  step(input: Input): boolean {
    const { roster, timeline, settings } = this;
    const json = ownInput(input, settings.accepts);
    const { inputs } = roster.players[roster.local];
    let hasRun = false;
    if (roster.isDropped(roster.local)) return false;
    this.settle(() => {
      if (this.waitingFor.length > 0) return;
      if (inputs.length <= timeline.present + settings.inputDelay) {
        if (this.mustRest()) return;
        inputs.push(json === inputs.at(-1) ? inputs.at(-1)! : json);
      }
      timeline.step();
      hasRun = true;
    });
    return hasRun;
  }

  packet(toPlayer: number): Uint8Array<ArrayBuffer> {
    const { roster, timeline, writer } = this;
    this.checkPlayer('toPlayer', toPlayer);
    if (toPlayer === roster.local)
      throw new KinemaError(
        'INVALID_VALUE',
        `A packet is for another player, and ${toPlayer} is the local one.`,
      );
    writePacket(writer.begin(), roster, toPlayer, timeline.present, timeline.checksums);
    return writer.finish();
  }

  receive(bytes: Uint8Array | ArrayBuffer, fromPlayer?: number): void {
    const { roster, timeline } = this;
    this.checkIdle();
    if (fromPlayer !== undefined) this.checkPlayer('fromPlayer', fromPlayer);
    const reader = new Reader(bytes, ROLLBACK, this.game);
    if (roster.isDropped(roster.local)) return;
    const packet = readPacket(reader, roster, timeline.checksums.length, this.settings.accepts);
    if (fromPlayer !== undefined && fromPlayer !== packet.from)
      refuse(`it came from player ${fromPlayer} in the name of player ${packet.from}`);
    if (roster.isDropped(packet.from)) return;
    this.take(packet);
    if (this.batches === 0) this.settle();
  }

  batch(action: () => void): void {
    checkCallback("batch's action", action);
    this.batches++;
    try {
      action();
    } finally {
      if (--this.batches === 0) this.settle();
    }
  }

  drop(player: number): void {
    this.checkPlayer('The player', player);
    this.roster.dropped |= 1 << player;
    if (!this.isBusy && this.batches === 0) this.settle();
  }

  save(): Uint8Array<ArrayBuffer> {
    const { confirmed, checksums } = this.timeline;
    const [inputs, ends]: [string[], number[]] = [[], []];
    for (let tick = 0; tick < confirmed; tick++) {
      const json = `[[${this.source(tick).inputs.map((each) => each.slice(1, -1) || 'null')}]]`;
      if (json !== inputs.at(-1)) inputs.push(json);
      ends[inputs.length - 1] = tick + 1;
    }
    return writeReplay({
      start: this.start,
      inputs,
      ends,
      checkInterval: this.settings.checkInterval,
      checksums: checksums.slice(1),
    });
  }

  onConfirmed<Payload>(
    type: EventType<Payload>,
    handler: (payload: Payload, tick: number) => void,
  ): () => void {
    return this.timeline.subscribe(type, handler);
  }

  onDesync(handler: (desync: Desync) => void): () => void {
    return this.desyncs.add(handler);
  }

  onVanished(handler: (entity: Entity) => void): () => void {
    return this.timeline.vanished.add(handler);
  }

  onAppeared(handler: (entity: Entity) => void): () => void {
    return this.timeline.appeared.add(handler);
  }

  onLeft(handler: (player: number, tick: number) => void): () => void {
    return this.leavers.add(handler);
  }

  private readonly source: Source = (tick) => {
    const { roster, guesses } = this;
    const known = roster.players.map((player) => roster.inputOf(player, tick));
    return { inputs: known.map((json, index) => json ?? guesses[index]), isGuess: known.includes(undefined) };
  };

  private checkPlayer(name: string, player: number): void {
    checkArgument(name, u32(0, { max: this.settings.players - 1 }), player);
  }

  private checkIdle(): void {
    if (this.isBusy)
      throw new KinemaError(
        'INSIDE_STEP',
        'A session cannot step or receive from inside its own advance or handlers.',
      );
    this.timeline.checkWorld();
  }

  private take(packet: Packet): void {
    const { roster, timeline, settings } = this;
    const sender = roster.players[packet.from];
    if (packet.dropped & (1 << roster.local)) {
      roster.dropped |= 1 << roster.local;
      return this.leavers.call(this.errors, roster.local, this.confirmedTick);
    }
    packet.inputs.forEach(({ first, list }, index) => {
      const { inputs, hasLeft } = roster.players[index];
      const fresh = hasLeft ? [] : list.slice(inputs.length - first);
      sender.has[index] = Math.max(sender.has[index], packet.has[index]);
      if (fresh.length === 0) return;
      for (const json of fresh) inputs.push(json === inputs.at(-1) ? inputs.at(-1)! : json);
      this.guesses[index] = inputs.at(-1)!;
      if (settings.guess)
        this.errors.attempt(
          () => (this.guesses[index] = jsonOf(settings.guess!(inputFrom(inputs.at(-1)!), index))),
        );
    });
    sender.checksums.push(...packet.checksums.slice(sender.checksums.length - packet.firstChecksum));
    sender.hasChecksums = Math.max(sender.hasChecksums, packet.hasChecksums);
    sender.dropped |= packet.dropped;
    roster.dropped |= packet.dropped;
    if (packet.number <= sender.heard) return;
    // Each finds the other behind by the packet's journey too, which the difference takes out.
    sender.heard = packet.number;
    sender.behind = timeline.present - packet.tick;
    sender.lead += ((sender.behind - packet.behind) / 2 - sender.lead) / 16;
  }

  private mustRest(): boolean {
    const { others } = this.roster;
    if (++this.sinceRest < PATIENCE || others.every(({ lead }) => lead < MOST_LEAD)) return false;
    for (const other of others) other.lead--;
    this.sinceRest = 0;
    return true;
  }

  /** Brings the world up to what is known, does `action`, and tells the game of what has become certain. */
  private settle(action?: () => void): void {
    const { roster, timeline, errors } = this;
    this.checkIdle();
    this.isBusy = true;
    errors.attempt(() => {
      const leavers = roster.settleLeavers();
      timeline.mend();
      for (const index of leavers)
        this.leavers.call(errors, index, timeline.first + roster.players[index].inputs.length);
      action?.();
      timeline.confirm(roster.known);
      this.compare();
    });
    this.isBusy = false;
    errors.rethrow();
  }

  private compare(): void {
    const { checksums, first } = this.timeline;
    this.roster.players.forEach((other, player) => {
      for (
        ;
        !this.desync && other.compared < Math.min(checksums.length, other.checksums.length);
        other.compared++
      ) {
        if (other.checksums[other.compared] === checksums[other.compared]) continue;
        this.desync = { tick: first + other.compared * this.settings.checkInterval, player };
        const cause =
          other.compared === 0 ? 'They did not begin alike.' : 'Find the cause with createSyncTest.';
        if (this.desyncs.isEmpty)
          this.errors.keep(
            new KinemaError(
              'DESYNC',
              `The world of player ${player} differs from this one at tick ${this.desync.tick}. ${cause}`,
            ),
          );
        this.desyncs.call(this.errors, this.desync);
      }
    });
  }
}

/** Starts a match from the world's present state, which must be the same for every player. From then on, change the world only in `advance`. */
export function createRollback<Input>(world: World, options: RollbackOptions<Input>): Rollback<Input> {
  checkOptions(
    'A rollback session',
    options,
    [
      'advance',
      'players',
      'local',
      'idle',
      'inputDelay',
      'window',
      'guess',
      'absent',
      'accepts',
      'checkInterval',
      'key',
    ],
    '{ advance, players, local, idle }',
  );
  const {
    advance,
    guess,
    accepts,
    players,
    local,
    window: guessed = 16,
    inputDelay = guessed === 0 ? 1 : 0,
    checkInterval = 30,
    key = '',
  } = options;
  checkFunctions({ advance: advance ?? null, guess, accepts });
  checkArgument('players', u32(1, { min: 1 }), players);
  if (players > MOST_PLAYERS)
    throw new KinemaError(
      'LIMIT_EXCEEDED',
      `A session has at most ${MOST_PLAYERS} players (got ${players}).`,
    );
  checkArgument('local', u32(0, { max: players - 1 }), local);
  checkArgument('inputDelay', u32(0, { max: MOST_TICKS }), inputDelay);
  checkArgument('window', u32(0, { max: MOST_TICKS }), guessed);
  if (guessed + inputDelay === 0)
    throw new KinemaError(
      'INVALID_VALUE',
      'With a window of 0, inputDelay must be 1 or more, since each input must be sent before its tick.',
    );
  checkArgument('checkInterval', u32(1, { min: 1 }), checkInterval);
  checkArgument('key', text(), key);
  if (!('idle' in options))
    throw new KinemaError(
      'INVALID_VALUE',
      'idle is required: the input to assume of a player until the first comes.',
    );
  return new Session(world, { ...options, inputDelay, window: guessed, checkInterval, key });
}
