import { KinemaError } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import { routesFromRows, type Route } from '@kinema/movement-waypoint';
import { fillBlankZones } from './blank-zones';

/** Makes routes from rows, and puts each fault where `offsetOf` says that its cell is. */
export function routesAt(
  source: SourceText,
  rows: readonly unknown[],
  offsetOf: (row: number, column: string) => number,
): Route[] {
  source.finish();
  fillBlankZones(rows, (row, message) => source.warn(offsetOf(row, 'zone'), message, 'zone'));
  try {
    return routesFromRows(rows);
  } catch (error) {
    if (!(error instanceof KinemaError)) throw error;
    for (const { path, message } of error.faults) {
      const [, row = 0, column = ''] = /^rows\[(\d+)\]\.?(.*)/.exec(path) ?? [];
      source.fault(offsetOf(Number(row), column), message, column);
    }
    source.finish();
    throw error;
  }
}
