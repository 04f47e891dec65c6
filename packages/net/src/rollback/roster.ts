// Whose inputs are known, what each other player knows, and who has left. Ticks count from the start of the match.

/** What this side knows of one player. */
export class Player {
  /** By tick, as JSON. */
  readonly inputs: string[] = [];
  /** From the player's packets: how many inputs it has of each player, a bit for each that it has dropped, and its checksums. */
  has: number[];
  dropped = 0;
  readonly checksums: number[] = [];
  /** How many of our checksums it has, and how many have been compared. */
  hasChecksums = 0;
  compared = 0;
  /** The number of its latest packet, and of ours to it. */
  heard = 0;
  sent = 0;
  /** Ticks by which its latest packet was behind us when it came, and the mean of how far we are truly ahead. */
  behind = 0;
  lead = 0;
  /** Whether all that remain agree on its last input. */
  hasLeft = false;

  constructor(count: number) {
    this.has = new Array<number>(count).fill(0);
  }
}

export class Roster {
  readonly players: Player[];
  /** A bit for each player from whom nothing more is taken. */
  dropped = 0;

  constructor(
    count: number,
    readonly local: number,
    private readonly absent: string,
  ) {
    this.players = Array.from({ length: count }, () => new Player(count));
  }

  isDropped(index: number): boolean {
    return (this.dropped & (1 << index)) !== 0;
  }

  /** The other players that are still there. */
  get others(): Player[] {
    return this.players.filter((_, index) => index !== this.local && !this.isDropped(index));
  }

  /** For how many ticks a player's inputs are known. */
  knownOf({ inputs, hasLeft }: Player): number {
    return hasLeft ? Infinity : inputs.length;
  }

  get known(): number {
    return this.players.reduce((least, player) => Math.min(least, this.knownOf(player)), Infinity);
  }

  /** `undefined` if it is not known. */
  inputOf({ inputs, hasLeft }: Player, tick: number): string | undefined {
    return inputs[tick] ?? (hasLeft ? this.absent : undefined);
  }

  /**
   * The players may each have had more or fewer inputs of one that has gone, and pass on what the others lack. When all have dropped
   * the same players and have the same number, no more can come. It returns the players of which that has just become true.
   */
  settleLeavers(): number[] {
    if (this.dropped === 0 || this.isDropped(this.local)) return [];
    const { others, dropped } = this;
    return this.players.flatMap((player, index) => {
      if (player.hasLeft || !this.isDropped(index)) return [];
      player.hasLeft = others.every(
        (other) => other.dropped === dropped && other.has[index] === player.inputs.length,
      );
      return player.hasLeft ? index : [];
    });
  }
}
