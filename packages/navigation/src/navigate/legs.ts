// Ways between fixed points, for patrols and scripts. Each is searched for once, until a tile changes.
import type { Entity, World } from '@kinema/ecs-core';
import type { Point, Ways } from '@kinema/movement-core';
import { Sites, type Site } from '../maps';
import type { Floor } from '../search/floor';
import { ANY_COST } from '../search/ground';
import { Trip } from '../search/trip';

const MOST_LEGS = 16_384;

class Legs {
  readonly known = new Map<string, readonly Point[] | undefined>();
  version;

  constructor(floor: Floor) {
    this.version = floor.version;
  }
}

/** In a map's pixels, with both ends. */
export function legOn(
  { ground }: Site,
  radius: number,
  from: Point,
  to: Point,
): readonly Point[] | undefined {
  const floor = ground.floorFor(radius);
  const legs = floor.part(Legs);
  const key = `${from.x} ${from.y} ${to.x} ${to.y} ${radius}`;
  if (legs.version !== floor.version || legs.known.size > MOST_LEGS) legs.known.clear();
  legs.version = floor.version;
  if (!legs.known.has(key)) {
    const trip = new Trip();
    trip.begin(ground, radius);
    [trip.from.x, trip.from.y, trip.to.x, trip.to.y] = [from.x, from.y, to.x, to.y];
    legs.known.set(key, trip.locate(false, true) ? trip.corners() : undefined);
  }
  return legs.known.get(key);
}

/** Takes two points from an entity's frame to the map at the first, if there is one. */
export function onMap(
  world: World,
  entity: Entity,
  from: Point,
  to: Point,
): [Site | undefined, Point, Point] {
  const sites = world.cache(Sites).load();
  const [start, end] = [from, to].map(({ x, y }) => ({ x, y }));
  sites.enter(entity, undefined, start);
  const site = sites.at(start);
  sites.enter(entity, site, Object.assign(start, { x: from.x, y: from.y }));
  sites.enter(entity, site, end);
  return [site, start, end];
}

/** Outside every map, a patrol goes straight. */
export const patrolWays: Ways = {
  find(world, entity, from, to) {
    const sites = world.cache(Sites);
    const [site, start, end] = onMap(world, entity, from, to);
    if (!site) return [];
    const corners = legOn(site, sites.radiusOf(entity), start, end)
      ?.slice(1)
      .map(({ x, y }) => ({ x, y }));
    for (const corner of corners ?? []) sites.leave(entity, site, corner);
    return corners;
  },
  isOpen(world, entity, from, to) {
    const [site, start, end] = onMap(world, entity, from, to);
    return (
      site?.ground.isClear(start.x, start.y, end.x, end.y, world.cache(Sites).radiusOf(entity), ANY_COST) ??
      true
    );
  },
  stampOf: (world) =>
    world
      .cache(Sites)
      .load()
      .all.reduce((sum, { ground }) => (sum + ground.stamp) | 0, 0),
};
