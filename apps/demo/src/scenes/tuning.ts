// An envelope as the character page's controls have it, and as text to take away.
import { Envelope, type EnvelopeValues } from '@kinema/movement-envelope';

/** Each field's least, most and step. A rate past its most is instant. */
export const ranges = {
  attackInitial: [0, 500, 1],
  attackRate: [0, 3000, 2],
  attackPeak: [10, 500, 5],
  decayRate: [0, 5000, 2],
  sustain: [0, 500, 5],
  releaseRate: [0, 5000, 2],
  reverseRate: [0, 5000, 2],
} as const;
export const tunable = Object.keys(ranges) as (keyof typeof ranges)[];
export const retriggers = Envelope.fields.retrigger.choices!;

/** The nearest envelope that is not refused. The controls keep their own values, so that moving one and back loses nothing. */
export function usable(values: EnvelopeValues): EnvelopeValues {
  const { attackInitial, attackRate, attackPeak, sustain } = values;
  return {
    ...values,
    attackInitial: attackRate ? attackInitial : attackInitial || 1,
    sustain: sustain && Math.min(sustain, attackPeak),
  };
}

const given = (values: EnvelopeValues): [string, unknown][] =>
  Object.entries(values).filter(([, value]) => value !== undefined && value !== Infinity);

export const codeOf = (values: EnvelopeValues): string =>
  `Envelope({\n${given(usable(values))
    .map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`)
    .join('')}})`;

export const addressOf = (values: EnvelopeValues): string =>
  String(new URLSearchParams(given(values).map(([name, value]) => [name, String(value)])));

/** What makes no sense in it is passed over. */
export function fromAddress(address: string): EnvelopeValues | undefined {
  const query = new URLSearchParams(address);
  const numbers = tunable.flatMap((name) => {
    const value = Number(query.get(name) ?? NaN);
    return value >= ranges[name][0] && value <= 1e6 ? [[name, value]] : [];
  });
  const values = {
    ...Object.fromEntries(numbers),
    retrigger: retriggers.find((each) => each === query.get('retrigger')),
  };
  return 'attackPeak' in values ? (values as EnvelopeValues) : undefined;
}
