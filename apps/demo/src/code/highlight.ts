import { StreamLanguage } from '@codemirror/language';
import { json, typescript } from '@codemirror/legacy-modes/mode/javascript';
import { shell } from '@codemirror/legacy-modes/mode/shell';
import { xml } from '@codemirror/legacy-modes/mode/xml';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { element } from '../ui/controls';
import { codeColors } from './colors';

const modes = { js: typescript, ts: typescript, json, sh: shell, tmx: xml, xml };
const highlighter = tagHighlighter(codeColors.map(({ tag, color }) => ({ tag, class: color })));

/** A text as coloured pieces. `ending` is that of its file's name. */
export function highlight(text: string, ending: string): (Node | string)[] {
  const mode = modes[ending as keyof typeof modes];
  const { parser } = StreamLanguage.define({ ...mode, tokenTable: { property: tags.propertyName } });
  const pieces: (Node | string)[] = [];
  function put(piece: string, color: string): void {
    const span = color && element('span', {}, piece);
    if (span) span.style.color = color.split(' ')[0];
    pieces.push(span || piece);
  }
  highlightCode(text, parser.parse(text), highlighter, put, () => pieces.push('\n'));
  return pieces;
}
