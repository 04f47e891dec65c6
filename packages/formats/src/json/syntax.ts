// Says where a JSON text is wrong. The parser knows only where it could not go on, which is often lines later.
import { createScanner, printParseErrorCode, type ParseErrorCode } from 'jsonc-parser';

const CLOSERS: Record<string, string> = { '{': '}', '[': ']' };

interface Token {
  text: string;
  offset: number;
  /** Where the token before it ends. */
  after: number;
  line: number;
  /** The column of its line's first token, and whether it is that one. */
  indent: number;
  isFirst: boolean;
}

function* tokensOf(text: string): Generator<Token> {
  const scanner = createScanner(text, true);
  let [line, indent, after] = [-1, 0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [offset, isFirst] = [scanner.getTokenOffset(), scanner.getTokenStartLine() !== line];
    if (isFirst) [line, indent] = [scanner.getTokenStartLine(), scanner.getTokenStartCharacter()];
    yield { text: text[offset], offset, after, line, indent, isFirst };
    after = scanner.getPosition();
  }
}

/** If the text lacks a closing bracket: the first opening one that its indentation shows to be open, and where that should have closed. */
function unclosedIn(text: string): { opener: Token; offset: number } | undefined {
  const open: Token[] = [];
  let found;
  for (const token of tokensOf(text)) {
    const [opener, isCloser] = [open.at(-1), '}]'.includes(token.text)];
    if (opener && opener.indent > 0 && token.isFirst && token.indent + Number(isCloser) <= opener.indent)
      found ??= { opener, offset: token.after - Number(text[token.after - 1] === ',') };
    if (isCloser) open.pop();
    else if (token.text in CLOSERS && open.push(token) > 1000) return undefined;
  }
  return open.length > 0 ? found : undefined;
}

/** The place and the words for the parser's first error. */
export function syntaxFault(
  text: string,
  code: ParseErrorCode,
  offset: number,
  length: number,
): [number, string] {
  const name = printParseErrorCode(code);
  const unclosed = name.endsWith('Expected') ? unclosedIn(text) : undefined;
  if (unclosed && unclosed.offset <= offset) {
    const { text: bracket, line } = unclosed.opener;
    return [unclosed.offset, `the ${bracket} of line ${line + 1} is not closed. Add a ${CLOSERS[bracket]}`];
  }
  const found = text.slice(offset, offset + Math.min(length, 40));
  const shown = found.startsWith('"') ? found : `"${found}"`;
  if (name === 'CommaExpected')
    for (const token of tokensOf(text))
      if (token.offset === offset) return [token.after, `a comma is missing before ${shown}`];
  const hint = /^[“”‘’']/.test(found)
    ? '. Use straight double quotes'
    : /^\p{L}/u.test(found)
      ? '. Keys and text go in double quotes'
      : '';
  const cause = name.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase();
  return [offset, `${cause} at ${found ? shown.replace(/\p{Cc}/gu, '�') : 'the end'}${hint}`];
}
