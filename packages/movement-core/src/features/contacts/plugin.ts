import { definePlugin, type Plugin, type World } from '@kinema/ecs-core';
import { provideFollower } from '../../following/followers';
import { provideShifts } from '../../following/shifts';
import { movementCore } from '../../step/plugin';
import { Phase } from '../../tick/phase';
import { Contacts, plugin } from './contacts';
import { riderShifts, Riding } from './riding';

const recordPlatforms = (world: World): void => world.cache(Riding).board(true);
const recordResolved = (world: World): void => world.cache(Riding).board(false);
const carryRest = (world: World): void => world.cache(Riding).carry(false);

function carryAndClear(world: World): void {
  if (world.storage(Contacts).size > 0) world.cache(Riding).carryAndClear();
}

/** Makes `Contacts` work, so that platforms carry their riders. Envelopes and terrain install it for you. */
export const contacts = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Contacts],
    systems: [
      { name: 'kinema/platforms', stage: Phase.record, onlyWith: [Contacts], run: recordPlatforms },
      { name: 'kinema/platforms-placed', stage: Phase.riders, onlyWith: [Contacts], run: carryRest },
      // What the game's collision code did to a platform is the game's to pass on. What a wall then does is not.
      {
        name: 'kinema/platforms-resolved',
        stage: Phase.recordPlatforms,
        onlyWith: [Contacts],
        run: recordResolved,
      },
      { name: 'kinema/platforms-walled', stage: Phase.ridersHeld, onlyWith: [Contacts], run: carryRest },
    ],
    provides: [provideFollower(carryAndClear), provideShifts(riderShifts)],
    onRestore: (world) => void (world.cache(Riding).carriedIn = -1),
  });
