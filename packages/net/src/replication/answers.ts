// The body of a replica's answer: the number of its link, that of the latest packet that it has taken and a bit for each of the 32
// before, and its inputs from a number on.
import { refuse } from '../wire/envelope';
import { readInputs, writeInputs } from '../wire/inputs';
import type { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';

/** The most inputs that a client has on their way. */
export const MOST_UNANSWERED = 128;
const ROOM = 900;

export interface Answer {
  link: number;
  latest: number;
  earlier: number;
  first: number;
  inputs: string[];
}

export function writeAnswer(writer: Writer, { link, latest, earlier, first, inputs }: Answer): void {
  for (const number of [link, latest, first]) writer.count(number);
  writer.word(earlier);
  writeInputs(writer, inputs, 0, ROOM);
}

/** `sent` and `received` are how many packets the link has sent, and how many inputs it has. */
export function readAnswer<Input>(
  reader: Reader,
  own: number,
  sent: number,
  received: number,
  accepts: ((input: Input) => boolean) | undefined,
): Answer {
  const link = reader.count('its link');
  if (link !== own && link !== 0)
    refuse('it answers another link. For a new link, the replica must call reset');
  const latest = reader.count('the packet that it acknowledges', link && sent);
  const first = reader.count('its first input', received);
  const answer = {
    link,
    latest,
    first,
    earlier: reader.word(),
    inputs: readInputs(reader, MOST_UNANSWERED, accepts),
  };
  reader.finish();
  return answer;
}
