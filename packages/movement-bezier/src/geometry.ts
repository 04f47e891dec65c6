import type { Point } from '@kinema/movement-core';
import { fitByDistance, parameterAt } from './arc-fit';
import type { Cubic } from './cubic';
import { buildTable, sample, type Sample } from './table';

/** A path as one way of following it sees it: at constant speed, or by the raw parameter. */
export class Track {
  constructor(
    readonly table: Float64Array,
    /** Where each marker is, in u. */
    readonly markers: readonly number[],
    readonly first: Point,
    readonly last: Point,
  ) {}

  /** The ends are exact. Past them, where an easing overshoots, the path goes straight on. */
  sample(u: number, out: Sample): void {
    if (u > 0 && u < 1) return sample(this.table, 0, u, out);
    const end = u < 1 ? 0 : 1;
    const point = end ? this.last : this.first;
    sample(this.table, 0, end, out);
    out.x = point.x + out.dx * (u - end);
    out.y = point.y + out.dy * (u - end);
  }
}

export interface Geometry {
  readonly length: number;
  readonly even: Track;
  readonly raw: Track;
}

/** `markers` are shares of the length. */
export function measure(cubics: readonly Cubic[], markers: readonly number[]): Geometry {
  const pieces = fitByDistance(cubics);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const [first, last] = [cubics[0][0], cubics.at(-1)![3]];
  const rawTable = buildTable(
    cubics,
    cubics.map(() => 1),
  );
  const evenTable =
    length > 0
      ? buildTable(
          pieces.map(({ fit }) => fit),
          pieces.map((piece) => piece.length),
        )
      : rawTable;
  const rawMarkers = markers.map((at) =>
    length > 0 && at > 0 && at < 1 ? parameterAt(cubics, pieces, at * length) : at,
  );
  return {
    length,
    even: new Track(evenTable, markers, first, last),
    raw: new Track(rawTable, rawMarkers, first, last),
  };
}
