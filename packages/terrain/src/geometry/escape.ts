// The shortest way out for a box that is inside terrain.
import type { Probe } from './probe';

/** Up first, so that it wins a tie. */
const DIRECTIONS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];

/** A way round a corner is looked for within this many tiles to each side. Further off, only straight ways are. */
const MOST_COLUMNS = 32;

/** How far the box must go in a direction to be free. It gives infinity past `most`. */
function distanceOut(probe: Probe, wayX: number, wayY: number, most: number): number {
  const { x, y, skin, pieces } = probe;
  let distance = 0;
  for (let hop = 1; hop > 0 && distance <= most; distance += hop) {
    probe.x = x + wayX * distance;
    probe.y = y + wayY * distance;
    probe.coverHere();
    hop = 0;
    for (let i = 0; i < pieces.count; i++) {
      const { left, top, right, bottom, normalX, normalY, along, isOneWay } = pieces.all[i];
      const depths = [probe.y - top, probe.x - left, right - probe.x, bottom - probe.y];
      const depth = normalY === 0 ? Infinity : along - normalX * probe.x - normalY * probe.y;
      if (isOneWay || Math.min(depth, ...depths) <= skin) continue;
      const rate = normalX * wayX + normalY * wayY;
      hop = Math.max(
        hop,
        Math.min(depths[wayY < 0 ? 0 : wayX < 0 ? 1 : wayX > 0 ? 2 : 3], rate > 0 ? depth / rate : Infinity),
      );
    }
  }
  [probe.x, probe.y] = [x, y];
  return distance <= most ? distance : Infinity;
}

/** The places across, from where the box is, at which it is flush with the side of a tile or a platform. */
function edgesWithin(probe: Probe, reach: number): number[] {
  const { x, y, pieces } = probe;
  const edges = new Set<number>();
  Object.assign(pieces.wanted, { left: x - reach, right: x + reach, top: y, bottom: y });
  pieces.cover();
  for (const { left, right, block } of pieces.all.slice(0, pieces.count)) {
    const span = right - left - 2 * pieces.halfX;
    const step = block.grid?.map.tileWidth ?? span;
    for (let along = 0; along < span - step / 2; along += step)
      edges.add(left + along - x).add(right - along - x);
  }
  return [...edges]
    .filter((edge) => Math.abs(edge) < reach)
    .sort((a, b) => Math.abs(a) - Math.abs(b) || a - b);
}

/** Takes the box out by the shortest way of at most `most` pixels, if there is one. With `passesNothing`, that may lead through nothing else. */
export function escape(probe: Probe, most: number, passesNothing: boolean): boolean {
  const { x, y } = probe;
  let best: number[] | undefined;
  function consider(byX: number, byY: number): void {
    const length = Math.sqrt(byX * byX + byY * byY);
    if (!(length < most || (length === most && !best && length < Infinity))) return;
    [probe.x, probe.y, probe.wayX, probe.wayY] = [x, y, byX, byY];
    if (!passesNothing || !probe.cast() || probe.share >= 1) [best, most] = [[byX, byY], length];
  }
  for (const [wayX, wayY] of DIRECTIONS) {
    const distance = distanceOut(probe, wayX, wayY, most);
    consider(wayX * distance, wayY * distance);
  }
  for (const edge of edgesWithin(probe, Math.min(most, MOST_COLUMNS * probe.blocks.finest, 1e6))) {
    for (const wayY of Math.abs(edge) < most ? [-1, 1] : []) {
      probe.x = x + edge;
      consider(edge, wayY * distanceOut(probe, 0, wayY, Math.sqrt(Math.max(most * most - edge * edge, 0))));
    }
  }
  [probe.x, probe.y] = [x + (best?.[0] ?? 0), y + (best?.[1] ?? 0)];
  return best !== undefined;
}
