import type { Point } from '@kinema/movement-core';
import { getNodePath } from 'jsonc-parser';
import type { Path } from '../model/document';
import { strideOf, type Handle } from '../model/handles';
import { addPoint, deletePoint, moveHandle, split } from '../model/point-edits';
import { Revision, type Revisable } from '../model/revision';
import type { Tool } from '../model/tool';
import type { Board } from './board';
import { curvesOf } from './paint';
import type { ToolBox } from './tool-box';

/** A handle that is being moved, as it was in the text at the start. */
interface Grip {
  handle: Handle;
  revision: Revision;
  /** The starts that lie on it, if it is a route's point. They go along. */
  riders: Handle[];
}

const moveGrip = ({ handle, revision, riders }: Grip, to: Point): void =>
  revision.to([handle, ...riders].flatMap((each) => moveHandle(each, to)));

/** CSS pixels within which a press is on a thing. */
const reachOf = ({ pointerType }: Partial<PointerEvent>): number => (pointerType === 'touch' ? 22 : 10);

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
  private drag: { from: Point; grip?: Grip; tool?: Tool; moved: boolean } | undefined;
  private nudge: Grip | undefined;

  constructor(
    private readonly board: Board,
    private readonly pane: Revisable,
    private readonly tools: ToolBox,
    private readonly actions: { choose(source: Path | undefined, entity: number): void; delete(): void },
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
    if (!handle?.chain) return this.actions.delete();
    const changes = this.editable ? deletePoint(this.pane.text, handle) : [];
    if (changes.length === 0) return;
    this.pane.change(changes);
    this.select('');
  }

  /** Chooses a handle, and an entity if one is given. The inspector edits what made the entity, or else what the handle belongs to. */
  private select(key: string, mover?: Board['movers'][number]): void {
    this.board.selectedKey = key;
    const path = this.editable && this.board.selected ? getNodePath(this.board.selected.node) : undefined;
    const owner = path?.[0] === 'entities' ? path.slice(0, 2) : path;
    this.actions.choose(mover?.source ? (JSON.parse(mover.source) as Path) : owner, mover?.entity ?? 0);
  }

  /** Where handles lie on one another, an anchor comes before its controls, unless Shift is held. */
  private handleAt(at: Point, event: Partial<PointerEvent>): Handle | undefined {
    const rank = ({ role }: Handle): number => Number((role === 'control') !== Boolean(event.shiftKey));
    const handles = this.editable ? [...this.board.handles.all].sort((a, b) => rank(a) - rank(b)) : [];
    return this.board.nearest(handles, at, reachOf(event));
  }

  private grip(handle: Handle): Grip {
    const isOn = ({ role, x, y }: Handle): boolean => role === 'start' && x === handle.x && y === handle.y;
    const riders = handle.key.startsWith('routes') ? this.board.handles.all.filter(isOn) : [];
    return { handle, riders, revision: new Revision(this.pane) };
  }

  private placeOf(at: Point): Point {
    const { x, y } = this.board.camera.toScene(at);
    return { x: this.snap(x), y: this.snap(y) };
  }

  private down(event: PointerEvent, at: Point): void {
    const { board, tools } = this;
    board.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    // A second finger makes it a pinch.
    this.drag?.tool?.cancel();
    this.drag = this.pointers.size === 1 ? { from: at, moved: false } : undefined;
    if (!this.drag || event.button !== 0) return;
    if (tools.tool && this.editable)
      return (this.drag.tool = tools.tool).down(this.placeOf(at), reachOf(event) / board.camera.scale);
    const handle = this.handleAt(at, event);
    this.drag.grip = handle && this.grip(handle);
    if (handle) this.select(handle.key);
  }

  private move(event: PointerEvent, at: Point): void {
    const { board, drag, pointers } = this;
    const last = pointers.get(event.pointerId);
    if (!last)
      return void (board.canvas.style.cursor = this.tools.tool
        ? 'crosshair'
        : this.handleAt(at, event)
          ? 'move'
          : '');
    if (drag && !drag.moved && Math.hypot(at.x - drag.from.x, at.y - drag.from.y) < 3) return;
    const other = [...pointers.values()].find((each) => each !== last);
    pointers.set(event.pointerId, at);
    if (other) {
      board.zoom(
        Math.hypot(at.x - other.x, at.y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1),
        other,
      );
    } else if (drag?.grip) {
      const { handle } = drag.grip;
      const along = (axis: 'x' | 'y'): number =>
        this.snap(handle[axis] + (at[axis] - drag.from[axis]) / board.camera.scale);
      moveGrip(drag.grip, { x: along('x'), y: along('y') });
    } else if (drag?.tool) drag.tool.drag(this.placeOf(at));
    else board.pan(at.x - last.x, at.y - last.y);
    if (drag) drag.moved = true;
  }

  private up(event: PointerEvent, at: Point): void {
    const { board, drag } = this;
    this.pointers.delete(event.pointerId);
    this.drag = undefined;
    if (!drag || drag.moved || drag.tool || event.type === 'pointercancel') return;
    // An entity often stands on a handle, so a click takes both. A map is only a background to a handle.
    const mover = drag.grip ? board.nearest(board.movers, at, 8) : board.moverAt(at, reachOf(event));
    this.select(drag.grip?.handle.key ?? '', mover);
  }

  /** To whole pixels, or finer where the view is close enough to tell. */
  private snap(value: number): number {
    const { scale } = this.board.camera;
    return Number(value.toFixed(scale > 30 ? 2 : scale > 3 ? 1 : 0));
  }

  /** Adds a point where a path, a route or the way between two `moveTo` targets was double-clicked. */
  private addAt(at: Point): void {
    if (this.tools.tool || this.handleAt(at, {})) return;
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
    const { board } = this;
    const { selected, handles, movers } = board;
    const arrow = arrows[key];
    const next = <T>(list: readonly T[], index: number, back: boolean): T | undefined =>
      list.at(back ? Math.max(index, 0) - 1 : (index + 1) % list.length);
    if (ctrlKey || metaKey) return false;
    const held = this.drag?.grip?.revision ?? this.drag?.tool;
    if (key === 'Escape' && held) held.cancel();
    else if ((key === 'Escape' || key === 'Enter') && this.tools.tool) this.tools.choose('Select');
    else if (arrow && selected && this.editable) {
      const step = shiftKey ? 10 : 1;
      if (!repeat || !this.nudge?.revision.live || this.nudge.handle.key !== selected.key)
        this.nudge = this.grip(selected);
      moveGrip(this.nudge, { x: selected.x + arrow.x * step, y: selected.y + arrow.y * step });
    } else if (arrow) board.pan(-arrow.x * 40, -arrow.y * 40);
    else if (key === '[' || key === ']')
      this.select(next(handles.all, handles.all.indexOf(selected!), key === '[')?.key ?? '');
    else if (key === ',' || key === '.') {
      const index = movers.findIndex(({ entity }) => entity === board.selectedEntity);
      this.select('', next(movers, index, key === ','));
    } else if (key === 'Escape') this.select('');
    else if (key === 'Insert' || key === 'Enter') this.add();
    else if (key === 'Delete' || key === 'Backspace') this.delete();
    else if ('+=-'.includes(key)) board.zoom(key === '-' ? 0.8 : 1.25);
    else return false;
    return true;
  }
}
