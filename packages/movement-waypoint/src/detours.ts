// Where patrols take their legs from a map: a patrol whose way a new wall has shut looks for another.
import type { World } from '@kinema/ecs-core';
import { PatrolWays } from '@kinema/movement-core';
import { settleCoast } from './driver';
import { loadWalker, Patrol, saveWalker, WayFinder } from './patrol';
import { WALKING } from './walker';
import { wake } from './zone-timers';

export function checkWays(world: World): void {
  const ways = world.contributions(PatrolWays)[0];
  if (!ways || world.contributions(WayFinder)[0]) return;
  const patrols = world.storage(Patrol);
  const { walls, phase, exactX, exactY, way } = patrols.columns;
  const stamp = ways.stampOf(world);
  const shut = [];
  for (let row = 0; row < patrols.size; row++) {
    if (walls[row] === stamp) continue;
    walls[row] = stamp;
    let from = { x: exactX[row], y: exactY[row] };
    let isOpen = true;
    for (let at = way[row].length - 3; at >= 0 && isOpen && phase[row] === WALKING; at -= 3)
      isOpen = ways.isOpen(
        world,
        patrols.entityAt(row),
        from,
        (from = { x: way[row][at], y: way[row][at + 1] }),
      );
    if (!isOpen) shut.push(patrols.entityAt(row));
  }
  for (const entity of shut) {
    wake(world, entity);
    const row = patrols.rowOf(entity);
    const walker = loadWalker(world, row);
    settleCoast(patrols, row, walker);
    walker.moveTo(walker.at(0), walker.at(1), walker.at(2));
    saveWalker(world, row, walker);
  }
}
