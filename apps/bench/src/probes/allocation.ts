import { GCProfiler, getHeapStatistics } from 'node:v8';

/** The bytes of JavaScript heap that a step allocates, on average: its growth, plus all that was collected meanwhile. */
export function allocationPerStep(step: () => void, steps: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < steps; i++) step();
  const grown = getHeapStatistics().used_heap_size - before;
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return freed.reduce((sum, bytes) => sum + bytes, grown) / steps;
}
