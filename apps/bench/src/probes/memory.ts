import { createWorld, type World } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { setTimeout } from 'node:timers/promises';
import { circlesIn } from '../contestants/hits/kinema';
import { moving } from '../contestants/kinema';
import { DT, mover } from '../work';

/** The JavaScript heap and everything outside it, which takes in typed arrays and WebAssembly memory. */
async function bytesInUse(): Promise<number> {
  // Buffers are freed in the background, a moment after they are collected.
  for (let i = 0; i < 3; i++) {
    gc!();
    await setTimeout(20);
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function populate(count: number, capacity?: number): World {
  const world = createWorld({ capacity }).use(linearMovement());
  for (let index = 0; index < count; index++) world.spawn(...moving(mover(index)));
  world.step(DT);
  return world;
}

/** Bytes for each entity with `Position` and `Velocity`, slack included. */
export async function bytesPerEntity(count: number, capacity?: number): Promise<number> {
  populate(20_000);
  const before = await bytesInUse();
  const world = populate(count, capacity);
  return ((await bytesInUse()) - before) / world.view().size;
}

/** Bytes for each collider among circles that all meet one another: its columns, the search's working space and its touches. */
export async function bytesPerCollider(count: number, capacity?: number): Promise<number> {
  const worlds: World[] = [];
  async function bytesFor(size: number, copies: number, collide: boolean): Promise<number> {
    const before = await bytesInUse();
    for (let copy = 0; copy < copies; copy++) {
      worlds.push(circlesIn({ capacity }, size, collide));
      for (let tick = 0; tick < 10; tick++) worlds.at(-1)!.step(DT);
    }
    return ((await bytesInUse()) - before) / copies;
  }
  // The engine's own share of the heap wanders by some 300 kB, so smaller worlds are measured several at a time.
  const copies = Math.ceil(1_000_000 / count);
  await bytesFor(20_000, 1, true);
  const more = (await bytesFor(count, copies, true)) - (await bytesFor(count, copies, false));
  return more / worlds.at(-1)!.view().size;
}
