import { checkName, type ComponentType } from '../components/component';
import { Hash } from '../hash';
import { exactJson } from '../json';
import type { Plugin } from '../plugins/plugin';

/** Immutable data that entities share, such as a script, a path or a prefab. It is known by its content. */
export interface Asset {
  readonly isAsset: true;
  /** Such as `"script"`. */
  readonly kind: string;
  /** A hash of the kind, name and source: equal assets have equal ids, in any process. */
  readonly id: string;
  /** A label for `world.asset` and for messages. It is part of the content. */
  readonly name: string | undefined;
  /** The plain data that it was made from, deeply frozen. It may contain other assets. */
  readonly source: unknown;
  /** The assets that the source contains. */
  readonly dependencies: readonly Asset[];
  /** @internal The source as JSON, with `{ "$asset": id }` for each asset in it. */
  readonly json: string;
  /** @internal Whether a snapshot for memory leaves its source out. */
  readonly isBulky: boolean;
  /** The components that it and its dependencies refer to. */
  readonly components: readonly ComponentType[];
  /** The names of the plugins that it and its dependencies need. */
  readonly plugins: readonly string[];
}

/** What an asset can use to rebuild itself from a snapshot. */
export interface ReviveContext {
  readonly name: string | undefined;
  readonly plugins: readonly Plugin[];
  /** The component of a name that the asset listed. */
  component(name: string): ComponentType;
  /** Brings stored values of such a component up to today's version. */
  upgrade(name: string, values: Record<string, unknown>): Record<string, unknown>;
}

/** A kind of asset. A plugin lists its kinds, so that snapshots which carry them can be restored. */
export interface AssetKind<A extends Asset = Asset> {
  readonly name: string;
  /** Whether one can be so large that a snapshot with `integrity: false` should only point to it. Default false. */
  readonly bulky?: boolean;
  /** Builds the asset again from its `source`. */
  revive(source: unknown, context: ReviveContext): A;
}

/** What `createAsset` makes an asset from. */
export interface AssetContent {
  name?: string;
  /** Plain data, and other assets: everything that `revive` needs. */
  source: unknown;
  /** Components that the asset refers to, whose plugins it then needs. */
  components?: readonly ComponentType[];
  /** The names of further plugins that it needs. */
  plugins?: readonly string[];
}

/** Defines a kind of asset, for a plugin's `assetKinds` and for `asset(kind)` fields. */
export const defineAssetKind = <A extends Asset>(kind: AssetKind<A>): AssetKind<A> => kind;

/** Parses an asset's JSON to frozen data, with `resolve` giving the assets in it. */
export function parseSource(json: string, resolve: (id: string) => Asset): unknown {
  return JSON.parse(json, (_key, value: { $asset?: unknown } | null) =>
    typeof value?.$asset === 'string' ? resolve(value.$asset) : Object.freeze(value),
  );
}

/** Makes a frozen asset, with `members` as its own properties and methods. The source is copied. */
export function createAsset<A extends Asset, Members extends object>(
  kind: AssetKind<A>,
  { name, source, components = [], plugins = [] }: AssetContent,
  members: Members,
): Asset & Pick<A, 'kind'> & Members {
  if (name !== undefined) checkName(`A named ${kind.name}`, name);
  const inner = new Map<string, Asset>();
  const replace = (value: unknown): unknown => {
    const asset = value as Asset | null;
    if (!asset?.isAsset) return value;
    inner.set(asset.id, asset);
    return { $asset: asset.id };
  };
  const json = exactJson(source, `A ${kind.name}`, { sorted: true, replace });
  const dependencies = [...inner.values()];
  const needs = components.flatMap(({ layout }) => layout.plugin ?? []);
  const asset: Asset = {
    isAsset: true,
    kind: kind.name,
    id: new Hash()
      .text(kind.name)
      .text(name ?? '')
      .text(json)
      .hex(),
    name,
    source: parseSource(json, (id) => inner.get(id)!),
    dependencies,
    json,
    isBulky: kind.bulky === true && json.length > 2048,
    components: [...new Set([...components, ...dependencies.flatMap((asset) => asset.components)])],
    plugins: [...new Set([...plugins, ...needs, ...dependencies.flatMap((asset) => asset.plugins)])],
  };
  // Copying descriptors keeps a getter lazy.
  return Object.freeze(Object.defineProperties(asset, Object.getOwnPropertyDescriptors(members))) as never;
}
