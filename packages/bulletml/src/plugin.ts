import { checkOptions, definePlugin, KinemaError, type Plugin, type World } from '@kinema/ecs-core';
import { Phase, provideDriver, provideMotion } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { deliverBirths } from './births';
import { bodyDriver, recordGun, runGun } from './bodies';
import {
  BulletMLBullet,
  BulletMLEmitter,
  BulletMLLabel,
  MovingBody,
  StandingBody,
  Targeted,
} from './components';
import { RandomSource } from './player';
import { hooks } from './hooks';
import { bulletMLKind } from './pattern';
import { plugin } from './plugin-name';

/** The options of `bulletML()`. */
export interface BulletMLOptions {
  /** Replaces the world's generator for `$rand`. Snapshots cannot see any state that it keeps. */
  random?: () => number;
}

const eachGun = (run: (world: World, entity: number) => void) => (world: World) => {
  for (const entity of world.view(StandingBody)) run(world, entity);
};

/** Makes `BulletMLEmitter` work. It brings linear movement, which moves every bullet that has no commands left. */
export function bulletML(options: BulletMLOptions = {}): Plugin {
  checkOptions('bulletML', options, ['random']);
  const { random } = options;
  if (random !== undefined && typeof random !== 'function')
    throw new KinemaError('INVALID_VALUE', 'random must be a function.');
  return definePlugin({
    name: plugin,
    options,
    requires: [linearMovement()],
    components: [BulletMLEmitter, BulletMLBullet, BulletMLLabel, MovingBody, StandingBody, Targeted],
    assetKinds: [bulletMLKind],
    hooks,
    systems: [
      {
        name: 'kinema/bulletml-record',
        stage: Phase.record,
        onlyWith: [StandingBody],
        run: eachGun(recordGun),
      },
      {
        name: 'kinema/bulletml-guns',
        stage: Phase.patterns,
        onlyWith: [StandingBody],
        run: eachGun(runGun),
      },
      { name: 'kinema/bulletml-births', stage: Phase.launch, run: deliverBirths },
    ],
    provides: [
      RandomSource.provide(random),
      provideDriver(bodyDriver),
      provideMotion({ stage: Phase.control, onlyWith: [StandingBody], advance: recordGun }),
      provideMotion({
        stage: Phase.resolve,
        advance(world, entity, dt) {
          runGun(world, entity, dt);
          deliverBirths(world);
        },
      }),
    ],
  });
}
