// Numbers as spreadsheets write them. Whether a comma or a point marks the decimals is a property of the whole table.

const tidy = (cell: string): string =>
  cell
    .trim()
    .replace(/^\u2212/, '-')
    .replace(/(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))/g, '');

/** One group of three after one mark reads as a thousand as well as a fraction. */
const EITHER = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
const styles = {
  '.': /^[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)?(\.\d*)?(e[+-]?\d+)?( ?(deg|°))?$/i,
  ',': /^[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+)?(,\d*)?(e[+-]?\d+)?( ?(deg|°))?$/i,
};

type Mark = keyof typeof styles;

const marksOf = (cell: string): Mark[] => (['.', ','] as const).filter((mark) => styles[mark].test(cell));

/** Whether a text could be a single number with a comma in it. */
export const isCommaNumber = (text: string): boolean => /\d,\d/.test(text) && marksOf(text).length > 0;

/** Returns the way to turn a table's cells into plain numbers. That gives `undefined` for one that is ambiguous. */
export function numberReader(
  cells: Iterable<string>,
  delimiter: string,
): (cell: string) => string | undefined {
  const shown = new Set<Mark>();
  for (const cell of cells) {
    const marks = marksOf(tidy(cell));
    if (marks.length === 1) shown.add(marks[0]);
  }
  return (given) => {
    const cell = tidy(given);
    const marks = marksOf(cell);
    const own = EITHER.exec(cell)?.[1] as Mark | undefined;
    if (marks.length === 0) return cell;
    // With no other sign, the delimiter tells: semicolons go with decimal commas, and there a point may part thousands.
    const assumed = own === (delimiter === ';' ? ',' : '.') ? own : undefined;
    const mark = !own ? marks[0] : shown.size === 1 ? [...shown][0] : shown.size === 0 ? assumed : undefined;
    return mark && cell.replaceAll(mark === '.' ? ',' : '.', '').replace(',', '.');
  };
}
