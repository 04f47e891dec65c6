// Inputs travel as JSON, and one that is held for several ticks is written once.
import { inputToJson, KinemaError } from '@kinema/ecs-core';
import { refuse } from './envelope';
import type { Reader } from './reader';
import type { Writer } from './writer';

const MOST_BYTES = 1024;

export const inputFrom = <Input>(json: string): Input => (JSON.parse(json) as [Input])[0];

/** An input as it is kept and sent. */
export function jsonOf(input: unknown): string {
  const json = inputToJson(input);
  if (json.length * 3 > MOST_BYTES && new TextEncoder().encode(json).length > MOST_BYTES)
    throw new KinemaError(
      'LIMIT_EXCEEDED',
      `An input takes more than the limit of ${MOST_BYTES} bytes as JSON.`,
    );
  return json;
}

/** The same, of a local input. One that the other end would refuse must not be queued, since it would hold up all after it. */
export function ownInput<Input>(input: Input, accepts?: (input: Input) => boolean): string {
  const json = jsonOf(input);
  if (accepts && !isAccepted(json, accepts))
    throw new KinemaError(
      'INVALID_VALUE',
      `accepts refuses the input ${json.slice(1, -1).slice(0, 80) || 'undefined'}, so it was not used.`,
    );
  return json;
}

/** Writes inputs from an index on, for as long as the packet has fewer than `room` bytes. */
export function writeInputs(writer: Writer, inputs: readonly string[], from: number, room: number): void {
  for (let end = from; from < inputs.length && writer.length < room; from = end) {
    while (inputs[end] === inputs[from]) end++;
    writer.count(end - from);
    writer.text(inputs[from]);
  }
  writer.count(0);
}

/** Reads at most `most` inputs, each of which must pass the game's own test. */
export function readInputs<Input>(
  reader: Reader,
  most: number,
  accepts?: (input: Input) => boolean,
): string[] {
  const inputs: string[] = [];
  for (let count; (count = reader.count('the number of its inputs', most - inputs.length)) > 0;) {
    const json = reader.text('an input', MOST_BYTES);
    if (!isAccepted(json, accepts)) refuse('it has an input that this game does not accept');
    while (count-- > 0) inputs.push(json);
  }
  return inputs;
}

/** A test that throws at what it is given has not accepted it. */
function isAccepted<Input>(json: string, accepts?: (input: Input) => boolean): boolean {
  try {
    const input = inputFrom<Input>(json);
    return inputToJson(input) === json && (!accepts || Boolean(accepts(input)));
  } catch {
    return false;
  }
}
