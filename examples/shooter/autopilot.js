import { nearest, overlapping } from '@kinema/collision';
import { hypot, Velocity, worldPositionOf } from '@kinema/movement-core';
import { Ship, WIDTH } from './content.js';
import { Game, IDLE, velocityOf } from './game.js';

/** @import { World } from '@kinema/ecs-core' */
/** @import { Input } from './game.js' */

const MOVES = [true, false].flatMap((focus) =>
  [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => ({ x, y, focus, fire: true }))),
);

/** Picks the move that keeps clear of bullets and under an enemy. It only reads the world.
 * @param {World} world @param {number} player @returns {Input} */
export function autopilot(world, player) {
  const ship = [...world.view(Ship)].find((entity) => world.get(entity, Ship)?.player === player);
  if (!ship || world.resource(Game).outcome) return IDLE;
  const at = worldPositionOf(world, ship),
    prey = nearest(world, { ...at, layer: 'enemy' });
  const homeX = (prey ? worldPositionOf(world, prey).x : WIDTH / 2) + (player ? 18 : -18);
  const threats = overlapping(world, { ...at, radius: 70, layer: 'bullet enemy' }).map((entity) => ({
    dx: 0,
    dy: 0,
    ...worldPositionOf(world, entity),
    ...world.get(entity, Velocity),
  }));
  const costs = MOVES.map((move) => {
    const { dx, dy } = velocityOf(move);
    let cost = hypot(at.x + dx * 0.1 - homeX, at.y + dy * 0.1 - 540);
    for (const threat of threats) {
      for (let t = 0.03; t < 0.25; t += 0.03) {
        const gap = hypot(threat.x - at.x + (threat.dx - dx) * t, threat.y - at.y + (threat.dy - dy) * t);
        cost += Math.max(0, 11 - gap) ** 2 / t;
      }
    }
    return cost;
  });
  return MOVES[costs.indexOf(Math.min(...costs))];
}
