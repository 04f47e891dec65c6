import { fail } from '../errors';

/**
 * The capacity to grow to: by half, so that slack stays small, but never past the world's `capacity` hint while
 * that is enough. Always a multiple of four, so that a kernel may work on whole vectors past the last row.
 */
export function nextCapacity(current: number, needed: number, hint: number): number {
  const grown = Math.max(needed, current * 1.5, 16);
  return Math.ceil((needed <= hint ? Math.min(grown, hint) : grown) / 4) * 4;
}

export function grow(array: Int32Array, length: number): Int32Array {
  try {
    const grown = new Int32Array(length);
    grown.set(array);
    return grown;
  } catch (error) {
    outOfMemory(length * 4, error);
  }
}

export function outOfMemory(bytes: number, cause: unknown): never {
  fail('LIMIT_EXCEEDED', `The world is out of memory at ${bytes} bytes (${cause}).`);
}
