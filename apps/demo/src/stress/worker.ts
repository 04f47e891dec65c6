// One swarm on one backend, with its picture. It answers each request with one step.
import type { Backend } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { HEIGHT, WIDTH } from '../scenes/scene';
import { Swarm } from '../scenes/swarm';

export interface StressRequest {
  backend: Backend | 'auto';
  count: number;
  /** The colour of the picture, as red, green and blue from 0 to 1. */
  tint: [number, number, number];
}

export interface StressReply {
  backend: Backend;
  size: number;
  simulationMs: number;
  drawingMs: number;
  /** A hash of every pixel's count of entities. */
  fingerprint: number;
  picture: ImageData;
}

/** So many entities come or go between two steps, so that the picture keeps moving meanwhile. */
const BATCH = 100_000;
const [COLUMNS, ROWS] = [WIDTH * 0.625, HEIGHT * 0.625];

let swarm: Swarm | undefined;
const counts = new Uint16Array(COLUMNS * ROWS);

/** Every entity is drawn: each pixel is as bright as the entities on it are many. */
function draw({ world, size }: Swarm, tint: number[]): Pick<StressReply, 'picture' | 'fingerprint'> {
  const { x, y } = world.view(Position).columns(Position);
  counts.fill(0);
  for (let i = 0; i < size; i++) counts[((y[i] * 0.625) | 0) * COLUMNS + (((x[i] * 0.625) | 0) % COLUMNS)]++;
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

onmessage = ({ data: { backend, count, tint } }: MessageEvent<StressRequest>) => {
  swarm ??= new Swarm(backend);
  swarm.resize(Math.min(Math.max(count, swarm.size - BATCH), swarm.size + BATCH));
  const start = performance.now();
  swarm.world.step(1 / 60);
  const stepped = performance.now();
  const drawn = draw(swarm, tint);
  const reply: StressReply = {
    backend: swarm.world.backend,
    size: swarm.size,
    simulationMs: stepped - start,
    drawingMs: performance.now() - stepped,
    ...drawn,
  };
  postMessage(reply, { transfer: [drawn.picture.data.buffer] });
};
