import { describeValue, fail } from '../errors';
import { exactJson } from '../json';
import type { World } from '../world';

/** One tick of a game: applies an input to the world, and calls `world.step` once. It may depend on nothing else. */
export type Advance<Input> = (world: World, input: Input) => void;

/** `advance`, checked to be a function that steps exactly once. */
export function checked<Input>(advance: Advance<Input>): Advance<Input> {
  if (typeof advance !== 'function')
    fail('INVALID_VALUE', `advance must be a function (got ${describeValue(advance)}).`);
  return (world, input) => {
    const { tick } = world;
    advance(world, input);
    if (world.tick !== tick + 1)
      fail('INVALID_VALUE', `advance must step the world once (it stepped ${world.tick - tick} times).`);
  };
}

/** For tools that record: an input as JSON that parses to the same bits. It is wrapped in a list, which is empty for `undefined`. */
export const inputToJson = (input: unknown): string =>
  exactJson(input === undefined ? [] : [input], 'An input');

export const inputFrom = <Input>(json: string): Input => (JSON.parse(json) as [Input])[0];
