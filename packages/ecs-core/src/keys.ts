const counts = { component: 0, cache: 0 };

/**
 * Numbers definitions in turn, so that a world can find its data for one in a small array instead of a map. Two
 * definitions with one key only make that look-up slower: no result depends on a key.
 */
export const nextKey = (kind: keyof typeof counts): number => counts[kind]++;
