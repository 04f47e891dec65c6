// Where a world's maps lie, and which of them an entity goes by.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { fromFrameOf, Parent, toFrameOf, worldPositionOf, type Point } from '@kinema/movement-core';
import { gridOf, Solid, TileMap } from '@kinema/terrain';
import { groundOf, type Ground } from './search/ground';

/** A map, with its top left corner in the world. */
export interface Site extends Point {
  entity: Entity;
  ground: Ground;
}

export class WorldSites {
  readonly all: Site[] = [];
  private readonly maps;
  private readonly links;
  private readonly solids;

  constructor(private readonly world: World) {
    this.maps = world.storage(TileMap);
    this.links = world.storage(Parent);
    this.solids = world.storage(Solid);
  }

  /** Call it before the rest, whenever a map may have moved or changed. */
  load(): this {
    const { world, maps, all } = this;
    all.length = Math.min(all.length, maps.size);
    for (let row = 0; row < maps.size; row++) {
      const entity = maps.entityAt(row);
      const ground = groundOf(gridOf(world, entity));
      const site = (all[row] ??= { x: 0.5, y: 0.5, entity, ground });
      site.entity = entity;
      site.ground = ground;
      worldPositionOf(world, entity, site);
    }
    return this;
  }

  of(entity: Entity): Site | undefined {
    const row = this.maps.rowOf(entity);
    return row < 0 ? undefined : this.all[row];
  }

  /** Of the maps at a world point, the one with the most walls. */
  at(point: Point): Site | undefined {
    let found: Site | undefined;
    for (const site of this.all) {
      const { columns, rows, tileWidth, tileHeight } = site.ground.map;
      const x = point.x - site.x;
      const y = point.y - site.y;
      if (!(x >= 0 && y >= 0 && x < columns * tileWidth && y < rows * tileHeight)) continue;
      if (!found || (site.ground.closed - found.ground.closed || found.entity - site.entity) > 0)
        found = site;
    }
    return found;
  }

  /** Half the longer side of an entity's `Solid`, or 0. */
  radiusOf(entity: Entity): number {
    const row = this.solids.rowOfSlot(slotOf(entity));
    return row < 0 ? 0 : Math.max(this.solids.columns.width[row], this.solids.columns.height[row]) / 2;
  }

  /** Takes a point from an entity's frame to a map's pixels or, with no map, to the world's. */
  enter(entity: Entity, site: Site | undefined, point: Point): void {
    if (this.links.size > 0) fromFrameOf(this.world, entity, point, point);
    point.x -= site ? site.x : 0;
    point.y -= site ? site.y : 0;
  }

  /** The way back. */
  leave(entity: Entity, site: Site | undefined, point: Point): void {
    point.x += site ? site.x : 0;
    point.y += site ? site.y : 0;
    if (this.links.size > 0) toFrameOf(this.world, entity, point, point);
  }
}

export const Sites = defineCache('kinema/sites', (world) => new WorldSites(world));
