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

/**
 * Returns the way to turn a table's cells into plain numbers. That gives `undefined` for one that is ambiguous. `eachCell`
 * visits the table's numbers, and is called only if the whole table must decide.
 */
export function numberReader(
  eachCell: (visit: (cell: string) => void) => void,
  delimiter: string,
): (cell: string) => string | undefined {
  let shown: Set<Mark> | undefined;
  const survey = (): Set<Mark> => {
    const found = new Set<Mark>();
    eachCell((cell) => {
      const marks = /[.,]/.test(cell) ? marksOf(tidy(cell)) : [];
      if (marks.length === 1) found.add(marks[0]);
    });
    return found;
  };
  return (given) => {
    const cell = tidy(given);
    const marks = marksOf(cell);
    const own = EITHER.exec(cell)?.[1] as Mark | undefined;
    if (marks.length === 0) return cell;
    // With no other sign, the delimiter tells: semicolons go with decimal commas, and there a point may part thousands.
    const assumed = own === (delimiter === ';' ? ',' : '.') ? own : undefined;
    if (own) shown ??= survey();
    const mark = !own
      ? marks[0]
      : shown!.size === 1
        ? [...shown!][0]
        : shown!.size === 0
          ? assumed
          : undefined;
    return mark && cell.replaceAll(mark === '.' ? ',' : '.', '').replace(',', '.');
  };
}
