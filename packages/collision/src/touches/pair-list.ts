const DIGIT_BITS = 11;
/** Shorter lists, and runs of one first slot, are sorted by insertion. */
const SHORT = 48;

// Working space, filled before each use.
const counts = new Int32Array((1 << DIGIT_BITS) + 1);

function grown(old: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const array = new Int32Array(length);
  array.set(old.subarray(0, length));
  return array;
}

/** Pairs of slots. */
export class PairList {
  count = 0;
  firsts = new Int32Array(64);
  seconds = new Int32Array(64);
  private spare = new Int32Array(64);
  private otherSpare = new Int32Array(64);

  /** It also gives back the room that a crowded tick has left. */
  clear(): void {
    if (this.firsts.length > 4096 && this.count < this.firsts.length >> 3) this.resize(2 * this.count + 64);
    this.count = 0;
  }

  add(first: number, second: number): void {
    if (this.count === this.firsts.length) this.resize(this.count + Math.max(this.count >> 3, 256));
    this.firsts[this.count] = first;
    this.seconds[this.count++] = second;
  }

  /** Sorts by the first slot and then the second, and drops repeats. */
  sort(): void {
    const { count } = this;
    if (count > SHORT) this.sortByFirsts();
    const { firsts, seconds } = this;
    let kept = 0;
    for (let from = 0, to; from < count; from = to) {
      for (to = count > SHORT ? from + 1 : count; to < count && firsts[to] === firsts[from]; ) to++;
      if (to - from > SHORT) seconds.subarray(from, to).sort();
      else if (to - from > 1) this.insert(from, to);
      for (let i = from; i < to; i++) {
        if (kept > 0 && firsts[i] === firsts[kept - 1] && seconds[i] === seconds[kept - 1]) continue;
        firsts[kept] = firsts[i];
        seconds[kept++] = seconds[i];
      }
    }
    this.count = kept;
  }

  private insert(from: number, to: number): void {
    const { firsts, seconds } = this;
    for (let i = from + 1; i < to; i++) {
      const first = firsts[i];
      const second = seconds[i];
      let at = i;
      for (; at > from && (firsts[at - 1] - first || seconds[at - 1] - second) > 0; at--) {
        firsts[at] = firsts[at - 1];
        seconds[at] = seconds[at - 1];
      }
      firsts[at] = first;
      seconds[at] = second;
    }
  }

  /** A radix sort in two passes, which a slot's 22 bits allow. */
  private sortByFirsts(): void {
    const { count } = this;
    let all = 0;
    for (let i = 0; i < count; i++) all |= this.firsts[i];
    const bits = (33 - Math.clz32(all)) >> 1;
    this.pass(0, bits, this.firsts, this.seconds, this.spare, this.otherSpare);
    this.pass(bits, bits, this.spare, this.otherSpare, this.firsts, this.seconds);
  }

  private pass(shift: number, bits: number, keys: Int32Array, rest: Int32Array, toKeys: Int32Array, toRest: Int32Array): void {
    const { count } = this;
    const mask = (1 << bits) - 1;
    counts.fill(0, 0, mask + 2);
    for (let i = 0; i < count; i++) counts[((keys[i] >> shift) & mask) + 1]++;
    for (let digit = 1; digit <= mask; digit++) counts[digit] += counts[digit - 1];
    for (let i = 0; i < count; i++) {
      const at = counts[(keys[i] >> shift) & mask]++;
      toKeys[at] = keys[i];
      toRest[at] = rest[i];
    }
  }

  private resize(length: number): void {
    this.firsts = grown(this.firsts, length);
    this.seconds = grown(this.seconds, length);
    this.spare = new Int32Array(length);
    this.otherSpare = new Int32Array(length);
  }
}
