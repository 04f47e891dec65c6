// Bullets that fire bullets which fire in turn can double without end. This is the limit on that.
import { defineExtension, type World } from '@kinema/ecs-core';
import { Halt } from '@kinema/movement-core';
import { BulletMLBullet } from './components';
import type { Block, Bullet } from './program';

export const MaxChained = defineExtension<number>('kinema/bulletml-max-chained');

/** Ends a bullet's commands, and lets it fly on. */
export class ChainHalt extends Halt {}

const firing = new WeakMap<Bullet, boolean>();

function canFire(bullet: Bullet): boolean {
  if (!firing.has(bullet)) {
    const blocks = new Set<Block>([bullet.roots]);
    for (const { commands } of blocks) {
      for (const command of commands) {
        if (command.kind === 'action') blocks.add(command.use.target);
        else if (command.kind === 'repeat') blocks.add(command.body);
      }
    }
    firing.set(
      bullet,
      [...blocks].some(({ commands }) => commands.some(({ kind }) => kind === 'fire')),
    );
  }
  return firing.get(bullet)!;
}

/** For a bullet that is about to fire another, while `unborn` more are waiting to be spawned. */
export function checkChain(world: World, bullet: Bullet, unborn: number): void {
  const [most] = world.contributions(MaxChained);
  if (world.storage(BulletMLBullet).size + unborn < most || !canFire(bullet)) return;
  throw new ChainHalt(
    'LIMIT_EXCEEDED',
    `fires bullets that fire in turn, and would pass the limit of ${most} bullets. End the chain, cull its bullets, or raise bulletML({ maxChained })`,
  );
}
