// Getting a WebAssembly memory from an engine that rations them. Chromium has about 125, and runs several full garbage
// collections before each refusal, so asking for every one of 5,000 worlds would take half an hour. What is noted here
// is about the engine, not about any world: it can change which backend runs, and never a result.

let refusals = 0;
/** How many more requests are turned down without asking the engine. */
let pause = 0;
let collected: FinalizationRegistry<undefined> | undefined;

/** A memory has been let go, so the engine may have room again. */
export function noteFreed(): void {
  refusals = pause = 0;
}

/** Throws where SIMD is absent or forbidden, or the engine has no memory to give. */
export function createMemory(): WebAssembly.Memory {
  // A module with one function type that takes a v128: it compiles only where SIMD is there and allowed.
  new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]));
  refusals++;
  const memory = new WebAssembly.Memory({ initial: 1 });
  refusals = 0;
  (collected ??= new FinalizationRegistry(noteFreed)).register(memory, undefined);
  return memory;
}

/** A memory if one can be had. After three refusals in a row, the engine is asked ever more rarely. */
export function tryMemory(): WebAssembly.Memory | undefined {
  if (pause > 0) return void pause--;
  try {
    return createMemory();
  } catch {
    pause = refusals < 3 ? 0 : 1 << Math.min(2 * refusals - 2, 12);
    return undefined;
  }
}
