import { defineKernel } from '@kinema/ecs-core';
import { wasm } from '../generated/buckets';

function countBuckets(count: number, bucket: Int32Array, counts: Int32Array): void {
  for (let row = 0; row < count; row++) counts[bucket[row]]++;
}

/** `next` holds where each bucket's rows begin in `members`. */
function listBuckets(count: number, bucket: Int32Array, next: Int32Array, members: Int32Array): void {
  for (let row = 0; row < count; row++) members[next[bucket[row]]++] = row;
}

export const bucketsKernel = defineKernel({ wasm, twin: { countBuckets, listBuckets } });
