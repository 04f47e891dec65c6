import type { Random } from '@kinema/ecs-core';
import { TAU } from '@kinema/movement-core';
import type { Volley } from './components';

/** How far the `index`th shot of a volley is turned from its direction, in radians. */
export function deflection({ pattern, count, spread }: Volley, index: number, random: Random): number {
  if (pattern === 'random') return random.range(-spread / 2, spread / 2);
  if (pattern === 'fan') return count > 1 ? spread * (index / (count - 1) - 0.5) : 0;
  return (TAU * index) / count;
}
