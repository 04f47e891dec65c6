import { parseSource, type Asset, type ReviveContext } from '../assets/asset';
import { prefabKind } from '../assets/prefab';
import { refuse, type Header } from './format';

/** Builds an asset from its JSON. `inner` gives the assets in that, by the ids that they were saved with. */
export function revive(
  { kind, name, json }: Header['assets'][number],
  inner: (id: string) => Asset,
  context: Omit<ReviveContext, 'name'>,
): Asset {
  const kinds = [prefabKind, ...context.plugins.flatMap((plugin) => plugin.assetKinds ?? [])];
  const known =
    kinds.find((each) => each.name === kind) ?? refuse(`no plugin here knows assets of kind "${kind}"`);
  return known.revive(parseSource(json!, inner), { ...context, name });
}
