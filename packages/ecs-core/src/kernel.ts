import { fail } from './errors';
import type { Heap } from './storage/heap';

/** Functions of numbers and typed arrays that return a number or nothing. */
export type KernelFunctions = Record<string, (...args: never[]) => number | void>;

/** Hot loops in two forms that give the same bits. `world.kernel` picks the one for the world's backend. */
export interface Kernel<Functions extends KernelFunctions> {
  /** The plain TypeScript form: the readable definition. */
  readonly twin: Functions;
  /**
   * A module that imports only `env.memory`, and exports the same functions. Where the twin takes a typed array,
   * it takes that array's address.
   */
  wasm(): Uint8Array<ArrayBuffer>;
  /** @internal Compiled at first need, and shared by every world, since it holds no state. */
  module?: WebAssembly.Module;
}

/** Defines hot loops, as WebAssembly and as the TypeScript that gives the same bits. */
export const defineKernel = <Functions extends KernelFunctions>(
  kernel: Kernel<Functions>,
): Kernel<Functions> => kernel;

export function linkKernel<Functions extends KernelFunctions>(
  kernel: Kernel<Functions>,
  heap: Heap,
): Functions {
  const { memory } = heap;
  if (!memory) return kernel.twin;
  const { exports } = new WebAssembly.Instance((kernel.module ??= new WebAssembly.Module(kernel.wasm())), {
    env: { memory },
  });
  const link = (name: string): KernelFunctions[string] => {
    const run = exports[name] as (...args: unknown[]) => number | void;
    if (!run) fail('INVALID_DEFINITION', `The kernel's module does not export "${name}", as its twin does.`);
    // Asking an array for its buffer costs more than a small world's kernel, so the last call's answers are kept.
    const arrays: unknown[] = [];
    const offsets: number[] = [];
    let checkedFor = heap.buffer;
    return (...args: unknown[]) => {
      if (checkedFor !== heap.buffer) [arrays.length, checkedFor] = [0, heap.buffer];
      for (let i = 0; i < args.length; i++) {
        const array = args[i] as Float32Array;
        if (typeof array !== 'object') continue;
        if (arrays[i] !== array) {
          // Any other array's offset would point into the middle of some column.
          if (array.length > 0 && array.buffer !== heap.buffer)
            fail('STALE_ACCESS', `Argument ${i} of "${name}" is no live column of this world.`);
          [arrays[i], offsets[i]] = [array, array.byteOffset];
        }
        args[i] = offsets[i];
      }
      return run(...args);
    };
  };
  return Object.fromEntries(Object.keys(kernel.twin).map((name) => [name, link(name)])) as Functions;
}
