/** A 64-bit hash of a stream of 32-bit words. It detects accidents, and is no defence against forgery. */
export class Hash {
  private low = 0x6b696e65;
  private high = 0x6d613a31;

  words(words: ArrayLike<number>): this {
    let { low, high } = this;
    // Each round can be undone, so a change to a single word always changes the result.
    for (let i = 0; i < words.length; i++) {
      low = Math.imul(low ^ words[i], 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + low, 0x85ebca6b);
      high ^= high >>> 13;
      low = (low + high) | 0;
    }
    this.low = low;
    this.high = high;
    return this;
  }

  text(text: string): this {
    const codes = new Int32Array(text.length + 1);
    for (let i = 0; i < text.length; i++) codes[i] = text.charCodeAt(i);
    codes[text.length] = text.length;
    return this.words(codes);
  }

  /** Two unsigned words. Asking again gives the next two of a stream, which is how generators are seeded. */
  finish(): [number, number] {
    this.words(new Int32Array(3));
    return [this.low >>> 0, this.high >>> 0];
  }

  hex(): string {
    return this.finish()
      .map((word) => word.toString(16).padStart(8, '0'))
      .join('');
  }
}
