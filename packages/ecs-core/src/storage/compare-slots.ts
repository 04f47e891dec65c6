/**
 * Calls `found` with each row below `count` at which two lists of slots differ, until it returns true. A rollback
 * compares long lists that are nearly equal, so this reads two slots as one double: slots are too small to make a NaN.
 */
export function compareSlots(
  a: Int32Array,
  b: Int32Array,
  count: number,
  found: (row: number) => boolean,
): void {
  const pairs = count >> 1;
  const wideA = new Float64Array(a.buffer, a.byteOffset, pairs);
  const wideB = new Float64Array(b.buffer, b.byteOffset, pairs);
  for (let pair = 0; pair <= pairs; pair++) {
    pair = firstDifference(wideA, wideB, pair);
    for (let row = 2 * pair; row < Math.min(2 * pair + 2, count); row++)
      if (a[row] !== b[row] && found(row)) return;
  }
}

function firstDifference(a: Float64Array, b: Float64Array, from: number): number {
  const { length } = a;
  while (from < length && a[from] === b[from]) from++;
  return from;
}
