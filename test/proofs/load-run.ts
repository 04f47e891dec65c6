// The loads, each run in a process or page of its own with `gc` exposed. Results are plain JSON.
import { createRandom, createWorld, definePrefab } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { Frozen, Lifetime, lifetimes, Parent, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';

async function collect() {
  // Buffers are freed, and weak references cleared, only in later tasks.
  for (let i = 0; i < 3; i++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    gc();
  }
}

/** A reading can be a few hundred kilobytes too high while the engine is still tidying, and never too low. */
async function bytesInUse() {
  let least = Infinity;
  for (let reading = 0; reading < 4; reading++) {
    await collect();
    const { heapUsed, external } = process.memoryUsage();
    least = Math.min(least, heapUsed + external);
  }
  return least;
}

/** Spawns and destroys `total` entities, 5,000 at a time. Gives the memory after each tenth. */
export async function churn({ backend, total }) {
  const world = createWorld({ backend }).use(sineMovement()).use(bezierMovement()).use(lifetimes());
  const random = createRandom(1);
  const bullet = definePrefab('bullet', Position(), Velocity({ dx: 1 }));
  const camera = world.spawn(bullet);
  const rare = [
    Wave({ amplitude: 1 }),
    Frozen({ duration: 0.1 }),
    Parent({ entity: camera }),
    Lifetime({ duration: 0.05 }),
  ];
  const extraFor = (i) =>
    i % 1000 === 0
      ? [
          BezierPath({
            path: linePath([
              { x: 0, y: i },
              { x: 9, y: 0 },
            ]),
            speed: 1,
          }),
        ]
      : i % 16 === 0
        ? [rare[(i >> 4) % 4]]
        : [];
  const living = new Float64Array(5000);
  const dead = new Float64Array(100_000);
  const result = { bytes: [], stale: 0, checked: 0 };
  for (let i = 1; i <= total; i++) {
    const at = random.integer(0, living.length - 1);
    world.destroy(living[at]);
    // The first handles are kept for good, and the rest are a rolling sample.
    dead[i < dead.length ? i : random.integer(dead.length / 2, dead.length - 1)] = living[at];
    living[at] = world.spawn(bullet, ...extraFor(i));
    if (i % 2000 === 0) world.step(1 / 60);
    if (i % (total / 10) !== 0) continue;
    for (const handle of dead) {
      if (handle) result.checked++;
      if (world.isAlive(handle) || world.has(handle, Position)) result.stale++;
    }
    result.bytes.push(await bytesInUse());
  }
  return result;
}

/** Steps `count` entities, and rolls them back. Gives how many are not where they should be. */
export function crowd({ backend, count }) {
  const world = createWorld({ backend }).use(linearMovement()).use(sineMovement());
  const sway = SineWave({ centerY: 5, amplitude: 2, frequency: Math.PI / 2 });
  const entities = Float64Array.from({ length: count }, (_, i) =>
    world.spawn(Position({ x: i }), Velocity({ dx: i % 7 }), ...(i % 2 ? [sway] : [])),
  );
  world.step(0.5);
  const bytes = world.snapshot();
  for (let i = 0; i < count; i += 3) world.destroy(entities[i]);
  world.step(9);
  world.restore(bytes);
  world.step(0.5);
  const wrong = entities.filter((entity, i) => {
    const { x, y } = world.get(entity, Position);
    return x !== i + (i % 7) || Math.abs(y - (i % 2 ? 7 : 0)) > 1e-5;
  });
  return { size: world.view().size, wrong: wrong.length };
}

/** Runs `count` worlds side by side, and then drops them without `dispose`. */
export async function manyWorlds({ count }) {
  const make = (i) => {
    const world = createWorld().use(linearMovement()).use(sineMovement());
    for (let k = 0; k < 5; k++) world.spawn(Position(), Velocity({ dx: i }), SineWave());
    return world;
  };
  const live = () => {
    const worlds = Array.from({ length: count }, (_, i) => make(i));
    for (let tick = 0; tick < 4; tick++) for (const world of worlds) world.step(0.25);
    return {
      wrong: worlds.filter((world, i) => [...world.view()].some((e) => world.get(e, Position).x !== i))
        .length,
      onSimd: worlds.filter(({ backend }) => backend === 'simd').length,
      weak: worlds
        .flatMap((world) => [world, world.storage(Position).columns.x.buffer])
        .map((each) => new WeakRef(each)),
    };
  };
  const { weak, ...result } = live();
  await collect();
  return { ...result, kept: weak.filter((each) => each.deref()).length, nextBackend: make(0).backend };
}
