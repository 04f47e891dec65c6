import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/references';
import type { ReferenceFields } from './references';

/** 1 if a column of entities holds any but 0. */
function namesAny(count: number, named: Float64Array): number {
  for (let i = 0; i < count; i++) if (named[i] !== 0) return 1;
  return 0;
}

/** Lists the rows that name another entity than the one that their `reference` was found for. */
function findStale(count: number, named: Float64Array, { referred, todo }: Columns<ReferenceFields>): number {
  let left = 0;
  for (let i = 0; i < count; i++) if (referred[i] !== named[i]) todo[left++] = i;
  return left;
}

export const referencesKernel = defineKernel({ wasm, columns, twin: { namesAny, findStale } });
