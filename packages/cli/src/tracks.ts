import type { Outline } from '@kinema/collision';
import type { Point } from '@kinema/movement-core';
import { progressMeter } from './output';
import type { Frame } from './simulate';

const MOST_TRACKS = 5000;
const MOST_POINTS = 2000;

export interface Track {
  label: string;
  named: boolean;
  points: Point[];
  /** Where it was at each time mark, and its collider there. */
  marks: (Point & { time: number; outline?: Outline })[];
  /** It keeps one sample in this many, which doubles whenever it has too many. */
  stride: number;
  seen: number;
}

/** What a plot shows. The maps are as they begin. */
export interface Picture {
  tracks: Track[];
  markEvery: number;
  omitted: boolean;
  maps: ReturnType<Frame['terrain']>;
}

/** The round number (1, 2 or 5 times a power of ten) that parts a span into at most `count` steps. */
export function roundStep(span: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return [1, 2, 5, 10].find((factor) => span / (factor * power) <= count + 1e-9)! * power;
}

/** Gathers trajectories in bounded memory. `omitted` tells whether there were too many to keep. */
export function gatherTracks(
  frames: Iterable<Frame>,
  { seconds, shapes }: { seconds: number; shapes: boolean },
): Picture {
  const tracks = new Map<string, Track>();
  const meter = progressMeter(false);
  const markEvery = seconds > 0 ? roundStep(seconds, 10) : 1;
  let [nextMark, omitted] = [0, false];
  let maps: Picture['maps'] = [];
  for (const { time, samples, outlineAt, terrain } of frames) {
    if (time === 0) maps = terrain();
    const marked = time >= nextMark - 1e-9;
    if (marked) nextMark = (Math.floor(time / markEvery + 1e-9) + 1) * markEvery;
    for (const [index, { label, named, x, y }] of samples.entries()) {
      const key = `${named}${label}`;
      if (!tracks.has(key) && tracks.size < MOST_TRACKS)
        tracks.set(key, { label, named, points: [], marks: [], stride: 1, seen: 0 });
      const track = tracks.get(key);
      omitted ||= !track;
      if (!track || !Number.isFinite(x + y)) continue;
      if (marked) track.marks.push({ x, y, time, outline: shapes ? outlineAt(index) : undefined });
      if (track.seen++ % track.stride !== 0 && time < seconds) continue;
      if (track.points.push({ x, y }) <= MOST_POINTS || time >= seconds) continue;
      track.points = track.points.filter((_, i) => i % 2 === 0);
      track.stride *= 2;
    }
    meter.show(time / seconds);
  }
  meter.clear();
  return { tracks: [...tracks.values()], markEvery, omitted, maps };
}
