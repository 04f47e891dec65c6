// Runs a match's ticks, keeps the snapshots that a rollback may need, and holds back what the ticks gave until they are certain.
import { KinemaError, shortChecksum, type Entity, type EventType, type World } from '@kinema/ecs-core';
import { asCorrection } from '@kinema/movement-core';
import { Handlers, type Errors } from '../checks';
import { inputFrom } from '../wire/inputs';

const QUICK = { integrity: false };

/** A tick that has been run, and is not yet confirmed. */
interface Run {
  inputs: string[];
  events: [Handlers<[never, number]>, unknown][];
  /** Of the world after it, if one is due. */
  checksum?: () => string;
}

/** Gives a tick's inputs, and says whether any is a guess. */
export type Source = (tick: number) => { inputs: string[]; isGuess: boolean };

export class Timeline<Input> {
  /** The world's tick when the match began. The other ticks here count from that. */
  readonly first: number;
  confirmed = 0;
  /** How many ticks the player has stepped. The world is there too, except while a rollback is under way. */
  present = 0;
  replaying = false;
  rollbacks = 0;
  /** Of the start, and of each confirmed tick that is a multiple of the interval. */
  readonly checksums: number[];
  readonly vanished = new Handlers<[Entity]>();
  readonly appeared = new Handlers<[Entity]>();
  /** From the tick `confirmed` on. */
  private readonly runs: Run[] = [];
  private running: Run | undefined;
  /** The states before some ticks, the earliest first. */
  private readonly saves: { tick: number; bytes: Uint8Array }[] = [];
  private readonly spare: ArrayBufferLike[] = [];
  private readonly subscriptions = new Map<string, Handlers<[never, number]>>();
  /** The tick that the world should be at. */
  private at = 0;

  constructor(
    private readonly world: World,
    private readonly advance: (world: World, inputs: Input[]) => void,
    private readonly source: Source,
    private readonly checkInterval: number,
    private readonly errors: Errors,
  ) {
    this.first = world.tick;
    this.checksums = [shortChecksum(world.checksum())];
  }

  subscribe<Payload>(
    type: EventType<Payload>,
    handler: (payload: Payload, tick: number) => void,
  ): () => void {
    if (!this.subscriptions.has(type?.name)) {
      const handlers = new Handlers<[never, number]>();
      // A game may fill one object anew for each event.
      const kept = (payload: Payload): Payload =>
        payload?.constructor === Object ? { ...payload } : payload;
      this.world.on(type, (payload) => void this.running?.events.push([handlers, kept(payload)]));
      this.subscriptions.set(type.name, handlers);
    }
    return this.subscriptions.get(type.name)!.add(handler);
  }

  checkWorld(): void {
    if (this.world.tick === this.first + this.at) return;
    throw new KinemaError(
      'INVALID_VALUE',
      `The session is at tick ${this.first + this.at}, and its world at ${this.world.tick}. Step it only through the session.`,
    );
  }

  step(): void {
    this.run(true);
    this.present++;
  }

  /** Runs again the ticks whose inputs have turned out otherwise. */
  mend(): void {
    const { runs, confirmed } = this;
    const wrong = runs.findIndex(({ inputs }, k) => {
      const now = this.source(confirmed + k).inputs;
      return inputs.some((json, player) => json !== now[player]);
    });
    if (wrong >= 0 || this.at < this.present)
      asCorrection(this.world, () =>
        this.rollBack(Math.min(wrong < 0 ? Infinity : confirmed + wrong, this.at)),
      );
  }

  /** Delivers what the ticks before `known` gave. */
  confirm(known: number): void {
    const { saves } = this;
    while (this.confirmed < Math.min(known, this.at)) {
      const { events, checksum } = this.runs.shift()!;
      const tick = this.first + ++this.confirmed;
      if (checksum) this.checksums.push(shortChecksum(checksum()));
      for (const [handlers, payload] of events) handlers.call(this.errors, payload as never, tick);
    }
    while (saves.length > 1 && saves[1].tick <= this.confirmed) this.spare.push(saves.shift()!.bytes.buffer);
  }

  private rollBack(wrong: number): void {
    const { world, saves, errors } = this;
    const living = (): Entity[] => (this.vanished.isEmpty && this.appeared.isEmpty ? [] : [...world.view()]);
    const before = living();
    while (saves.length > 1 && saves.at(-1)!.tick > wrong) this.spare.push(saves.pop()!.bytes.buffer);
    const { tick, bytes } = saves.at(-1)!;
    this.rollbacks++;
    this.replaying = true;
    let kept: Entity[];
    try {
      errors.attempt(() => world.restore(bytes, QUICK));
      this.at = tick;
      this.runs.length = Math.max(tick - this.confirmed, 0);
      kept = before.filter((entity) => world.isAlive(entity));
      // Only the first tick that is still a guess needs a snapshot, since a later rollback can begin from there.
      for (let needsSave = true; this.at < this.present;) needsSave = !this.run(needsSave) && needsSave;
    } finally {
      this.replaying = false;
    }
    const survivors = new Set(kept.filter((entity) => world.isAlive(entity)));
    for (const entity of before) if (!survivors.has(entity)) this.vanished.call(errors, entity);
    for (const entity of living()) if (!survivors.has(entity)) this.appeared.call(errors, entity);
  }

  /** It returns true if the tick was a guess. */
  private run(maySave: boolean): boolean {
    const { world, saves, at } = this;
    const { inputs, isGuess } = this.source(at);
    if (isGuess && maySave && saves.at(-1)?.tick !== at)
      saves.push({ tick: at, bytes: world.snapshot({ buffer: this.spare.pop(), ...QUICK }) });
    const run: Run = (this.running = { inputs, events: [], checksum: undefined });
    try {
      this.advance(
        world,
        inputs.map((json) => inputFrom<Input>(json)),
      );
      world.flush();
    } catch (error) {
      // A tick in which a system has thrown has still run, and will on every side.
      if (world.tick !== this.first + at + 1) throw error;
      this.errors.keep(error);
    } finally {
      this.running = undefined;
    }
    if (world.tick !== this.first + at + 1)
      throw new KinemaError(
        'INVALID_VALUE',
        `advance must step the world once (it stepped ${world.tick - this.first - at} times).`,
      );
    if (++this.at <= this.confirmed) return isGuess;
    // A guessed tick may be run many times, and is hashed only when it is confirmed.
    if (this.at % this.checkInterval === 0) run.checksum = world.checksumLater();
    this.runs.push(run);
    return isGuess;
  }
}
