import { SURE } from '../search/grid-kernel';

const DIGIT_BITS = 11;
/** Shorter lists, and runs of one first slot, are sorted by insertion. */
const SHORT = 48;

// Working space, filled before each use.
const lowPlaces = new Int32Array(1 << DIGIT_BITS);
const highPlaces = new Int32Array(1 << DIGIT_BITS);

/** Finds where the pairs of each low digit begin, and those of each high one. */
function countDigits(numbers: Int32Array, end: number, bits: number): void {
  const mask = (1 << bits) - 1;
  lowPlaces.fill(0, 0, mask + 1);
  highPlaces.fill(0, 0, mask + 1);
  for (let at = 0; at < end; at += 2) {
    lowPlaces[numbers[at] & mask] += 2;
    highPlaces[numbers[at] >> bits] += 2;
  }
  for (let digit = mask, low = end, high = end; digit >= 0; digit--) {
    lowPlaces[digit] = low -= lowPlaces[digit];
    highPlaces[digit] = high -= highPlaces[digit];
  }
}

function spread(
  from: Int32Array,
  to: Int32Array,
  end: number,
  shift: number,
  bits: number,
  places: Int32Array,
): void {
  const mask = (1 << bits) - 1;
  for (let at = 0; at < end; at += 2) {
    const first = from[at];
    const place = places[(first >> shift) & mask];
    places[(first >> shift) & mask] = place + 2;
    to[place] = first;
    to[place + 1] = from[at + 1];
  }
}

/** Pairs of a slot and any other number that is not negative, in turn in one list. */
export class PairList {
  count = 0;
  numbers = new Int32Array(128);
  /** Every bit that any first number has. */
  protected firsts = 0;

  /** It also gives back the room that a crowded tick has left. */
  clear(): void {
    if (this.numbers.length > 8192 && this.count < this.numbers.length >> 2)
      this.resize(this.count + (this.count >> 3) + 64);
    this.count = this.firsts = 0;
  }

  add(first: number, second: number): void {
    const at = 2 * this.count++;
    if (at === this.numbers.length) this.resize(this.count + Math.max(this.count >> 3, 256));
    this.firsts |= first;
    this.numbers[at] = first;
    this.numbers[at + 1] = second;
  }

  protected reserve(more: number): void {
    const count = this.count + more;
    if (2 * count > this.numbers.length) this.resize(count + (count >> 4));
  }

  /**
   * Sorts by the first number and then the second. `spare` is working space, if it is long enough. It returns false only if
   * no two pairs are alike in all but the lowest two bits of their second numbers.
   */
  sort(spare?: Int32Array): boolean {
    const { numbers } = this;
    const end = 2 * this.count;
    if (end <= 2 * SHORT) {
      this.insert(0, end);
      return true;
    }
    let repeats = false;
    // A radix sort in two passes, which a slot's 22 bits allow.
    const bits = (33 - Math.clz32(this.firsts)) >> 1;
    if (!spare || spare.length < end) spare = new Int32Array(end);
    countDigits(numbers, end, bits);
    spread(numbers, spare, end, 0, bits, lowPlaces);
    spread(spare, numbers, end, bits, bits, highPlaces);
    for (let at = 2; at < end; at += 2) {
      // One test for both, since it is seldom true and a processor can foresee that.
      if (((numbers[at] ^ numbers[at - 2]) | (((numbers[at - 1] | 3) - numbers[at + 1]) >>> 31)) !== 0)
        continue;
      let from = at - 2;
      while (from > 0 && numbers[from - 2] === numbers[at]) from -= 2;
      while (at < end && numbers[at] === numbers[from]) at += 2;
      if (at - from > 2 * SHORT) this.sortRun(from, at, spare);
      else this.insert(from, at);
      for (from += 3; from < at; from += 2) repeats ||= (numbers[from] ^ numbers[from - 2]) < 4;
    }
    return repeats;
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
  /** After `settle`: whether that makes more than so many touches. */
  exceeds(most: number): boolean {
    const { numbers, count } = this;
    let touches = count;
    for (let at = 1; 2 * count > most && at < 2 * count; at += 2)
      if ((numbers[at] & BOTH) === BOTH) touches++;
    return touches > most;
  }

  note(entity: number, other: number, isMutual: boolean): void {
    // All ones if `entity` is the lower. Either is as likely, so a branch would be slow.
    const isLow = (entity - other) >> 31;
    const swap = (entity ^ other) & isLow;
    this.add(other ^ swap, ((entity ^ swap) << 2) | (isMutual ? BOTH : HIGH + isLow));
  }

  /** Notes the sure pairs of a kernel's list from an index on. It stops at the first other one, and returns its index. */
  noteSure(pairs: Int32Array, from: number, swapped: boolean, isMutual: boolean): number {
    const end = 2 * pairs[0];
    this.reserve((end - from + 1) >> 1);
    const { numbers } = this;
    const flip = swapped ? -1 : 0;
    const both = isMutual ? BOTH : 0;
    let to = 2 * this.count;
    let firsts = 0;
    let at = from;
    for (; at < end; at += 2, to += 2) {
      const first = pairs[at];
      const second = pairs[at + 1] - SURE;
      if (second < 0 || first === second) break;
      const isLow = (first - second) >> 31;
      const swap = (first ^ second) & isLow;
      firsts |= numbers[to] = second ^ swap;
      numbers[to + 1] = ((first ^ swap) << 2) | both | (HIGH + (isLow ^ flip));
    }
    this.count = to >> 1;
    this.firsts |= firsts;
    return at;
  }

  /** Sorts the pairs, and makes one of any that is there more than once. */
  settle(spare?: Int32Array): void {
    if (!this.sort(spare)) return;
    const { numbers } = this;
    let kept = 0;
    for (let at = 0, end = 2 * this.count; at < end;) {
      const first = numbers[at];
      let second = numbers[at + 1];
      for (at += 2; at < end && numbers[at] === first && numbers[at + 1] >> 2 === second >> 2; at += 2)
        second |= numbers[at + 1];
      numbers[kept++] = first;
      numbers[kept++] = second;
    }
    this.count = kept / 2;
  }
}
