// What terrain that has moved does to a solid, before the solid makes its own move.
import type { Block } from '../geometry/blocks';
import type { Mover } from './mover';
import { DESTROY, SLIDE } from './solid';

// Working space, filled before each use.
const movers: Block[] = [];

/** Moves the solid by a block's doing. That block does not stop it. */
function shove(mover: Mover, block: Block): void {
  mover.probe.except = block;
  mover.driftX = block.byX;
  mover.driftY = block.byY;
  mover.slide(false);
  mover.driftX = mover.driftY = 0;
  mover.probe.except = undefined;
}

export function carry(mover: Mover, carrier: Block): void {
  mover.wayX = carrier.byX;
  mover.wayY = carrier.byY;
  shove(mover, carrier);
}

/** Each block that has passed into the solid pushes it out ahead. It returns true if any did. */
export function pushAll(mover: Mover, carrier: Block | undefined): boolean {
  const { probe } = mover;
  const { blocks, pieces } = probe;
  let count = 0;
  probe.want(0, 0, 1);
  for (let i = 0, near = pieces.findBlocks(); i < near; i++) {
    const block = blocks.all[blocks.nearby[i]];
    if (block !== carrier && !block.isHidden && hasPassed(mover, block)) movers[count++] = block;
  }
  let isPushed = false;
  for (let i = 0; i < count; i++) {
    if (!findPush(mover, movers[i])) continue;
    shove(mover, movers[i]);
    isPushed = true;
  }
  return isPushed;
}

/** As a block sees it, the solid has come from the other direction, and slides along what it meets. The mover's way is how far off it ends. */
function findPush(mover: Mover, block: Block): boolean {
  const { probe } = mover;
  const { x, y } = probe;
  let hits = 0;
  probe.x += block.byX;
  probe.y += block.byY;
  probe.only = block;
  for (let wayX = -block.byX, wayY = -block.byY; hits < 4 && probe.go(wayX, wayY); hits++) {
    const { normalX, normalY, share } = probe;
    const push = -(wayX * normalX + wayY * normalY) * (1 - share);
    const flight = Math.max(mover.ownX * normalX + mover.ownY * normalY, 0);
    if (push >= flight) {
      mover.speed = 0;
      mover.report(mover.mode === DESTROY);
      mover.isHalted ||= mover.mode === DESTROY;
      // From now on it rides, so its velocity is that beyond the platform's.
      if (normalY < 0 && mover.dy < 0 && mover.mode === SLIDE && mover.touch.maxSlope >= 0) mover.dy = 0;
    }
    // A push does not add to a move that was taking it the same way.
    mover.ownX -= Math.min(push, flight) * normalX;
    mover.ownY -= Math.min(push, flight) * normalY;
    wayX = normalY === 0 ? 0 : wayX * (1 - share);
    wayY = normalY === 0 ? wayY * (1 - share) : (-wayX * normalX) / normalY;
    if (mover.isHalted) wayX = wayY = 0;
  }
  probe.only = undefined;
  mover.wayX = probe.x - x;
  mover.wayY = probe.y - y;
  probe.x = x;
  probe.y = y;
  return hits > 0;
}

function hasPassed({ probe }: Mover, { left, top, right, bottom, byX, byY }: Block): boolean {
  const { x, y, pieces } = probe;
  if (byX === 0 && byY === 0) return false;
  if (x + pieces.halfX < left - Math.max(byX, 0) || x - pieces.halfX > right - Math.min(byX, 0)) return false;
  return y + pieces.halfY >= top - Math.max(byY, 0) && y - pieces.halfY <= bottom - Math.min(byY, 0);
}
