import { nearest } from '@kinema/collision';
import { Contacts, Velocity } from '@kinema/movement-core';
import { MoveInput } from '@kinema/movement-envelope';
import { groundAhead, lineOfSight, Platform, rayToTerrain, tileAt } from '@kinema/terrain';
import { HEIGHT, TILE } from './level.js';

/**
 * Runs right and reacts to what it sees. It remembers nothing, so it can take over anywhere.
 * @param {import('./game.js').Game} game
 * @returns {import('./game.js').Input}
 */
export function autopilot({ world, hero, placeOf }) {
  const { x, y } = placeOf(hero);
  const { dx = 0, dy = 0 } = world.get(hero, Velocity) ?? {};
  const { ground, left, right } = world.get(hero, Contacts) ?? {};
  const idle = { x: 0, y: 0, jump: false, dash: false };
  const press = !world.get(hero, MoveInput)?.jump; // A button must come up before it can jump again.
  /** @param {number} ahead */
  const floorAt = (ahead) =>
    rayToTerrain(world, { x: x + ahead, y }, { x: x + ahead, y: HEIGHT }, { oneWay: true });
  const away = right ? -1 : 1;
  const inShaft = (left || right) && !lineOfSight(world, { x, y }, { x: x + away * 4 * TILE, y });

  if (tileAt(world, { x, y: y + 6.9 })?.kind === 'ladder') return { ...idle, y: -1 };
  if (!ground) {
    if (inShaft && dy > -60) return { ...idle, x: press ? away : -away, jump: press };
    const overChasm = [0, 1, 2, 3].every((tiles) => !floorAt(tiles * TILE));
    return { ...idle, x: dx < -100 ? -1 : 1, jump: dy < 0 && !press, dash: overChasm && dy > -30 };
  }

  const atEdge = !groundAhead(world, hero, 1, 2);
  const liftNear = [...world.view(Platform)].some((lift) => Math.abs(placeOf(lift).x - x) < 10 * TILE);
  if (atEdge && liftNear && !floorAt(TILE)) return idle;
  const danger = nearest(world, { x: x + TILE, y, within: 6, layer: 'enemy spikes' });
  const spring = nearest(world, { x, y, within: TILE, layer: 'spring' });
  return {
    ...idle,
    x: 1,
    jump: press && Boolean(danger || (right && !spring) || (atEdge && !floorAt(TILE))),
  };
}
