import type { Point } from '@kinema/movement-core';

/** What a press on the canvas does, in place of choosing and moving. Its points are the scene's. */
export interface Tool {
  /** `reach` is how near, in the scene's pixels, a press must be to count as on a thing. */
  down(at: Point, reach: number): void;
  drag(at: Point): void;
  /** Takes back the press that is under way. */
  cancel(): void;
}
