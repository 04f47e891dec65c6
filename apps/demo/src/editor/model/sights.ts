// What is worth looking at: which trajectories to draw, and what a fitted view holds.
import type { Point } from '@kinema/movement-core';
import { HZ, type Track } from '../run/protocol';

/** Those of the selected entity, of its entry and of what that fires; or if none of those moves, those of all that is there at a tick. */
export function tracksToDraw(
  tracks: readonly Track[],
  tick: number,
  entity: number,
  source: string,
): Track[] {
  const isEntry = source.startsWith('["entities"');
  const own = tracks.filter(
    (track) => track.entity === entity || (isEntry && (track.source === source || track.maker === source)),
  );
  return own.length > 0 ? own : tracks.filter(({ from, to }) => from <= tick && tick <= to);
}

/** Where things are in the first seconds of motion. Many things are bullets, which soon fly far. */
export function earlyPlaces(tracks: readonly Track[]): Point[] {
  const first = tracks.reduce((least, { from }) => Math.min(least, from), Infinity);
  const until = first + (tracks.length > 20 ? 2 : 10) * HZ;
  const places: Point[] = [];
  for (const { points } of tracks) {
    for (let i = 0; i < points.length && points[Math.max(i - 1, 2)] < until; i += 3) {
      const over = points[i + 2] > until ? (points[i + 2] - until) / (points[i + 2] - points[i - 1]) : 0;
      const back = (k: number): number => points[k] + (over && (points[k - 3] - points[k]) * over);
      places.push({ x: back(i), y: back(i + 1) });
    }
  }
  return places;
}
