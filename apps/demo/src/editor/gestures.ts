import type { Point } from '@kinema/movement-core';
import type { Board } from './board';
import { addPoint, deletePoint, split } from './edits';
import { HandleMotion } from './handle-motion';
import { strideOf, type Handle } from './handles';
import { curvesOf } from './paint';
import type { TextPane } from './text-pane';

const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Turns what is done on the canvas into changes of the text, the view or the selection. */
export class Gestures {
  /** False while the text is not JSON: the handles that are shown then belong to an earlier one. */
  editable = true;
  private readonly pointers = new Map<number, Point>();
  private drag: { from: Point; motion: HandleMotion | undefined; moved: boolean } | undefined;
  private nudge: HandleMotion | undefined;

  constructor(
    private readonly board: Board,
    private readonly pane: TextPane,
    private readonly onSelect: () => void,
  ) {
    const { canvas } = board;
    const placeOf = ({ offsetX: x, offsetY: y }: MouseEvent): Point => ({ x, y });
    canvas.onpointerdown = (event) => this.down(event, placeOf(event));
    canvas.onpointermove = (event) => this.move(event, placeOf(event));
    canvas.onpointerup = canvas.onpointercancel = (event) => this.up(event, placeOf(event));
    canvas.ondblclick = (event) => this.addAt(placeOf(event));
    canvas.onkeydown = (event) => void (this.key(event) && event.preventDefault());
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      board.zoom(
        2 ** Math.min(Math.max(-event.deltaY / (event.ctrlKey || event.deltaMode ? 60 : 400), -0.5), 0.5),
        placeOf(event),
      );
    };
    canvas.addEventListener('wheel', wheel, { passive: false });
  }

  /** Adds a point after the selected one, or after one that is given, and selects it. */
  add(handle = this.board.selected, t?: number, at?: Point): void {
    if (!this.editable || !handle?.chain) return;
    const { changes, after, by } = addPoint(this.pane.text, handle, t, at);
    this.pane.change(changes);
    this.select(after.key.replace(/\d+(?=\]$)/, (index) => String(Number(index) + by)));
  }

  delete(): void {
    const handle = this.board.selected;
    const changes = this.editable && handle?.chain ? deletePoint(this.pane.text, handle) : [];
    if (changes.length === 0) return;
    this.pane.change(changes);
    this.select('');
  }

  private select(key: string): void {
    this.board.selectedKey = key;
    const node = this.editable && this.board.selected?.node;
    if (node) this.pane.reveal(node.offset, node.offset + node.length);
    this.onSelect();
  }

  private handleAt(at: Point, { pointerType }: PointerEvent): Handle | undefined {
    return this.editable
      ? this.board.nearest(this.board.handles.all, at, pointerType === 'touch' ? 22 : 10)
      : undefined;
  }

  private down(event: PointerEvent, at: Point): void {
    this.board.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    const handle = event.button === 0 ? this.handleAt(at, event) : undefined;
    this.drag =
      this.pointers.size === 1
        ? { from: at, motion: handle && new HandleMotion(handle, this.pane), moved: false }
        : undefined;
    if (this.drag && handle) this.select(handle.key);
  }

  private move(event: PointerEvent, at: Point): void {
    const { board, drag, pointers } = this;
    const last = pointers.get(event.pointerId);
    if (!last) return void (board.canvas.style.cursor = this.handleAt(at, event) ? 'move' : '');
    if (drag && !drag.moved && Math.hypot(at.x - drag.from.x, at.y - drag.from.y) < 3) return;
    const other = [...pointers.values()].find((each) => each !== last);
    pointers.set(event.pointerId, at);
    if (other) {
      board.zoom(
        Math.hypot(at.x - other.x, at.y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1),
        other,
      );
    } else if (drag?.motion) {
      const { motion, from } = drag;
      const along = (axis: 'x' | 'y'): number =>
        this.snap(motion.handle[axis] + (at[axis] - from[axis]) / board.camera.scale);
      motion.moveTo({ x: along('x'), y: along('y') });
    } else {
      board.pan(at.x - last.x, at.y - last.y);
    }
    if (drag) drag.moved = true;
  }

  private up({ pointerId, type }: PointerEvent, at: Point): void {
    const { board, drag } = this;
    this.pointers.delete(pointerId);
    this.drag = undefined;
    if (!drag || drag.moved || type === 'pointercancel') return;
    // An entity often stands on a handle, so a click takes both.
    board.selectedEntity = board.nearest(board.movers, at, 8)?.entity ?? 0;
    this.select(drag.motion?.handle.key ?? '');
  }

  /** To whole pixels, or finer where the view is close enough to tell. */
  private snap(value: number): number {
    const { scale } = this.board.camera;
    return Number(value.toFixed(scale > 30 ? 2 : scale > 3 ? 1 : 0));
  }

  /** Adds a point where a path, a route or the way between two `moveTo` targets was double-clicked. */
  private addAt(at: Point): void {
    const spots = this.board.handles.chains.flatMap((chain) =>
      curvesOf(chain).flatMap((curve, i) => {
        const length = curve
          .slice(1)
          .reduce((sum, { x, y }, k) => sum + Math.hypot(x - curve[k].x, y - curve[k].y), 0);
        const count = Math.min(Math.ceil((length * this.board.camera.scale) / 3), 2000);
        return Array.from({ length: count }, (_, k) => (k + 0.5) / count).map((t) => ({
          ...split(curve, t)[curve.length - 1],
          t,
          handle: chain.handles[i * strideOf(chain)],
        }));
      }),
    );
    const spot = this.board.nearest(spots, at, 12);
    if (spot) this.add(spot.handle, spot.t, { x: this.snap(spot.x), y: this.snap(spot.y) });
  }

  /** Returns true if the key was for the canvas. */
  private key({ key, shiftKey, ctrlKey, metaKey, repeat }: KeyboardEvent): boolean {
    const { board, pane } = this;
    const { selected, handles, movers } = board;
    const arrow = arrows[key];
    const next = <T>(list: readonly T[], index: number, back: boolean): T | undefined =>
      list.at(back ? Math.max(index, 0) - 1 : (index + 1) % list.length);
    if (ctrlKey || metaKey) return false;
    if (key === 'Escape' && this.drag?.motion) this.drag.motion.cancel();
    else if (arrow && selected && this.editable) {
      const step = shiftKey ? 10 : 1;
      if (!repeat || !this.nudge?.live || this.nudge.handle.key !== selected.key)
        this.nudge = new HandleMotion(selected, pane);
      this.nudge.moveTo({ x: selected.x + arrow.x * step, y: selected.y + arrow.y * step });
    } else if (arrow) board.pan(-arrow.x * 40, -arrow.y * 40);
    else if (key === '[' || key === ']')
      this.select(next(handles.all, handles.all.indexOf(selected!), key === '[')?.key ?? '');
    else if (key === ',' || key === '.') {
      board.selectedEntity =
        next(
          movers,
          movers.findIndex(({ entity }) => entity === board.selectedEntity),
          key === ',',
        )?.entity ?? 0;
      this.onSelect();
    } else if (key === 'Escape') this.select('');
    else if (key === 'Insert' || key === 'Enter') this.add();
    else if (key === 'Delete' || key === 'Backspace') this.delete();
    else if ('+=-'.includes(key)) board.zoom(key === '-' ? 0.8 : 1.25);
    else return false;
    return true;
  }
}
