import type { Point } from '@kinema/movement-core';
import { SceneDocument } from './document';
import { Draft } from './draft';
import { Revision, type Revisable } from './revision';
import { addFollower } from './templates';
import type { Tool } from './tool';

/** `pull` is the way from it to its next control, if it was dragged out. */
interface Anchor extends Point {
  pull?: Point;
}

/** The points of cubic curves through some anchors. Where none was pulled, the curve heads from the anchor before to the one after. */
function curveThrough(anchors: readonly Anchor[], isClosed: boolean): Point[] {
  const neighbour = (i: number): Anchor =>
    isClosed ? anchors.at(i % anchors.length)! : anchors[Math.min(Math.max(i, 0), anchors.length - 1)];
  const stops = isClosed ? [...anchors, anchors[0]] : anchors;
  const tenths = (value: number): number => Number(value.toFixed(1));
  const points = stops.flatMap(({ x, y, pull }, i) => {
    const [before, after] = [neighbour(i - 1), neighbour(i + 1)];
    const way = pull ?? { x: (after.x - before.x) / 6, y: (after.y - before.y) / 6 };
    return [-1, 0, 1].map((side) =>
      side ? { x: tenths(x + side * way.x), y: tenths(y + side * way.y) } : { x, y },
    );
  });
  return points.slice(1, -1);
}

/** Draws a path or a route, a point for each press. From its second point on, an entity follows it. */
export class Pen implements Tool {
  /** What was drawn, by the text that it gave, so that drawing goes on after an undo. */
  private readonly strokes = new Map<string, { name: string; anchors: Anchor[] }>();
  private press: { revision: Revision; redraw: (pull: Point) => void; at: Point } | undefined;

  constructor(
    private readonly section: 'paths' | 'routes',
    private readonly pane: Revisable,
    private readonly onDone: () => void,
  ) {}

  down(at: Point, reach: number): void {
    const { section, pane } = this;
    const document = SceneDocument.of(pane.text)!;
    const stem = section === 'paths' ? 'curve' : 'route';
    const { name, anchors } = this.strokes.get(pane.text) ?? { name: document.freshName(stem), anchors: [] };
    const isOn = (anchor?: Point): boolean =>
      !!anchor && Math.hypot(anchor.x - at.x, anchor.y - at.y) < reach;
    const isClosed = anchors.length > 2 && isOn(anchors[0]);
    this.press = undefined;
    if (isOn(anchors.at(-1))) return anchors.length > 1 ? this.onDone() : undefined;
    const revision = new Revision(pane);
    const redraw = (pull?: Point): void => {
      const drawn = isClosed ? anchors : [...anchors, { ...at, pull }];
      const draft = new Draft(document).set(
        [section, name],
        section === 'paths'
          ? { points: curveThrough(drawn, isClosed) }
          : { mode: isClosed ? 'loop' : 'pingPong', points: drawn.map(({ x, y }) => ({ x, y })) },
      );
      if (drawn.length === 2) addFollower[section](draft, name, { x: drawn[0].x, y: drawn[0].y });
      if (isClosed && section === 'paths')
        draft.set(['entities', document.entries.length - 1, 'components', 'BezierPath', 'end'], 'loop');
      revision.to(draft.changes);
      if (revision.live) this.strokes.set(pane.text, { name, anchors: drawn });
    };
    redraw();
    if (isClosed) this.onDone();
    else this.press = { revision, redraw, at };
  }

  drag({ x, y }: Point): void {
    if (this.section === 'paths') this.press?.redraw({ x: x - this.press.at.x, y: y - this.press.at.y });
  }

  cancel(): void {
    this.press?.revision.cancel();
  }
}
