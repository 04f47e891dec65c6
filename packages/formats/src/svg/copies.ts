// Names for the shapes that `<use>` draws more than once.
import type { XmlNode } from '@kinema/movement-core';
import type { Names } from './names';
import type { Subpath } from './outline';

/** One drawing of a shape. */
export interface Drawn {
  readonly node: XmlNode;
  /** Its name without those of the groups' `<use>`s, which other drawings of it may have too. */
  readonly name: string;
  /** Those `<use>`s, the outermost first. */
  readonly uses: readonly XmlNode[];
  readonly subpaths: readonly Subpath[];
}

/**
 * Gives each drawing a name of its own: a copy's begins with the names of its `<use>`s, as in `left/wing`. `former` lists the
 * plain names that no drawing has any more, each with the first that had it.
 */
export function nameCopies(all: readonly Drawn[], names: Names): Record<'named' | 'former', Drawn[]> {
  const counts = new Map<unknown, number>();
  for (const key of all.flatMap(({ node, name }) => [node, name]))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  const isCopy = ({ node, name, uses }: Drawn): boolean =>
    uses.length > 0 &&
    (counts.get(name)! > 1 || (counts.get(node)! > 1 && uses.some((use) => names.isChosen(use))));
  const taken = new Set(all.flatMap((drawn) => (isCopy(drawn) ? [] : drawn.name)));
  const repeats = new Map<string, number>();
  const named = all.map((drawn) => {
    if (!isCopy(drawn)) return drawn;
    const wanted = [...drawn.uses.flatMap((use) => names.of(use) ?? []), drawn.name].join('/');
    let name = wanted;
    while (taken.has(name))
      name = `${wanted}-${repeats.set(wanted, (repeats.get(wanted) ?? 1) + 1).get(wanted)}`;
    taken.add(name);
    return { ...drawn, name };
  });
  return { named, former: all.filter(({ name }) => !taken.has(name) && taken.add(name)) };
}
