import {
  checkArgument,
  checkOptions,
  definePlugin,
  KinemaError,
  u32,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { Phase, provideDriver, provideMotion, provideReframing, provideTurning } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { deliverBirths } from './births';
import { bodyDriver, bodyReframing, recordGun, runGun } from './bodies';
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
import { MaxChained } from './chains';

/** The options of `bulletML()`. */
export interface BulletMLOptions {
  /** Replaces the world's generator for `$rand`. Snapshots cannot see any state that it keeps. */
  random?: () => number;
  /** Once this many bullets are alive, a bullet that would fire one which fires in turn is stopped, and flies straight on. Default 100,000. */
  maxChained?: number;
}

const defaults = { maxChained: 100_000 };

const eachGun = (run: (world: World, entity: number) => void) => (world: World) => {
  for (const entity of world.view(StandingBody)) run(world, entity);
};

/** Makes `BulletMLEmitter` work. It brings linear movement, which moves every bullet that has no commands left. */
export function bulletML(options: BulletMLOptions = {}): Plugin {
  checkOptions('bulletML', options, ['random', 'maxChained']);
  const { random, maxChained = defaults.maxChained } = options;
  checkArgument('maxChained', u32(), maxChained);
  if (random !== undefined && typeof random !== 'function')
    throw new KinemaError('INVALID_VALUE', 'random must be a function.');
  return definePlugin({
    name: plugin,
    options,
    defaults,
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
      MaxChained.provide(maxChained),
      provideDriver(bodyDriver),
      provideReframing(bodyReframing),
      provideTurning(BulletMLEmitter, 'rotation'),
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
