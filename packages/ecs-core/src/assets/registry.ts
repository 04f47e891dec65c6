import { describeValue, fail } from '../errors';
import type { Stores } from '../storage/stores';
import type { Asset } from './asset';

/** Adds an asset to a map by id, after everything that it depends on. */
function collect(asset: Asset, into: Map<string, Asset>): void {
  if (into.has(asset.id)) return;
  for (const dependency of asset.dependencies) collect(dependency, into);
  into.set(asset.id, asset);
}

/** The assets that one world knows: one object for each content, and the latest for each name. */
export class AssetRegistry {
  readonly byId = new Map<string, Asset>();
  readonly byName = new Map<string, Asset>();
  /** Those given to `register`, which only the game frees. */
  private readonly pinned = new Set<string>();
  private sweepAt = 256;

  constructor(private readonly stores: Stores) {}

  check(asset: Asset): void {
    if (!asset?.isAsset) fail('INVALID_VALUE', `Expected an asset (got ${describeValue(asset)}).`);
    for (const plugin of asset.plugins) this.stores.needPlugin(plugin, asset.name ?? `This ${asset.kind}`);
  }

  /** Registers an asset that is being used, and returns the world's one object with that content. One from a snapshot is not the `latest` of its name. */
  intern(asset: Asset, latest = true): Asset {
    const known = this.byId.get(asset.id);
    if (known) return known;
    if (this.byId.size >= this.sweepAt) this.sweep();
    for (const dependency of asset.dependencies) this.intern(dependency, latest);
    this.byId.set(asset.id, asset);
    if (asset.name !== undefined && (latest || !this.byName.has(asset.name)))
      this.byName.set(asset.name, asset);
    return asset;
  }

  pin(asset: Asset): void {
    const known = this.intern(asset);
    this.pinned.add(asset.id);
    if (known.name !== undefined) this.byName.set(known.name, known);
  }

  free(assets: readonly Asset[]): void {
    const used = this.inUse();
    const busy = assets.find((asset) => used.has(asset.id));
    if (busy) fail('ASSET_IN_USE', `An entity still uses the ${busy.kind} ${busy.name ?? busy.id}.`);
    for (const { id, name } of assets) {
      this.byId.delete(id);
      this.pinned.delete(id);
      if (name !== undefined && this.byName.get(name)?.id === id) this.byName.delete(name);
    }
  }

  /** What the entities refer to, dependencies first, in an order that depends on the state alone. */
  inUse(): Map<string, Asset> {
    const used = new Map<string, Asset>();
    for (const store of this.stores.sorted) {
      for (const { index } of store.type.layout.assets) {
        const column = store.data[index] as (Asset | undefined)[];
        for (let row = 0, last; row < store.size; row++) {
          if (column[row] !== last && (last = column[row])) collect(last, used);
        }
      }
    }
    return used;
  }

  /** Forgets what nothing can reach any more, so that a game which makes a path for each enemy does not leak. */
  private sweep(): void {
    const keep = this.inUse();
    for (const asset of this.byName.values()) collect(asset, keep);
    for (const id of this.pinned) collect(this.byId.get(id)!, keep);
    for (const id of this.byId.keys()) if (!keep.has(id)) this.byId.delete(id);
    // A sweep reads every entity, so it must be paid for by a like number of new assets.
    this.sweepAt = 2 * this.byId.size + 256 + (this.stores.entities.count >> 4);
  }
}
