import { describeValue } from '@kinema/ecs-core';

type Texts = (string | undefined)[];

/**
 * A spreadsheet's merged cells leave the zone blank below their first row, which would cut a route in two. Such rows take
 * their spawn's zone, if it has just one and their steps fit in. A blank may also be meant, so each spawn gets a warning.
 */
export function fillBlankZones(
  zones: Texts,
  spawnIds: Readonly<Texts>,
  steps: readonly number[] | undefined,
  warn: (row: number, message: string) => void,
): void {
  if (!zones.includes(undefined) || !zones.some(Boolean)) return;
  const spawns = new Map<string | undefined, { named: Set<string>; taken: Set<number>; blanks: number[] }>();
  zones.forEach((zone, row) => {
    if (zone !== undefined) return;
    if (!spawns.has(spawnIds[row]))
      spawns.set(spawnIds[row], { named: new Set(), taken: new Set(), blanks: [] });
    spawns.get(spawnIds[row])!.blanks.push(row);
  });
  zones.forEach((zone, row) => {
    if (zone === undefined) return;
    spawns.get(spawnIds[row])?.named.add(zone);
    if (steps) spawns.get(spawnIds[row])?.taken.add(steps[row]);
  });
  for (const { named, taken, blanks } of spawns.values()) {
    const [zone] = named;
    if (named.size === 1 && !blanks.some((row) => steps && taken.has(steps[row]))) {
      for (const row of blanks) zones[row] = zone;
      warn(blanks[0], `is blank, and is taken to be ${describeValue(zone)} as in the spawn's other rows`);
    } else {
      warn(blanks[0], "is blank, so the spawn's rows without one make a route of their own, in no zone");
    }
  }
}
