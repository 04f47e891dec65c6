import { buildSync } from 'esbuild';
import { gzipSync } from 'node:zlib';

const firstProgram = `
import { createWorld } from '@kinema/ecs-core';
import { Frozen, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { SineWave, sineMovement, sinePresets } from '@kinema/movement-sine';
const world = createWorld().use(linearMovement()).use(sineMovement());
const enemy = world.spawn(Position({ x: 800, y: 300 }), Velocity({ dx: -120 }), SineWave({ centerY: 300, ...sinePresets.standardWave }));
world.step(1 / 60);
console.log(world.get(enemy, Position));
world.add(enemy, Frozen({ duration: 3 }));`;

/** The README's first program, bundled from the built packages, minified and gzipped. */
export function firstProgramBytes(): number {
  const stdin = { contents: firstProgram, resolveDir: import.meta.dirname };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    tsconfigRaw: '{}',
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length;
}
