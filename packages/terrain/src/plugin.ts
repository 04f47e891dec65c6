import { definePlugin, type Entity, type Plugin, type World } from '@kinema/ecs-core';
import {
  Contacts,
  contacts,
  Phase,
  Position,
  provideMotion,
  provideReach,
  provideShifts,
  provideToData,
  Sights,
} from '@kinema/movement-core';
import { guards } from './guards';
import { mapHooks } from './maps/editing';
import { Grids } from './maps/grids';
import { tileMapKind } from './maps/map-asset';
import { TileMap } from './maps/tile-map';
import { Platform } from './platform';
import { plugin } from './plugin-name';
import { lineOfSight } from './queries';
import { departAlone, destroyIfSpent, resolveAlone, solidShifts } from './solids/alone';
import { Passes } from './solids/passes';
import { DESTROY, Solid } from './solids/solid';

const onlyWith = [Solid];

function place(world: World, entity: Entity): void {
  if (!world.has(entity, Position)) world.add(entity, Position());
}

/** A solid that terrain destroys never rests against it, so shots are spared the contacts. */
function equip(world: World, entity: Entity): void {
  const solids = world.storage(Solid);
  const rests = solids.columns.mode[solids.rowOf(entity)] !== DESTROY;
  place(world, entity);
  if (rests && !world.has(entity, Contacts)) world.add(entity, Contacts());
}

function reachOf(world: World, entity: Entity): number {
  const solids = world.storage(Solid);
  return solids.rowOf(entity) < 0 ? 0 : solids.columns.pushed[solids.rowOf(entity)];
}

/** Makes `TileMap`, `Platform` and `Solid` work, and gives state machines the guards `groundAhead`, `atWall` and `inTile`. */
export const terrain = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [contacts()],
    components: [TileMap, Platform, Solid],
    assetKinds: [tileMapKind],
    hooks: [
      { ...mapHooks, onAdd: place },
      { component: Platform, onAdd: place },
      { component: Solid, onAdd: equip, onSet: equip, restarts: true },
    ],
    systems: [
      { name: 'kinema/solids-depart', stage: Phase.depart, run: (world) => world.cache(Passes).depart() },
      {
        name: 'kinema/solids-record',
        stage: Phase.record,
        onlyWith,
        run: (world, dt) => world.cache(Passes).record(dt),
      },
      { name: plugin, stage: Phase.terrain, run: (world) => world.cache(Passes).resolve() },
      {
        name: 'kinema/solids-held',
        stage: Phase.terrainHeld,
        onlyWith,
        run: (world) => world.cache(Passes).hold(),
      },
      {
        name: 'kinema/solids-spent',
        stage: Phase.settle,
        onlyWith,
        run: (world) => world.cache(Passes).destroySpent(),
      },
    ],
    provides: [
      ...[TileMap, Platform, Solid].map(provideToData),
      ...guards(),
      provideReach(reachOf),
      provideShifts(solidShifts),
      Sights.provide(lineOfSight),
      provideMotion({ stage: Phase.control, onlyWith, advance: departAlone }),
      provideMotion({ stage: Phase.terrain, onlyWith, advance: resolveAlone }),
      provideMotion({ stage: Phase.settle, onlyWith, advance: destroyIfSpent }),
    ],
    onRestore: (world) => world.cache(Grids).prune(),
  });
