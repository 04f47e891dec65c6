import { describeValue, fail } from '../errors';
import { outOfMemory } from './growth';
import { createMemory, noteFreed, tryMemory } from './memories';

/** What runs the hot loops: WebAssembly SIMD, or the plain JavaScript that gives the same bits. */
export type Backend = 'simd' | 'js';

/** A stretch of the heap. The heap may move it, and then calls `bind` so that it can remake its arrays. */
export interface Block {
  offset: number;
  bytes: number;
  bind(): void;
}

const PAGE = 65536;
/** Bytes at the start of a WebAssembly memory that belong to no block: scratch space for kernels. */
const SCRATCH = 16_384;
const MAX_BYTES = 65535 * PAGE;

/** The one buffer that holds a world's columns. WebAssembly memory never shrinks, so the heap keeps it compact. */
export class Heap {
  memory: WebAssembly.Memory | undefined;
  buffer!: ArrayBuffer;
  f32!: Float32Array;
  f64!: Float64Array;
  i32!: Int32Array;
  /** In order of address. */
  private blocks: Block[] = [];
  /** Rises whenever a block may have moved. */
  moves = 0;
  /** How many functions of kernels have had their first use with it. */
  linked = 0;
  /** Where the first block goes, where the last one ends, and where it would end without holes. */
  private readonly start: number;
  private top: number;
  private live: number;

  constructor(readonly backend: Backend | 'auto') {
    if (!['auto', 'simd', 'js'].includes(backend)) {
      fail('INVALID_VALUE', `backend must be 'auto', 'simd' or 'js' (got ${describeValue(backend)}).`);
    }
    try {
      if (backend !== 'js') this.memory = backend === 'simd' ? createMemory() : tryMemory();
    } catch (error) {
      fail('BACKEND_UNAVAILABLE', `No WebAssembly SIMD here (${error}). Use 'auto'.`);
    }
    this.start = this.top = this.live = this.memory ? SCRATCH : 0;
    this.adopt(this.memory?.buffer ?? new ArrayBuffer(0));
  }

  /** Grows a block to a multiple of 16 bytes and keeps its contents. If memory runs out, nothing has changed. */
  resize(block: Block, bytes: number, rearrange?: () => void): void {
    const live = this.live + bytes - block.bytes;
    // Moving the block to the top is cheap but leaves a hole. Past an eighth in holes, everything is repacked.
    const repack = this.top + bytes > live * 1.125 + PAGE / 4;
    const before = this.buffer;
    this.reach(repack ? live : this.top + bytes);
    if (repack && block.bytes > 0) {
      let end = this.start;
      for (const each of this.blocks) end += this.move(each, end);
      for (let i = this.blocks.length - 1; this.blocks[i] !== block; i--) {
        this.move(this.blocks[i], this.blocks[i].offset + bytes - block.bytes);
      }
      this.top = live;
    } else {
      if (repack) this.top = this.blocks.reduce((end, each) => end + this.move(each, end), this.start);
      this.blocks = [...this.blocks.filter((each) => each !== block), block];
      this.move(block, this.top);
      this.top += bytes;
    }
    block.bytes = bytes;
    this.moves++;
    this.live = live;
    rearrange?.();
    for (const each of repack || before !== this.buffer ? this.blocks : [block]) each.bind();
  }

  release(): void {
    if (this.memory) noteFreed();
    this.memory = undefined;
    this.blocks = [];
    this.moves++;
    this.adopt(new ArrayBuffer(0));
  }

  private move(block: Block, offset: number): number {
    this.i32.copyWithin(offset / 4, block.offset / 4, (block.offset + block.bytes) / 4);
    block.offset = offset;
    return block.bytes;
  }

  private reach(bytes: number): void {
    const missing = bytes - this.buffer.byteLength;
    if (missing <= 0) return;
    try {
      if (bytes > MAX_BYTES) throw new RangeError('the limit is 4 GB');
      if (this.memory) {
        this.memory.grow(Math.ceil(missing / PAGE));
        this.adopt(this.memory.buffer);
      } else {
        const grown = new Int32Array(Math.ceil(bytes / 4096) * 1024);
        grown.set(this.i32);
        this.adopt(grown.buffer);
      }
    } catch (error) {
      outOfMemory(bytes, error);
    }
  }

  private adopt(buffer: ArrayBuffer): void {
    this.buffer = buffer;
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.i32 = new Int32Array(buffer);
  }
}

/** Numbers in the world's memory that belong to no entity, such as tables that a kernel reads. Not in snapshots. */
export interface KernelBuffer {
  /** Replaced whenever the world's memory moves, like a raw column. */
  readonly values: Float64Array;
  /** Makes room for at least this many numbers, and keeps those there. Raw columns go stale. When it grows, it takes the share `spare` more: 0.5. */
  reserve(length: number, spare?: number): void;
}

export function createKernelBuffer(heap: Heap): KernelBuffer {
  const block = {
    offset: 0,
    bytes: 0,
    values: new Float64Array(0),
    bind(): void {
      block.values = new Float64Array(heap.buffer, block.offset, block.bytes / 8);
    },
    reserve(length: number, spare = 0.5): void {
      if (length * 8 > block.bytes) heap.resize(block, Math.ceil((length * (1 + spare)) / 2) * 16);
    },
  };
  return block;
}
