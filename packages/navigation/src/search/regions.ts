// Which nodes are joined, so that a place with no way to it costs no search.
import type { Floor } from './floor';

/** The directions in turn round a node. */
const RING = [0, 4, 1, 5, 2, 6, 3, 7];

export class Regions {
  /** By node: a label, or 0 if it is closed. */
  private readonly labels: Int32Array;
  /** By label: one that it is joined to, or itself. */
  private joined = [0];
  private isStale = true;
  /** The last answer of `nearest`, which a crowd asks many times over. */
  private last = { version: -1, region: 0, x: 0.5, y: 0.5, node: 0 };

  constructor(private readonly floor: Floor) {
    this.labels = new Int32Array(floor.costs.length);
    floor.listeners.push((node) => this.change(node));
  }

  /** Two nodes have a way between them if they give the same number, other than 0. */
  of(node: number): number {
    if (this.isStale) this.labelAll();
    return this.root(this.labels[node]);
  }

  /** The node that is nearest to a point, of those in a region or, for 0, in any. It is 0 if there is none within `most` nodes. */
  nearest(x: number, y: number, region: number, most: number): number {
    const { floor, last } = this;
    const { stride, height, lengths, version } = floor;
    if (region !== 0 && last.version === version && last.region === region && last.x === x && last.y === y)
      return last.node;
    const [column, row] = [floor.columnAt(x), floor.rowAt(y)];
    let [best, node] = [Infinity, 0];
    const pitch = Math.min(lengths[0], lengths[1]);
    for (
      let ring = 0;
      ring <= Math.min(most, Math.max(stride, height)) && (ring - 1) * pitch < best;
      ring++
    ) {
      for (let r = Math.max(row - ring, 1); r <= Math.min(row + ring, height - 2); r++) {
        const isWhole = Math.abs(r - row) === ring;
        const end = Math.min(column + ring, stride - 2);
        for (
          let c = isWhole ? Math.max(column - ring, 1) : column - ring;
          c <= end;
          c += isWhole ? 1 : 2 * ring
        ) {
          const each = r * stride + c;
          if (c < 1 || floor.costs[each] === 0 || (region !== 0 && this.of(each) !== region)) continue;
          const apartX = floor.xOf(each) - x;
          const apartY = floor.yOf(each) - y;
          const distance = Math.sqrt(apartX * apartX + apartY * apartY);
          if (distance < best) [best, node] = [distance, each];
        }
      }
    }
    if (region !== 0) this.last = { version, region, x, y, node };
    return node;
  }

  private root(label: number): number {
    const { joined } = this;
    while (joined[label] !== label) label = joined[label] = joined[joined[label]];
    return label;
  }

  private labelAll(): void {
    const { labels } = this;
    const { costs, stride } = this.floor;
    const joined = (this.joined = [0]);
    for (let node = stride; node < costs.length - stride; node++) {
      const label = costs[node] === 0 ? 0 : labels[node - 1] || joined.push(joined.length) - 1;
      labels[node] = label;
      if (
        label !== 0 &&
        labels[node - stride] !== 0 &&
        (labels[node - 1] === 0 || labels[node - stride - 1] === 0)
      )
        joined[this.root(label)] = this.root(labels[node - stride]);
    }
    this.isStale = false;
  }

  /** A node that opens joins its neighbours. One that closes can part them only if they are not joined round it. */
  private change(node: number): void {
    const { labels, joined } = this;
    const { costs, steps } = this.floor;
    if (this.isStale) return;
    const label = (labels[node] = costs[node] === 0 ? 0 : joined.push(joined.length) - 1);
    const around = RING.map((way) => labels[node + steps[way]]);
    let pieces = 0;
    for (let k = 0; k < 8; k += 2) {
      if (around[k] === 0) continue;
      if (label !== 0) joined[this.root(around[k])] = this.root(label);
      else if (around[k + 1] === 0 || around[(k + 2) % 8] === 0) pieces++;
    }
    this.isStale = pieces > 1 || joined.length > labels.length;
  }
}
