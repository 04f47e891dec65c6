// Chooses the touches of a tick that has too many. The choice goes by slots alone, so it is the same on any backend.
import type { World } from '@kinema/ecs-core';
import { cover, DiscList } from '../search/discs';
import { Lookup } from '../search/lookup';
import { Poses } from '../shapes/poses';
import { Way } from '../shapes/way';
import { MOST_TOUCHES } from './finding';
import { Pair } from './meeting';
import type { TouchList } from './pair-list';

/**
 * A collider that has no more than its share of half the limit keeps all its touches, so a heap in one corner costs a player
 * elsewhere nothing. The crowded ones then keep theirs, by slot, until one does not fit. Only a collider's own travel counts.
 */
export function findAmongCrowds(world: World, found: TouchList): void {
  const [lookup, poses, pair] = [world.cache(Lookup), world.cache(Poses), new Pair(world)];
  const { colliders } = poses;
  const { hits, swept } = colliders.columns;
  const [way, discs] = [new Way(), new DiscList()];

  /** Adds a collider's touches, unless they are more than `most`. */
  function keep(slot: number, most: number): boolean {
    const row = colliders.rowOfSlot(slot);
    if (!(swept[row] ? poses.wayOf(slot, way) : poses.standingWayOf(slot, way))) return true;
    discs.clear();
    cover(way, slot, discs);
    const [kinds, before] = [lookup.kindsOn(hits[row]), found.count];
    for (let tried = most + 2; ; tried *= 8) {
      const isWhole = lookup.find(kinds, discs, tried);
      for (let i = 0; i < lookup.count && found.count - before <= most; i++) {
        const other = lookup.slots[i];
        if (
          other !== slot &&
          pair.load(slot, other, 'first') &&
          (swept[row] ? pair.touchesAtAll() : pair.touchesNow())
        )
          found.note(slot, other, false);
      }
      const fits = found.count - before <= most;
      if (fits && isWhole) return true;
      found.count = before;
      if (!fits) return false;
    }
  }

  const seekers = colliders.slots
    .subarray(0, colliders.size)
    .filter((_, row) => hits[row] !== '')
    .sort();
  const share = Math.max(Math.floor(MOST_TOUCHES / 2 / seekers.length), 1);
  found.count = 0;
  const crowded = seekers.filter((slot) => !keep(slot, Math.min(share, MOST_TOUCHES - found.count)));
  for (const slot of crowded) if (!keep(slot, MOST_TOUCHES - found.count)) break;
  found.settle();
}
