import { asset, f64, optional, prefabKind, text, u32, type Prefab } from '@kinema/ecs-core';
import { tweenKind } from '@kinema/movement-tween';
import { tileMapKind } from '@kinema/terrain';

/** The keys of a scene that hold assets, with their kinds. */
export const assetSections = {
  paths: 'path',
  routes: 'route',
  maps: tileMapKind.name,
  tweens: tweenKind.name,
  scripts: 'script',
  machines: 'machine',
  prefabs: 'prefab',
};

/** The seconds of a scene that are worth showing. Only tools heed it. */
export const lengthField = optional(f64(1, { above: 0 }));

/** The keys of one of a scene's entities, apart from `components`. */
export const entryFields = {
  id: optional(text()),
  /** Seconds after the scene begins. */
  at: f64(0, { min: 0 }),
  prefab: optional(asset(prefabKind)),
  /** How many alike. An id names the first. */
  count: u32(1, { min: 1, max: 4_000_000 }),
};

export interface Entry {
  readonly id: string | undefined;
  readonly at: number;
  readonly count: number;
  /** Its prefab's components and its own, together. */
  readonly prefab: Prefab;
  /** Where it is in the data. */
  readonly path: string;
}
