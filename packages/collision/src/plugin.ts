import { definePlugin, type Plugin, type World } from '@kinema/ecs-core';
import { lifetimes, Phase, provideMotion, provideToData, provideWitness } from '@kinema/movement-core';
import { Collider } from './collider';
import { guards } from './guards';
import { plugin } from './plugin-name';
import { checkTakers, pickTarget, pickTargets, Targeting } from './targeting';
import { Finding } from './touches/finding';
import { Ledger } from './touches/ledger';
import { departAlone, isSwept, sweepAlone, sweepWrapped } from './touches/shots';
import { Touching } from './touches/touching';

function depart(world: World): void {
  world.cache(Ledger).beginTick();
  if (world.storage(Collider).size > 0) world.cache(Finding).askForTravel(false);
}

function touch(world: World): void {
  const ledger = world.cache(Ledger);
  ledger.moment = 'after';
  if (world.storage(Collider).size + ledger.table.length > 0) world.cache(Touching).run();
}

function report(world: World): void {
  if (world.storage(Collider).size > 0) sweepWrapped(world);
  world.cache(Ledger).endTick();
}

/** Makes `Collider` and `Targeting` work, and gives state machines the guards `touching`, `within` and `hasTarget`. */
export const collisions = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [lifetimes()],
    components: [Collider, Targeting],
    hooks: [{ component: Targeting, check: checkTakers }],
    systems: [
      { name: 'kinema/colliders-depart', stage: Phase.depart, run: depart },
      { name: 'kinema/targeting', stage: Phase.targets, onlyWith: [Targeting], run: pickTargets },
      {
        name: 'kinema/colliders-record',
        stage: Phase.record,
        onlyWith: [Collider],
        run: (world) => world.cache(Finding).askForTravel(true),
      },
      { name: 'kinema/touches', stage: Phase.touches, run: touch },
      { name: 'kinema/touches-report', stage: Phase.report, run: report },
    ],
    provides: [
      provideToData(Collider),
      provideToData(Targeting),
      ...guards(),
      provideWitness(isSwept),
      provideMotion({ stage: Phase.control, onlyWith: [Targeting], isPassive: true, advance: pickTarget }),
      provideMotion({ stage: Phase.control, onlyWith: [Collider], isPassive: true, advance: departAlone }),
      provideMotion({ stage: Phase.resolve, onlyWith: [Collider], advance: sweepAlone }),
    ],
  });
