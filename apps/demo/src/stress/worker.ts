// One swarm on one backend, with its picture. It answers each request with a picture.
import type { Backend } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { HEIGHT, WIDTH } from '../scenes/scene';
import { Swarm } from '../scenes/swarms/swarm';
import { works } from '../scenes/swarms/works';

export interface StressRequest {
  backend: Backend | 'auto';
  work: string;
  /** A request with another number than the last begins a new swarm. */
  run: number;
  count: number;
  /** Whether to step before drawing. */
  steps: boolean;
  /** The colour of the picture, as red, green and blue from 0 to 1. */
  tint: [number, number, number];
}

export interface StressReply {
  backend: Backend;
  size: number;
  tick: number;
  simulationMs: number;
  drawingMs: number;
  /** A hash of every pixel's count of entities. */
  fingerprint: number;
  picture: ImageData;
}

/** So many entities come or go between two steps, so that the picture keeps moving meanwhile. */
const BATCH = 100_000;
const [COLUMNS, ROWS] = [WIDTH * 0.625, HEIGHT * 0.625];
/** So many pictures are added to each coordinate, to keep it above 0. */
const FAR = 1e6;

let swarm: Swarm | undefined;
let lastRun = -1;
const counts = new Uint16Array(COLUMNS * ROWS);

/** Every entity is drawn: each pixel is as bright as the entities on it are many. The picture wraps round at its edges. */
function draw({ world, size }: Swarm, tint: number[]): Pick<StressReply, 'picture' | 'fingerprint'> {
  const { x, y } = world.view(Position).columns(Position);
  counts.fill(0);
  for (let i = 0; i < size; i++)
    counts[
      (((y[i] * 0.625 + FAR * ROWS) | 0) % ROWS) * COLUMNS + (((x[i] * 0.625 + FAR * COLUMNS) | 0) % COLUMNS)
    ]++;
  const gain = Math.min(60_000 / size, 1.4);
  const shades = Uint32Array.from({ length: 256 }, (_, count) => {
    const [red, green, blue] = tint.map(
      (share, i) => [5, 7, 15][i] + 240 * (1 - Math.exp(-count * gain * share)),
    );
    return (255 << 24) | (blue << 16) | (green << 8) | red;
  });
  const picture = new ImageData(COLUMNS, ROWS);
  const pixels = new Uint32Array(picture.data.buffer);
  let fingerprint = 0;
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = shades[Math.min(counts[i], 255)];
    fingerprint = (Math.imul(fingerprint, 31) + counts[i]) | 0;
  }
  return { picture, fingerprint };
}

onmessage = ({ data: { backend, work, run, count, steps, tint } }: MessageEvent<StressRequest>) => {
  if (!swarm || run !== lastRun) {
    swarm?.world.dispose();
    [swarm, lastRun] = [new Swarm(works[work], backend), run];
  }
  swarm.resize(Math.min(Math.max(count, swarm.size - BATCH), swarm.size + BATCH));
  const start = performance.now();
  if (steps) swarm.world.step(1 / 60);
  const stepped = performance.now();
  const drawn = draw(swarm, tint);
  const reply: StressReply = {
    backend: swarm.world.backend,
    size: swarm.size,
    tick: swarm.world.tick,
    simulationMs: stepped - start,
    drawingMs: performance.now() - stepped,
    ...drawn,
  };
  postMessage(reply, { transfer: [drawn.picture.data.buffer] });
};
