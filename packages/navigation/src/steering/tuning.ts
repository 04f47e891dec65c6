import type { Steering } from '@kinema/movement-core';

/** Takes up the three fields that every urge has. */
export function tune(
  steering: Steering,
  own: Record<'speed' | 'acceleration' | 'weight', Float64Array>,
  row: number,
): void {
  steering.speed = own.speed[row];
  steering.acceleration = own.acceleration[row];
  steering.weight = own.weight[row];
}
