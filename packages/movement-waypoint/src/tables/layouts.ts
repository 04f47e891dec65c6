// The tables of well-known game servers, each as the mapping that a caller could have given.
import { TAU } from '@kinema/movement-core';

/**
 * What a column of a table holds: one of Kinema's columns, with any unit, as in `'pause (ms)'`; or `null`, to leave it out.
 * In the long form, a cell means `cell * scale + offset`, and one that equals `none` is empty.
 */
export type ColumnMapping =
  | string
  | null
  | { readonly as: string; readonly scale?: number; readonly offset?: number; readonly none?: number };

type Mappings = Readonly<Record<string, ColumnMapping>>;

/** EQEmu counts 512 to a turn, from +y toward +x. */
const everQuest: Mappings = {
  gridid: 'spawnID',
  zoneid: 'zone',
  number: 'step',
  heading: { as: 'heading', scale: -TAU / 512, offset: TAU / 4, none: -1 },
  pause: { as: 'pause', none: -1 },
};

/** TrinityCore, AzerothCore and MaNGOS, which writes 100 for no orientation. */
const warcraft: Mappings = {
  positionx: 'x',
  positiony: 'y',
  positionz: 'z',
  locationx: 'x',
  locationy: 'y',
  locationz: 'z',
  orientation: { as: 'heading', none: 100 },
  delay: 'pause (ms)',
  waittime: 'pause (ms)',
  velocity: { as: 'speed', none: 0 },
};
const byEntry: Mappings = { ...warcraft, entry: 'spawnID', pointid: 'step' };

/** Each with the columns that it is known by. */
const layouts: readonly [marks: string[], Mappings][] = [
  [['gridid', 'number'], everQuest],
  [['id', 'point', 'positionx'], { ...warcraft, id: 'spawnID', point: 'step' }],
  [['entry', 'pointid', 'positionx'], byEntry],
  [['entry', 'pointid', 'locationx'], byEntry],
];

/** The mappings for a table with these keys. One that has a `spawnID` or a `step` is in Kinema's own layout. */
export function layoutOf(keys: ReadonlySet<string>): Mappings {
  if (keys.has('spawnid') || keys.has('step')) return {};
  return layouts.find(([marks]) => marks.every((mark) => keys.has(mark)))?.[1] ?? {};
}
