// The layout of a snapshot, which docs/snapshots.md describes in full.
import type { Field } from '../components/field';
import { fail } from '../errors';
import { Hash } from '../hash';
import type { SavedResource } from '../resources';

/** "KNMA", as a little-endian word. */
export const MAGIC = 0x414d4e4b;
export const FORMAT_VERSION = 1;
/** Rises when a release changes the bits that the same steps give. */
export const SIMULATION_VERSION = 1;
/** Six words: magic, format version, total bytes, header bytes, and the two words of the seal. */
export const PREFIX_BYTES = 24;

export interface SavedField extends Pick<Field, 'type' | 'optional' | 'choices' | 'kind'> {
  name: string;
  hidden?: boolean;
  /** The default, only where it is an infinity, which the field then accepts. */
  initial?: number;
}

export interface SavedComponent {
  name: string;
  version: number;
  plugin?: string;
  count: number;
  fields: SavedField[];
}

export interface Header {
  simulation: number;
  seed: number;
  tick: number;
  time: number;
  slots: number;
  freeSlots: number;
  plugins: { name: string; options: string }[];
  components: SavedComponent[];
  assets: { id: string; kind: string; name?: string; json: string }[];
  texts: string[];
  resources: SavedResource[];
  random: { name: string; state: number[] }[];
}

/** Every section starts on a multiple of eight bytes, so that it can be read in place. */
export const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** The hash of everything after the prefix. `words` spans the whole snapshot. */
export const sealOf = (words: Uint32Array): number[] =>
  new Hash()
    .words(new Int32Array(words.buffer, words.byteOffset + PREFIX_BYTES, words.length - PREFIX_BYTES / 4))
    .finish();

export function refuse(cause: string): never {
  fail('BAD_SNAPSHOT', `Cannot restore: ${cause}. The world is unchanged.`);
}
