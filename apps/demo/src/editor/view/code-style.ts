// What the editor's two text panes share.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { basicSetup, EditorView } from 'codemirror';
import { codeColors } from '../../code/colors';

const colors = HighlightStyle.define(codeColors);

/** Left to itself, CodeMirror also scrolls the window, which would move the canvas from under a finger. */
const scrollOnlyText = EditorView.scrollHandler.of((view, { head }) => {
  if (view.hasFocus) return false;
  const [{ top, bottom }, box] = [view.lineBlockAt(head), view.scrollDOM];
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight * 0.8)
    box.scrollTop = top - box.clientHeight / 3;
  return true;
});

export const codeStyle = (label: string): Extension => [
  basicSetup,
  syntaxHighlighting(colors),
  scrollOnlyText,
  EditorView.theme({}, { dark: true }),
  EditorView.contentAttributes.of({ 'aria-label': label }),
];
