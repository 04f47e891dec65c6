import { describeValue, fail } from './errors';

/** The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const change = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, swap ? rows[i - 2][j - 2] + 1 : change);
    }
  }
  return rows[a.length][b.length];
}

/** The known name of which a word is most likely a misspelling, if any is near enough. */
export function nearestName(word: string, known: readonly string[]): string | undefined {
  let best: string | undefined;
  let least = word.length < 3 ? 2 : word.length < 6 ? 2.5 : 3.5;
  for (const name of known) {
    if (Math.abs(name.length - word.length) > 3 || name.length > 64) continue;
    const distance = editDistance(word.toLowerCase(), name.toLowerCase());
    if (distance < least && distance < Math.max(word.length, name.length)) [best, least] = [name, distance];
  }
  return best;
}

/** The advice that ends a message about an unknown name: the nearest known one, or else the choices. */
export function suggest(word: string, known: readonly string[]): string {
  const best = nearestName(word, known);
  if (best !== undefined) return `Did you mean "${best}"?`;
  if (known.length === 0) return 'There are none.';
  return `Use one of: ${known.slice(0, 40).join(', ')}${known.length > 40 ? ', …' : '.'}`;
}

/**
 * Throws if an object of options has a key that is not `known`. `owner` names it in the message. With an `example`, such as
 * "{ height: 40 }", it also refuses anything that is no object, and shows that.
 */
export function checkOptions(
  owner: string,
  options: object,
  known: readonly string[],
  example?: string,
): void {
  if (example !== undefined && (typeof options !== 'object' || !options || Array.isArray(options)))
    fail(
      'INVALID_VALUE',
      `${owner} takes an object of options, as in ${example} (got ${describeValue(options)}).`,
    );
  for (const key in options) {
    if (!known.includes(key))
      fail('UNKNOWN_FIELD', `${owner} has no option "${key}". ${suggest(key, known)}`);
  }
}

/** Throws unless an argument is a function. `name` names it in the message. */
export function checkCallback(name: string, value: unknown): void {
  if (typeof value !== 'function')
    fail('INVALID_VALUE', `${name} must be a function (got ${describeValue(value)}).`);
}
