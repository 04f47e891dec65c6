/** Nodes, by the least key first. */
export class Heap {
  size = 0;
  private keys = new Float64Array(256);
  private nodes = new Int32Array(256);

  push(node: number, key: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, nodes } = this;
    let at = this.size++;
    for (let above = (at - 1) >> 1; at > 0 && keys[above] > key; at = above, above = (at - 1) >> 1) {
      keys[at] = keys[above];
      nodes[at] = nodes[above];
    }
    keys[at] = key;
    nodes[at] = node;
  }

  pop(): number {
    const { keys, nodes } = this;
    const first = nodes[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let below = 1; below < size; at = below, below = 2 * at + 1) {
      if (below + 1 < size && keys[below + 1] < keys[below]) below++;
      if (keys[below] >= key) break;
      keys[at] = keys[below];
      nodes[at] = nodes[below];
    }
    keys[at] = key;
    nodes[at] = nodes[size];
    return first;
  }

  private grow(): void {
    const { keys, nodes } = this;
    (this.keys = new Float64Array(2 * keys.length)).set(keys);
    (this.nodes = new Int32Array(2 * keys.length)).set(nodes);
  }
}
