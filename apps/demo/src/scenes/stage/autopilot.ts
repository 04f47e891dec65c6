// Flies the ship by what a player could see. It tries each direction against where things are heading, and keeps no state.
import { outlineOf, overlapping, type Outline } from '@kinema/collision';
import type { Entity, World } from '@kinema/ecs-core';
import { hypot, Position, worldVelocityOf, type Point } from '@kinema/movement-core';
import { HEIGHT, WIDTH } from '../scene';
import type { Game, Input } from './game';
import { Health } from './rules/health';
import { allOn } from './rules/layers';
import { Boss } from './rules/score';

/** Pixels a second: a little under the ship's top speed, which it needs a moment to reach. */
const SPEED = 270;
/** The seconds ahead at which it looks. It holds a direction for the first few, and then stands. */
const MOMENTS = [0.04, 0.08, 0.13, 0.19, 0.26, 0.34, 0.43, 0.53];
const HOLD = 0.26;
const directions = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => ({ x, y })));

type Circle = Outline & { entity: Entity };

const circlesOf = (world: World, entities: Entity[]): Circle[] =>
  entities.map((entity) => ({ entity, ...outlineOf(world, entity)! }));

/** A power-up if there is one to be had, or else a place in line with the boss or the nearest enemy ahead. */
function goalOf({ world }: Game, at: Point): Point {
  const prize = circlesOf(world, allOn(world, 'prize')).find(({ x }) => x < 620 && x > 40);
  if (prize) return prize;
  const cost = ({ entity, x, y }: Circle): number =>
    world.has(entity, Boss) ? -1 : x + 2 * Math.abs(y - at.y);
  const targets = circlesOf(world, allOn(world, 'enemy')).filter(
    ({ entity, x, y }) => world.has(entity, Health) && x > at.x + 60 && x < WIDTH && y > 0 && y < HEIGHT,
  );
  return { x: 170, y: targets.sort((a, b) => cost(a) - cost(b))[0]?.y ?? HEIGHT / 2 };
}

export function autopilot(game: Game): Input {
  const { world, player } = game;
  const at = world.get(player, Position);
  if (!at) return { x: 0, y: 0, fire: false, launchPod: false };
  const goal = goalOf(game, at);
  const threats = circlesOf(world, overlapping(world, { ...at, radius: 300, layer: 'enemy' })).map(
    (circle) => ({ ...circle, velocity: worldVelocityOf(world, circle.entity) }),
  );

  function cost(direction: Point): number {
    const pace = SPEED / (hypot(direction.x, direction.y) || 1);
    const after = (seconds: number): Point => ({
      x: Math.min(Math.max(at!.x + direction.x * pace * Math.min(seconds, HOLD), 30), WIDTH - 30),
      y: Math.min(Math.max(at!.y + direction.y * pace * Math.min(seconds, HOLD), 62), HEIGHT - 62),
    });
    const soon = after(0.08);
    let sum = Math.abs(soon.x - goal.x) * 0.4 + Math.abs(soon.y - goal.y);
    for (const moment of MOMENTS) {
      const { x, y } = after(moment);
      for (const threat of threats) {
        const gap =
          hypot(threat.x + threat.velocity.x * moment - x, threat.y + threat.velocity.y * moment - y) -
          threat.radius;
        if (gap < 34) sum += ((34 - gap) * (34 - gap) * 0.06) / (moment + 0.1);
      }
    }
    return sum;
  }

  const costs = directions.map(cost);
  const best = directions[costs.indexOf(Math.min(...costs))];
  return { ...best, fire: true, launchPod: threats.length === 0 && world.tick % 420 === 0 };
}
