import { checkField, describeValue, f64, suggest, type Field } from '@kinema/ecs-core';
import { fromDegrees, pathTo, type DataReader, Halt } from '@kinema/movement-core';
import type { Run } from './run';

/** A number in a script: known at once, or worked out each time its command starts. */
export type Value = number | ((run: Run) => number);

export const evaluate = (value: Value, run: Run): number => (typeof value === 'number' ? value : value(run));

/** For a parameter, which could be used for anything: so it takes degrees, but a bare 90 is no likely mistake. */
export const anyNumber = f64();

export const isNumeric = (field: Field): boolean => ['f32', 'f64', 'i32', 'u32'].includes(field.type);

function readParameter(
  reader: DataReader,
  field: Field,
  text: string,
  path: string,
  params: readonly string[],
): Value {
  const sign = text.startsWith('-') ? -1 : 1;
  const name = text.slice(text.indexOf('$') + 1);
  const index = params.indexOf(name);
  if (index < 0)
    reader.fault(path, `names no parameter (got ${describeValue(text)}). ${suggest(name, params)}`);
  return (run) => {
    const value = sign * run.state[run.params + index];
    const problem = checkField(field, value);
    if (problem) throw new Halt('INVALID_VALUE', `has ${text} for ${path}, which ${problem}`);
    return value;
  };
}

/** Reads a number, `"$name"`, `"-$name"` or `{ "random": [min, max] }`. */
export function readValue(
  reader: DataReader,
  field: Field,
  data: unknown,
  path: string,
  params: readonly string[],
): Value | undefined {
  const plain = (item: unknown, at: string): Value | undefined =>
    typeof item === 'string' && /^-?\$/.test(item)
      ? readParameter(reader, field, item, at, params)
      : (reader.field(field, field === anyNumber ? fromDegrees(item) : item, at) as number | undefined);
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return plain(data, path);

  const at = pathTo(path, 'random');
  const ends = reader.object(data, path, ['random'])!.random;
  if (!Array.isArray(ends) || ends.length !== 2)
    return reader.fault(at, 'must be a list of two numbers: [min, max]');
  const [min = 0, max = 0] = [0, 1].map((i) => plain(ends[i] ?? null, pathTo(at, i)));
  if (Number(fromDegrees(ends[0])) > Number(fromDegrees(ends[1])))
    reader.fault(at, 'must have its smaller end first');
  const draw = field.type[0] === 'f' ? 'range' : 'integer';
  return (run) => run.random[draw](evaluate(min, run), evaluate(max, run));
}
