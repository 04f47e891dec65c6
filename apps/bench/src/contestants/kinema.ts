import {
  createWorld,
  type ComponentValue,
  type Plugin,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { curves, DT, mover, round, type Contestant, type Mover, type Trial } from '../work';

export const moving = ({ x, y, dx, dy }: Mover): ComponentValue[] => [
  Position({ x, y }),
  Velocity({ dx, dy }),
];

export function trialOf(world: World, entities: readonly number[]): Trial {
  return { step: () => world.step(DT), positionOf: (index) => world.get(entities[index], Position)! };
}

export function kinemaOn(backend: WorldOptions['backend']): Contestant {
  const trial = (
    count: number,
    plugins: Plugin[],
    valuesOf: (data: Mover, index: number) => ComponentValue[],
  ): Trial => {
    const world = createWorld({ backend });
    for (const plugin of plugins) world.use(plugin);
    return trialOf(
      world,
      Array.from({ length: count }, (_, index) => world.spawn(...valuesOf(mover(index), index))),
    );
  };
  const onPaths = (constantSpeed: boolean) => (count: number) => {
    const paths = curves.map((curve) => cubicPath(...curve));
    return trial(count, [bezierMovement()], ({ duration }, index) => [
      BezierPath({ path: paths[index % paths.length], duration, constantSpeed, end: 'loop' }),
    ]);
  };
  return {
    linear: (count) => trial(count, [linearMovement()], moving),
    sine: (count) =>
      trial(count, [linearMovement(), sineMovement()], (data) => {
        const { y: centerY, frequency, amplitude, phase } = data;
        return [...moving(data), SineWave({ centerY, frequency, amplitude, phase })];
      }),
    wave: (count) =>
      trial(count, [linearMovement(), sineMovement()], (data) => {
        const { frequency, amplitude, phase, angle } = data;
        return [...moving(data), Wave({ frequency, amplitude, phase, angle })];
      }),
    paths: onPaths(true),
    rawPaths: onPaths(false),
    scripts(count) {
      const scripts = Array.from({ length: 16 }, (_, index) => {
        const commands = round.corners.flatMap((corner) => [
          { type: 'moveTo', ...corner, speed: round.speedOf(index) },
          { type: 'wait', duration: round.pause },
        ]);
        return defineScript({ commands: [{ type: 'loop', commands }] });
      });
      return trial(count, [scriptedMovement()], (_, index) => [
        Position(round.corners.at(-1)),
        MovementScript({ script: scripts[index % 16] }),
      ]);
    },
  };
}
