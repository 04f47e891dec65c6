import { block } from './level.js';

const tour = [block(15, 8), block(15, 12), block(8, 12), block(8, 9), block(14, 9)];

/** Returns a function that gives the input for a walk round the middle of the zone. @param {import('@kinema/net').Replica} replica */
export function createAutopilot(replica) {
  let leg = 0;
  return () => {
    const at = replica.positionOf(replica.player) ?? tour[leg];
    const [dx, dy] = [tour[leg].x - at.x, tour[leg].y - at.y];
    const distance = Math.hypot(dx, dy);
    if (replica.player && distance < 8) leg = (leg + 1) % tour.length;
    return { x: dx / (distance || 1), y: dy / (distance || 1) };
  };
}
