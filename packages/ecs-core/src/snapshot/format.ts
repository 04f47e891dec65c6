// The layout of a snapshot, which docs/snapshots.md describes in full.
import type { Field } from '../components/field';
import { fail } from '../errors';
import type { SavedResource } from '../resources';
import type { FileKind } from './container';

/** Rises when a release changes the bits that the same steps give. */
export const SIMULATION_VERSION = 2;

export interface SavedField extends Pick<Field, 'type' | 'optional' | 'choices' | 'kind' | 'later'> {
  name: string;
  hidden?: boolean;
  /** The default, unless its column holds that as 0. */
  initial?: unknown;
}

export interface SavedComponent {
  name: string;
  version: number;
  plugin?: string;
  count: number;
  fields: SavedField[];
  /** The fields that have no column here. Only for a component without a plugin, whose definition may come later. */
  cached?: SavedField[];
}

export interface Header {
  simulation: number;
  seed: number;
  tick: number;
  time: number;
  /** How many are alive. */
  entities: number;
  slots: number;
  freeSlots: number;
  /** A plugin's `version` is left out if it is 1. */
  plugins: { name: string; options: string; version?: number }[];
  components: SavedComponent[];
  /** A bulky one has no `json` if the snapshot has no seal. */
  assets: { id: string; kind: string; name?: string; json?: string }[];
  texts: string[];
  resources: SavedResource[];
  /** Left out if there are none. */
  tables?: { name: string; length: number }[];
  random: { name: string; state: number[] }[];
}

export function refuse(cause: string): never {
  fail('BAD_SNAPSHOT', `Cannot restore: ${cause}. The world is unchanged.`);
}

/** Its magic is "KNMA". */
export const SNAPSHOT: FileKind = { name: 'snapshot', magic: 0x414d4e4b, version: 1, refuse };
