import { definePlugin, type Entity, type Plugin, type World } from '@kinema/ecs-core';
import {
  movementCore,
  Phase,
  Position,
  provideCommand,
  provideMotion,
  provideReach,
  provideSeen,
  provideShifts,
  provideToData,
} from '@kinema/movement-core';
import { Focus, Follow } from './camera/follow';
import { Following, followShifts } from './camera/following';
import { fadeShakes, seenShake, Shake, shakeHooks } from './camera/shake';
import { playTween, Tween, tweenHooks } from './data/playback';
import { tweenKind } from './data/tween-asset';
import { Mirrored, readObjects, writeObjects } from './objects';
import { plugin } from './plugin-name';
import { Channels } from './tracks/channels';
import { Playing } from './tracks/playing';
import { Tweening } from './tracks/track';

function play(world: World, dt: number): void {
  const hasObjects = world.storage(Mirrored).size > 0;
  if (hasObjects) readObjects(world);
  world.cache(Playing).playAll(dt);
  if (hasObjects) writeObjects(world);
}

const place = (world: World, entity: Entity): void =>
  void (world.has(entity, Position) || world.add(entity, Position()));

/** Makes `tween`, `spring`, `Tween`, `Follow` and `Shake` work, with the script command `tween`. */
export function tweens(): Plugin {
  const offered = [Tween, Follow, Focus, Shake];
  const [tweening, following] = [{ onlyWith: [Tweening] }, { onlyWith: [Follow] }];
  return definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [...offered, Tweening],
    assetKinds: [tweenKind],
    hooks: [tweenHooks, shakeHooks, { component: Follow, onAdd: place, restarts: true }],
    systems: [
      {
        name: 'kinema/follow-record',
        stage: Phase.record,
        ...following,
        run: (world) => world.cache(Following).ask(),
      },
      {
        name: 'kinema/follow-driven',
        stage: Phase.lowered,
        ...following,
        run: (world) => world.cache(Following).noteDriven(),
      },
      {
        name: 'kinema/tween-starts',
        stage: Phase.lowered,
        ...tweening,
        run: (world) => world.cache(Playing).noteStarts(),
      },
      { name: plugin, stage: Phase.tweens, ...tweening, run: play },
      {
        name: 'kinema/follow',
        stage: Phase.cameras,
        ...following,
        run: (world) => world.cache(Following).run(),
      },
      { name: 'kinema/shake', stage: Phase.cameras, onlyWith: [Shake], run: fadeShakes },
    ],
    provides: [
      ...offered.map(provideToData),
      provideCommand(playTween),
      provideMotion({
        stage: Phase.control,
        ...tweening,
        advance: (world, entity) => world.cache(Playing).noteStartOf(entity),
      }),
      provideMotion({
        stage: Phase.tweens,
        ...tweening,
        advance: (world, entity, dt) => world.cache(Playing).playOne(entity, dt),
      }),
      provideReach((world, entity) => world.cache(Playing).reachOf(entity)),
      provideShifts(followShifts),
      provideSeen(seenShake),
    ],
    onRestore(world) {
      world.cache(Channels).discover();
      if (world.storage(Mirrored).size > 0) writeObjects(world);
    },
  });
}
