// The shortest way between two nodes: by jump point search where all tiles cost the same, and otherwise by A*.
import { ACROSS, DOWN, type Floor } from './floor';
import { Heap } from './heap';
import { Jumps } from './jumps';

/** The numbers that a search keeps for a node. The mark is that of the search, or one more once the node is done. */
const [MARK, FROM, WAY] = [0, 1, 2];
/** Of two nodes that promise the same, this puts first the one that is further on. */
const EAGER = 1 + 1e-10;

export class Search {
  private readonly heap = new Heap();
  /** Views of one buffer, with 24 bytes to a node. */
  private readonly notes: Int32Array;
  private readonly spent: Float64Array;
  private mark = 0;
  private goalColumn = 0;
  private goalRow = 0;
  /** The node at hand, and what the way to the place that is being looked from has cost. */
  private from = 0;
  private cost = 0.5;

  constructor(private readonly floor: Floor) {
    this.spent = new Float64Array(3 * floor.costs.length);
    this.notes = new Int32Array(this.spent.buffer);
  }

  /** The nodes at which the way turns, with both ends. The two must be in one region. */
  run(start: number, goal: number, isEven: boolean): number[] {
    const { heap, notes } = this;
    const { stride } = this.floor;
    const jumps = isEven ? this.floor.part(Jumps).update() : undefined;
    if (this.mark > 1e9) notes.fill((this.mark = 0));
    this.mark += 2;
    this.goalColumn = goal % stride;
    this.goalRow = (goal / stride) | 0;
    heap.size = this.from = this.cost = 0;
    this.offer(start % stride, (start / stride) | 0, -1, 0);
    for (let node = heap.pop(); node !== goal; node = heap.pop()) {
      if (notes[6 * node + MARK] !== this.mark) continue;
      notes[6 * node + MARK]++;
      this.from = node;
      if (jumps) this.jumpFrom(node, jumps);
      else this.stepFrom(node);
    }
    return this.trace(goal);
  }

  private offer(column: number, row: number, way: number, more: number): void {
    const { notes, spent, mark } = this;
    const { lengths, stride } = this.floor;
    const node = row * stride + column;
    const cost = this.cost + more;
    if (notes[6 * node + MARK] > mark || (notes[6 * node + MARK] === mark && spent[3 * node + 2] <= cost))
      return;
    notes[6 * node + MARK] = mark;
    notes[6 * node + FROM] = this.from;
    notes[6 * node + WAY] = way;
    spent[3 * node + 2] = cost;
    const across = Math.abs(column - this.goalColumn);
    const down = Math.abs(row - this.goalRow);
    const least =
      across > down
        ? down * lengths[4] + (across - down) * lengths[0]
        : across * lengths[4] + (down - across) * lengths[1];
    this.heap.push(node, cost + least * EAGER);
  }

  private stepFrom(node: number): void {
    const { moves, costs, steps, lengths, stride } = this.floor;
    const column = node % stride;
    const row = (node / stride) | 0;
    this.cost = this.spent[3 * node + 2];
    for (let way = 0; way < 8; way++) {
      if (!(moves[node] & (1 << way))) continue;
      this.offer(
        column + ACROSS[way],
        row + DOWN[way],
        way,
        (lengths[way] * (costs[node] + costs[node + steps[way]])) / 2,
      );
    }
  }

  /** A node is always reached in a straight direction. The way goes on, and round any corner that it has just passed. */
  private jumpFrom(node: number, jumps: Int16Array): void {
    const { moves, steps, lengths, stride } = this.floor;
    const { goalColumn, goalRow } = this;
    const came = this.notes[6 * node + WAY];
    const spent = this.spent[3 * node + 2];
    const fromRow = (node / stride) | 0;
    const fromColumn = node - fromRow * stride;
    let ways = moves[node];
    if (came >= 0) {
      const opened = ways & ~moves[node - steps[came]];
      const after = (came + 1) & 3;
      const before = (came + 3) & 3;
      ways &=
        (1 << came) |
        (opened & (1 << after) ? (1 << after) | (16 << came) : 0) |
        (opened & (1 << before) ? 17 << before : 0);
    }
    this.cost = spent;
    for (let way = 0; way < 4; way++)
      if (ways & (1 << way)) this.look(fromColumn, fromRow, way, jumps[4 * node + way]);
    for (let way = 0; way < 4; way++) {
      if (!(ways & (16 << way))) continue;
      const other = (way + 1) & 3;
      const step = steps[way + 4];
      const byColumn = ACROSS[way + 4];
      const byRow = DOWN[way + 4];
      for (let at = node, column = fromColumn, row = fromRow, count = 1; moves[at] & (16 << way); count++) {
        at += step;
        column += byColumn;
        row += byRow;
        const first = jumps[4 * at + way];
        const second = jumps[4 * at + other];
        if (first <= 0 && second <= 0 && column !== goalColumn && row !== goalRow) continue;
        this.cost = spent + count * lengths[4];
        this.look(column, row, way, first);
        this.look(column, row, other, second);
      }
    }
  }

  /** Offers the goal, or else the next place to turn, that lies straight ahead. */
  private look(column: number, row: number, way: number, jump: number): void {
    const byColumn = ACROSS[way];
    const byRow = DOWN[way];
    if (way & 1 ? column === this.goalColumn : row === this.goalRow) {
      const toGoal = (this.goalColumn - column) * byColumn + (this.goalRow - row) * byRow;
      if (toGoal >= 0 && toGoal <= Math.abs(jump))
        return this.offer(this.goalColumn, this.goalRow, way, toGoal * this.floor.lengths[way]);
    }
    if (jump > 0)
      this.offer(column + jump * byColumn, row + jump * byRow, way, jump * this.floor.lengths[way]);
  }

  /** From each node to the next, the way goes diagonally and then straight. */
  private trace(goal: number): number[] {
    const { stride } = this.floor;
    const nodes = [goal];
    for (let node = goal, from; (from = this.notes[6 * node + FROM]) !== 0; node = from) {
      const across = (node % stride) - (from % stride);
      const down = ((node / stride) | 0) - ((from / stride) | 0);
      const bend =
        from + Math.min(Math.abs(across), Math.abs(down)) * (Math.sign(across) + Math.sign(down) * stride);
      if (bend !== from && bend !== node) nodes.push(bend | 0);
      nodes.push(from);
    }
    return nodes.reverse();
  }
}
