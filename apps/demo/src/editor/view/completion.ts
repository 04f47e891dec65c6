import type {
  Completion,
  CompletionContext,
  CompletionResult,
  CompletionSource,
} from '@codemirror/autocomplete';
import { choicesAt } from '../model/choices';
import { sceneText } from '../model/scene-text';
import { palette } from '../model/templates';

/** The first value of a template, which is selected so that typing replaces it. */
const FIRST_VALUE = /(?<=: ")[^"]*(?=")|(?<=: )-?[\d.]+|(?<=[[{])(?=[\]}])/;

/** `insert` adds a thing of the palette, with the assets that it needs. */
export const completeScene =
  (insert: (name: string) => void): CompletionSource =>
  (context: CompletionContext): CompletionResult | null => {
    const word = context.matchBefore(/"?[\w$]*/)!;
    const quoted = word.text.startsWith('"');
    if (word.text === '' && !context.explicit) return null;
    // A quote that closes a string begins nothing.
    if (
      quoted &&
      context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from).split('"').length % 2 === 0
    )
      return null;
    let found;
    try {
      found = choicesAt(context.state.doc.toString(), context.pos);
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
    const { isKey, isEntry } = found;
    const choices = isEntry
      ? Object.keys(palette).map((label) => ({ label, detail: 'a whole entry', template: undefined }))
      : found.choices;
    const options = choices.map(({ label, detail, template }): Completion => ({
      label,
      detail,
      apply(view, _, from, to) {
        const [rest, colon] = /^(?:[\w$]*"(\s*:)?)?/.exec(quoted ? view.state.sliceDoc(to, to + 80) : '')!;
        const start = from - Number(quoted);
        const value = template === undefined || colon ? '' : sceneText(template, ' ', Infinity);
        const head =
          isEntry || (value && !isKey) ? '' : `${JSON.stringify(label)}${colon ?? (isKey ? ': ' : '')}`;
        // A command's type is already chosen.
        const skipped = isKey ? 0 : value.indexOf(',') + 1 || value.length;
        const first = FIRST_VALUE.exec(value.slice(skipped));
        const anchor = start + head.length + (first ? skipped + first.index : value.length);
        const end = to + rest.length;
        const comma = value && /^\s*["{]/.test(view.state.sliceDoc(end, end + 200)) ? ',' : '';
        view.dispatch({
          changes: { from: start, to: end, insert: head + value + comma },
          selection: { anchor, head: anchor + (first?.[0].length ?? 0) },
          userEvent: 'input.complete',
        });
        if (isEntry) insert(label);
      },
    }));
    return { from: word.from + Number(quoted), options, validFor: /^[\w$]*$/ };
  };
