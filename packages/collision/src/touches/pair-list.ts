const DIGIT_BITS = 11;
/** Shorter lists, and runs of one first slot, are sorted by insertion. */
const SHORT = 48;

// Working space, filled before each use.
const counts = new Int32Array((1 << DIGIT_BITS) + 1);

/** Pairs of a slot and any other number that is not negative, in turn in one list. */
export class PairList {
  count = 0;
  numbers = new Int32Array(128);

  /** It also gives back the room that a crowded tick has left. */
  clear(): void {
    if (this.numbers.length > 8192 && this.count < this.numbers.length >> 2)
      this.resize(this.count + (this.count >> 3) + 64);
    this.count = 0;
  }

  add(first: number, second: number): void {
    const at = 2 * this.count++;
    if (at === this.numbers.length) this.resize(this.count + Math.max(this.count >> 3, 256));
    this.numbers[at] = first;
    this.numbers[at + 1] = second;
  }

  /** Sorts by the first number and then the second. `spare` is working space, if it is long enough. */
  sort(spare?: Int32Array): void {
    const { numbers } = this;
    const end = 2 * this.count;
    if (end <= 2 * SHORT) return this.insert(0, end);
    // A radix sort in two passes, which a slot's 22 bits allow.
    let all = 0;
    for (let at = 0; at < end; at += 2) all |= numbers[at];
    const bits = (33 - Math.clz32(all)) >> 1;
    if (!spare || spare.length < end) spare = new Int32Array(end);
    this.pass(0, bits, numbers, spare);
    this.pass(bits, bits, spare, numbers);
    for (let from = 0, to; from < end; from = to) {
      for (to = from + 2; to < end && numbers[to] === numbers[from];) to += 2;
      if (to - from > 2 * SHORT) this.sortRun(from, to, spare);
      else if (to - from > 2) this.insert(from, to);
    }
  }

  private insert(from: number, to: number): void {
    const { numbers } = this;
    for (let i = from + 2; i < to; i += 2) {
      const first = numbers[i];
      const second = numbers[i + 1];
      let at = i;
      for (; at > from && (numbers[at - 2] - first || numbers[at - 1] - second) > 0; at -= 2) {
        numbers[at] = numbers[at - 2];
        numbers[at + 1] = numbers[at - 1];
      }
      numbers[at] = first;
      numbers[at + 1] = second;
    }
  }

  private sortRun(from: number, to: number, spare: Int32Array): void {
    const seconds = spare.subarray(0, (to - from) / 2);
    for (let i = 0; i < seconds.length; i++) seconds[i] = this.numbers[from + 2 * i + 1];
    seconds.sort();
    for (let i = 0; i < seconds.length; i++) this.numbers[from + 2 * i + 1] = seconds[i];
  }

  private pass(shift: number, bits: number, from: Int32Array, to: Int32Array): void {
    const end = 2 * this.count;
    const mask = (1 << bits) - 1;
    const next = counts.fill(0, 0, mask + 2);
    for (let at = 0; at < end; at += 2) next[((from[at] >> shift) & mask) + 1] += 2;
    for (let digit = 1; digit <= mask; digit++) next[digit] += next[digit - 1];
    for (let at = 0; at < end; at += 2) {
      const place = (next[(from[at] >> shift) & mask] += 2);
      to[place - 2] = from[at];
      to[place - 1] = from[at + 1];
    }
  }

  private resize(pairs: number): void {
    const numbers = new Int32Array(2 * pairs);
    numbers.set(this.numbers.subarray(0, numbers.length));
    this.numbers = numbers;
  }
}

/** Who reports a touch: the entity in the lower slot, the one in the higher, or both. */
export const LOW = 1;
export const HIGH = 2;
export const BOTH = 3;

/** Touching pairs. The first number is the lower slot, and the second is four times the higher, plus who reports it. */
export class TouchList extends PairList {
  /** After `settle`: how many touches that makes. */
  touches = 0;

  note(entity: number, other: number, isMutual: boolean): void {
    if (entity < other) this.add(entity, (other << 2) | (isMutual ? BOTH : LOW));
    else this.add(other, (entity << 2) | (isMutual ? BOTH : HIGH));
  }

  /** Sorts the pairs, and makes one of any that is there more than once. */
  settle(spare?: Int32Array): void {
    this.sort(spare);
    const { numbers } = this;
    let kept = 0;
    let touches = 0;
    for (let at = 0, end = 2 * this.count; at < end;) {
      const first = numbers[at];
      let second = numbers[at + 1];
      for (at += 2; at < end && numbers[at] === first && numbers[at + 1] >> 2 === second >> 2; at += 2)
        second |= numbers[at + 1];
      numbers[kept++] = first;
      numbers[kept++] = second;
      touches += (second & 1) + ((second >> 1) & 1);
    }
    this.count = kept / 2;
    this.touches = touches;
  }
}
