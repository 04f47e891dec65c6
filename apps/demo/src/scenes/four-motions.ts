import type { ComponentType, Entity, World } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Bounds, bounds, Facing, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement, ScriptFinished } from '@kinema/movement-script';
import { sineMovement, sinePresets, SineWave, Wave } from '@kinema/movement-sine';
import bossData from './boss-phase1.json';
import { HEIGHT, Look, WIDTH, type Scene } from './scene';

const script = defineScript(bossData);
const entrance = cubicPath({ x: -40, y: 560 }, { x: 900, y: 700 }, { x: -200, y: -160 }, { x: 1000, y: 70 });
const wrap = Bounds({ left: -40, right: WIDTH + 40, top: -40, bottom: HEIGHT + 40, mode: 'wrap' });

/** By plugin: the components to suspend, and the entities whose `Velocity` only reports another motion. */
export const switchable: Record<
  string,
  { components: ComponentType[]; spares?(world: World, entity: Entity): boolean }
> = {
  'movement-linear': { components: [Velocity], spares: (world, entity) => !world.has(entity, Bounds) },
  'movement-sine': { components: [SineWave, Wave] },
  'movement-script': { components: [MovementScript] },
  'movement-bezier': { components: [BezierPath] },
};

export const fourMotions: Scene = {
  title: 'Four motions',
  about:
    'Bullets fly straight, saucers ride waves, the boss follows a JSON script and a ship enters along a curve. A switch suspends the components of one plugin, which go on later from where they were.',
  plugins: [linearMovement(), sineMovement(), scriptedMovement(), bezierMovement()],
  guides: [entrance],

  populate(world) {
    world.use(bounds());

    for (let i = 0; i < 36; i++) {
      const lane = (i % 3) - 1;
      const x = 90 + Math.floor(i / 3) * (1040 / 12);
      world.spawn(
        Position({ x, y: 300 + lane * 16 }),
        Velocity({ dx: 380 }),
        Look({ shape: 'dart', color: 'cyan', size: 7 }),
        wrap,
      );
    }
    for (let i = 0; i < 40; i++) {
      const wave = Wave({ amplitude: 22, frequency: 9, phase: (i * Math.PI) / 5 });
      world.spawn(
        Position({ x: i * 26 - 40, y: 500 }),
        Velocity({ dx: 200 }),
        wave,
        Look({ color: 'violet', size: 4 }),
        wrap,
      );
    }
    for (let i = 0; i < 12; i++) {
      const [centerY, preset] = i < 6 ? [130, sinePresets.standardWave] : [400, sinePresets.aggressive];
      const sway = SineWave({ centerY, ...preset, phase: -i * 0.8 });
      const x = (i < 6 ? 560 : 240) + i * 56;
      world.spawn(
        Position({ x, y: centerY }),
        Velocity({ dx: -120 }),
        sway,
        Look({ shape: 'saucer', color: 'amber', size: 15 }),
        wrap,
      );
    }

    world.spawn(
      Position({ x: 940, y: 300 }),
      MovementScript({ script }),
      Look({ shape: 'boss', color: 'rose', size: 46 }),
    );
    world.on(ScriptFinished, ({ entity }) => world.add(entity, MovementScript({ script })));

    const path = BezierPath({ path: entrance, speed: 220, end: 'loop' });
    world.spawn(
      Position(entrance.pointAt(120)),
      path,
      Facing({ toward: 'velocity' }),
      Look({ shape: 'ship', color: 'lime', size: 20 }),
    );
  },
};
