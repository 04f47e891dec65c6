import type { Entity, EventType, World } from '@kinema/ecs-core';

/** The options of `createRollback`. */
export interface RollbackOptions<Input> {
  /** One tick of the game: applies one input for each player, and steps the world once. It may depend on nothing else. */
  advance(world: World, inputs: Input[]): void;
  /** How many players there are, from 1 to 16. */
  players: number;
  /** Which of them plays here, from 0. */
  local: number;
  /** The input to assume of a player until the first comes. */
  idle: Input;
  /** Ticks by which a local input is held back, up to 120. Each is one less to roll back. Default 0, or 1 with a `window` of 0. */
  inputDelay?: number;
  /** The most ticks that are run on guesses, from 0 to 120. Beyond them the session waits. With 0 it never guesses, and `inputDelay` should cover a packet's journey. Default 16. */
  window?: number;
  /** The guess at a player's next inputs, from the last that has come. By default, that one again. */
  guess?(last: Input, player: number): Input;
  /** The input of a player who has left, the same on every side. Default `idle`. */
  absent?: Input;
  /** Whether an input is one that the game can run. `step` refuses any other, and `receive` a packet that has one. */
  accepts?(input: Input): boolean;
  /** Ticks from one comparison of checksums to the next. Each takes as long as a few steps. Default 30. */
  checkInterval?: number;
  /** A name for this match, the same for all its players. Packets of other matches are refused. By default it has none. */
  key?: string;
}

/** Two players' worlds have parted. */
export interface Desync {
  /** The first tick at which their checksums were compared and differed. They agreed `checkInterval` ticks before. */
  readonly tick: number;
  readonly player: number;
}

/** One player's side of a match. It guesses the others' inputs, and runs ticks again where it has guessed wrong. */
export interface Rollback<Input> {
  /** Runs a tick with the local player's input, which must be plain JSON data. It returns false, and has not used the input, while it must wait. */
  step(input: Input): boolean;
  /** What to send to a player now. Send one in every frame, also while waiting. Packets may be lost, repeated and reordered. */
  packet(toPlayer: number): Uint8Array<ArrayBuffer>;
  /** Takes in a packet, and rolls back if it must. `fromPlayer` is who the transport says has sent it, and a packet in another's name is refused. */
  receive(bytes: Uint8Array | ArrayBuffer, fromPlayer?: number): void;
  /** Runs a function that calls `receive` several times, and rolls back once at its end. */
  batch(action: () => void): void;
  /** The world's tick up to which every player's input is known and has been run. */
  readonly confirmedTick: number;
  /** True while ticks are run again. */
  readonly replaying: boolean;
  /** How many rollbacks there have been. */
  readonly rollbacks: number;
  /** The players whose inputs it must have before it can step again. */
  readonly waitingFor: readonly number[];
  /** The first desync that was found, if any. */
  readonly desync: Desync | undefined;
  /** Hears of an event exactly once, when its tick is certain: the place for sounds. `tick` is the `world.tick` after the event's step. Returns the way to stop, as the other `on…` calls do. */
  onConfirmed<Payload>(
    type: EventType<Payload>,
    handler: (payload: Payload, tick: number) => void,
  ): () => void;
  /** Hears of a desync. Without a handler, the call that finds one throws `DESYNC`. */
  onDesync(handler: (desync: Desync) => void): () => void;
  /** After a rollback: hears of each entity that is gone. Its handle may now be another's, of which `onAppeared` then tells. */
  onVanished(handler: (entity: Entity) => void): () => void;
  /** After those: hears of each entity that has come back or is new. */
  onAppeared(handler: (entity: Entity) => void): () => void;
  /** Hears that a player has left, once all the others agree on the `tick` from which that one's input is `absent`. */
  onLeft(handler: (player: number, tick: number) => void): () => void;
  /** Goes on without a player, such as one whose connection is lost. Give `local` to leave, and send a last few packets. */
  drop(player: number): void;
  /** The confirmed part of the match as a replay, for `createPlayback` with the same `advance`. */
  save(): Uint8Array<ArrayBuffer>;
}
