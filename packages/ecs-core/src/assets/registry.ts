import { describeValue, fail } from '../errors';
import type { Stores } from '../storage/stores';
import type { Asset } from './asset';

/** Adds an asset to a map by id, after everything that it depends on. */
function collect(asset: Asset, into: Map<string, Asset>): void {
  if (into.has(asset.id)) return;
  for (const dependency of asset.dependencies) collect(dependency, into);
  into.set(asset.id, asset);
}

/** The assets that one world knows: one object for each content, and the latest of each kind for each name. */
export class AssetRegistry {
  readonly byId = new Map<string, Asset>();
  /** The latest first. */
  private readonly byName = new Map<string, Asset[]>();
  /** Those given to `register`, which only the game frees. */
  private readonly pinned = new Set<string>();
  /** Those given to `offer`, which go when they have neither their name nor a user. */
  private readonly offered = new Set<string>();
  /** What has taken the place of each asset that a late migration has outdated. */
  private successors: WeakMap<Asset, Asset> | undefined = undefined;
  private sweepAt = 256;

  constructor(private readonly stores: Stores) {}

  check(asset: Asset): void {
    if (!asset?.isAsset) fail('INVALID_VALUE', `Expected an asset (got ${describeValue(asset)}).`);
    for (const plugin of asset.plugins) this.stores.needPlugin(plugin, asset.name ?? `This ${asset.kind}`);
  }

  /** Registers an asset that is being used, and returns the world's one object with that content. One from a snapshot is not the `latest` of its name. */
  intern(given: Asset, latest = true): Asset {
    const asset = this.current(given);
    const known = this.byId.get(asset.id);
    if (known) return known;
    if (this.byId.size >= this.sweepAt) this.sweep();
    for (const dependency of asset.dependencies) this.intern(dependency, latest);
    this.byId.set(asset.id, asset);
    this.name(asset, latest);
    return asset;
  }

  current<A extends Asset>(asset: A): A {
    return this.successors?.has(asset) ? this.current(this.successors.get(asset) as A) : asset;
  }

  find(name: string, kind?: string): Asset | undefined {
    return this.byName.get(name)?.find((asset) => asset.kind === (kind ?? asset.kind));
  }

  all(): Asset[] {
    if (this.offered.size > 0) this.sweep((id) => this.offered.has(id));
    return [...this.byId.values()];
  }

  pin(asset: Asset): void {
    const known = this.intern(asset);
    this.pinned.add(known.id);
    this.name(known, true);
  }

  offer(asset: Asset): void {
    const known = this.intern(asset);
    this.offered.add(known.id);
    this.name(known, true);
  }

  free(assets: readonly Asset[]): void {
    const used = this.inUse();
    const busy = assets.find((asset) => used.has(asset.id));
    if (busy) fail('ASSET_IN_USE', `An entity still uses the ${busy.kind} ${busy.name ?? busy.id}.`);
    for (const asset of assets) this.drop(asset);
  }

  forget(test: (asset: Asset) => boolean): void {
    for (const asset of this.byId.values()) if (test(asset)) this.drop(asset);
  }

  /** Puts assets in the places of those whose ids they are listed under: here, and in every entity. */
  succeed(successors: ReadonlyMap<string, Asset>): void {
    const next = (asset: Asset): Asset => successors.get(asset.id) ?? asset;
    const renewed = [...this.byId.values()].filter(({ id }) => successors.has(id));
    for (const ids of [this.pinned, this.offered])
      for (const asset of renewed.filter(({ id }) => ids.delete(id))) ids.add(next(asset).id);
    for (const asset of renewed) this.byId.delete(asset.id);
    for (const asset of renewed) {
      this.byId.set(next(asset).id, next(asset));
      (this.successors ??= new WeakMap()).set(asset, next(asset));
    }
    for (const [name, named] of this.byName) this.byName.set(name, named.map(next));
    for (const store of this.stores.sorted) {
      for (const { index } of store.type.layout.assets) {
        const column = store.data[index] as (Asset | undefined)[];
        for (let row = 0; row < store.size; row++) column[row] &&= next(column[row]!);
      }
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

  private name(asset: Asset, latest: boolean): void {
    if (asset.name === undefined || (!latest && this.find(asset.name, asset.kind))) return;
    const others = (this.byName.get(asset.name) ?? []).filter(({ kind }) => kind !== asset.kind);
    this.byName.set(asset.name, latest ? [asset, ...others] : [...others, asset]);
  }

  private drop({ id, name }: Asset): void {
    for (const ids of [this.byId, this.pinned, this.offered]) ids.delete(id);
    const others = this.byName.get(name!)?.filter((asset) => asset.id !== id);
    if (others?.length) this.byName.set(name!, others);
    else this.byName.delete(name!);
  }

  /** Forgets what nothing can reach any more, so that a game which makes a path for each enemy does not leak. */
  private sweep(may: (id: string) => boolean = () => true): void {
    const keep = this.inUse();
    for (const named of this.byName.values()) for (const asset of named) collect(asset, keep);
    for (const id of this.pinned) collect(this.byId.get(id)!, keep);
    for (const [id, asset] of this.byId) if (!may(id)) collect(asset, keep);
    this.forget(({ id }) => !keep.has(id));
    // A sweep reads every entity, so it must be paid for by a like number of new assets.
    this.sweepAt = 2 * this.byId.size + 256 + (this.stores.entities.count >> 4);
  }
}
