import { describeValue } from '@kinema/ecs-core';
import { isData } from '../json/json-file';

const textOf = (cell: unknown): string => String(cell ?? '').trim();

/**
 * A spreadsheet's merged cells leave the zone blank below their first row, which would cut a route in two. Such rows take
 * their spawn's zone, if it has just one and their steps fit in. A blank may also be meant, so each spawn gets a warning.
 */
export function fillBlankZones(rows: readonly unknown[], warn: (row: number, message: string) => void): void {
  const spawns = new Map<string, { zones: Set<string>; steps: Set<string>; blanks: number[] }>();
  const cell = (row: number, key: string): string => textOf((rows[row] as Record<string, unknown>)[key]);
  if (!rows.every(isData) || !rows.some((_, i) => cell(i, 'zone')) || rows.every((_, i) => cell(i, 'zone')))
    return;
  rows.forEach((_, i) => {
    const id = cell(i, 'spawnid');
    const spawn =
      spawns.get(id) ?? spawns.set(id, { zones: new Set(), steps: new Set(), blanks: [] }).get(id)!;
    if (!cell(i, 'zone')) return void spawn.blanks.push(i);
    spawn.zones.add(cell(i, 'zone'));
    if (cell(i, 'step')) spawn.steps.add(cell(i, 'step'));
  });
  for (const { zones, steps, blanks } of spawns.values()) {
    if (blanks.length === 0) continue;
    const [zone] = zones;
    if (zones.size === 1 && !blanks.some((i) => steps.has(cell(i, 'step')))) {
      for (const i of blanks) rows[i].zone = zone;
      warn(blanks[0], `is blank, and is taken to be ${describeValue(zone)} as in the spawn's other rows`);
    } else {
      warn(blanks[0], "is blank, so the spawn's rows without one make a route of their own, in no zone");
    }
  }
}
