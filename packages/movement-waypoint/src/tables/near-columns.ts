// Columns that are not read, but look as if they should be. They are only hints, since a game may mean something else.
import { isNearly } from '@kinema/movement-core';
import { spelt, units } from './units';

const ROUTE = '(spawn|grid|path|route|patrol|track|lane|npc|mob|creature|entity|entry|guard|group)';

/** Other words for a column, which count where the table lacks it. */
const synonyms: Readonly<Record<string, RegExp | undefined>> = {
  step: /^((sort)?order|seq(uence)?|index|idx|ordinal|num(ber)?|no|(way)?point|wp|(step|node)(?=.))(id|no|nr|num|number|index)?$/,
  zone: /^(zone|map)(id|name)$/,
  spawnid: new RegExp(`^(${ROUTE}(id|no|nr|num|number|name)?|guid)$`),
  z: /^(pos|position|loc|location)z$/,
  pause: /^(wait|delay)(time|ms)?$/,
  heading: /^(orientation|facing|angle|yaw|rotation)$/,
};
/** Words of their own that happen to be one letter away from a column. */
const unrelated = ['model', 'move', 'seed', 'tile'];
const ENDS_IN_ID = /[a-zA-Z][\s_-]+(id|ID)$|[a-z]I[dD]$/;

const roles: Readonly<Record<string, string | undefined>> = {
  spawnid: " It looks like a route's id.",
  step: ' It looks like the order of the points.',
};

/** What to say of an unknown column, if it was likely meant for one that the table lacks. */
export function hintFor(name: string, word: string, present: ReadonlySet<string>): string | undefined {
  if (unrelated.includes(word)) return undefined;
  const meant =
    Object.keys(units).find(
      (key) =>
        (key.length > 3 && isNearly(word, key)) ||
        (word.startsWith(key) && units[key].some(([, spellings]) => spellings.test(word.slice(key.length)))),
    ) ??
    Object.keys(synonyms).find((key) => !present.has(key) && synonyms[key]!.test(word)) ??
    (!present.has('spawnid') && ENDS_IN_ID.test(name.trim()) ? 'spawnid' : undefined);
  return (
    meant && `${roles[meant] ?? ''} Did you mean "${spelt(meant)}"? Rename it, or map it with { columns }`
  );
}
