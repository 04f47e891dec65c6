import { fail } from './errors';
import type { Heap } from './storage/heap';

/** Functions of numbers, typed arrays and objects of columns, that return a number or nothing. */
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
  /**
   * Lets a twin take a component's `columns` whole. By function and argument, it names the columns whose addresses the
   * module takes in place of that argument, or is `null` for any other argument.
   */
  readonly columns?: Readonly<Record<string, readonly (readonly string[] | null)[]>>;
  /** @internal Compiled at first need, and shared by every world, since it holds no state. */
  module?: WebAssembly.Module;
}

/** Defines hot loops, as WebAssembly and as the TypeScript that gives the same bits. */
export const defineKernel = <Functions extends KernelFunctions>(
  kernel: Kernel<Functions>,
): Kernel<Functions> => kernel;

/** The address of an empty column. It lies in the scratch space, so that a kernel may touch rows -1 and -2 of any. */
const NOWHERE = 32;

export function linkKernel<Functions extends KernelFunctions>(
  kernel: Kernel<Functions>,
  heap: Heap,
): Functions {
  const { memory } = heap;
  if (!memory) return kernel.twin;
  const isFirstUse = !kernel.module;
  try {
    kernel.module ??= new WebAssembly.Module(kernel.wasm());
  } catch (error) {
    // A host may allow compiling only as it starts, as Cloudflare Workers do. The twin works on the same memory.
    if (heap.backend === 'auto') return kernel.twin;
    fail('BACKEND_UNAVAILABLE', `A kernel cannot be compiled here (${error}). Use 'auto'.`);
  }
  const { exports } = new WebAssembly.Instance(kernel.module, { env: { memory } });
  const link = (name: string): KernelFunctions[string] => {
    const run = exports[name] as (...args: unknown[]) => number | void;
    if (!run) fail('INVALID_DEFINITION', `The kernel's module does not export "${name}", as its twin does.`);
    if (isFirstUse) stagger(run, heap.linked++ % 64);
    return withAddresses(name, run, kernel.columns?.[name] ?? [], heap);
  };
  return Object.fromEntries(Object.keys(kernel.twin).map((name) => [name, link(name)])) as Functions;
}

const DUD = {
  valueOf(): never {
    throw DUD;
  },
};

/**
 * V8 stops to compile a function's entry code at its 1,000th call. With one call a step, every kernel would do so in the same step,
 * and a frame would be dropped. So each gets another number of calls ahead, which end at their first argument and run nothing.
 */
function stagger(run: (...args: unknown[]) => unknown, calls: number): void {
  for (let i = 0; i < calls && run.length > 0; i++) {
    try {
      run(DUD);
    } catch {
      // That was the call's purpose.
    }
  }
}

/** Finding an array's address costs more than a small world's kernel, so the last call's are kept. It allocates nothing. */
function withAddresses(
  name: string,
  run: (...args: unknown[]) => number | void,
  columns: readonly (readonly string[] | null)[],
  heap: Heap,
): KernelFunctions[string] {
  // Each begins with an object, so that the engine stores what it is given and converts no number.
  const given: unknown[] = [heap];
  const passed: unknown[] = [heap];
  let moves = -1;
  function addressOf(array: unknown, index: number): number {
    const { length, buffer, byteOffset } = (array ?? {}) as Float32Array;
    // Any other array's offset would point into the middle of some column.
    if (length !== 0 && buffer !== heap.buffer)
      fail('STALE_ACCESS', `Argument ${index} of "${name}" is no live column of this world.`);
    return length === 0 ? NOWHERE : byteOffset;
  }
  return (...args: unknown[]) => {
    const moved = moves !== heap.moves;
    let at = 0;
    moves = -1;
    for (let i = 0; i < args.length; i++) {
      const arg = args[i];
      const names = i < columns.length ? columns[i] : null;
      if (typeof arg !== 'object') passed[at] = given[i] = arg;
      else if (moved || given[i] !== arg) {
        if (!names) passed[at] = addressOf(arg, i);
        else
          for (let k = 0; k < names.length; k++)
            passed[at + k] = addressOf((arg as Record<string, unknown>)[names[k]], i);
        given[i] = arg;
      }
      at += names ? names.length : 1;
    }
    moves = heap.moves;
    if (passed.length > at) passed.length = at;
    return run(...passed);
  };
}
