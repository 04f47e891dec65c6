import { element } from '../../ui/controls';
import type { SceneDocument } from '../model/document';
import { Draft } from '../model/draft';
import { Revision, type Revisable } from '../model/revision';

const [LANES, MOST_MARKS] = [3, 1000];
/** The share of the timeline within which two marks go in different lanes. */
const CROWDED = 0.025;

/** A mark above the timeline for each entry that has a time. A click chooses the entry, and a drag or an arrow key changes its time. */
export class Marks {
  readonly element = element('div', { className: 'marks' });
  private document: SceneDocument | undefined;
  private seconds = 1;
  private timed: SceneDocument['timed'] = [];
  private drag:
    { from: number; move: (pixels: number) => void; revision: Revision; moved: boolean } | undefined;

  constructor(
    private readonly pane: Revisable,
    private readonly onChoose: (index: number, seeks: boolean) => void,
  ) {}

  /** Without a document the marks stay, and cannot be moved. */
  show(document: SceneDocument | undefined, seconds: number, chosen: number): void {
    const strip = this.element;
    [this.document, this.seconds, strip.inert] = [document, seconds, !document];
    if (!document) return;
    this.timed = document.timed.slice(0, MOST_MARKS);
    while (strip.children.length > this.timed.length) strip.lastChild!.remove();
    while (strip.children.length < this.timed.length) strip.append(this.mark(strip.children.length));
    const ends = new Array<number>(LANES).fill(-Infinity);
    for (const [k, { index, at }] of [...this.timed.entries()].sort(([, a], [, b]) => a.at - b.at)) {
      const share = Math.min(at / seconds, 1);
      const free = ends.findIndex((end) => share - end > CROWDED);
      const lane = free < 0 ? ends.indexOf(Math.min(...ends)) : free;
      const [mark, name] = [strip.children[k] as HTMLElement, document.nameOf(index)];
      ends[lane] = share;
      Object.assign(mark, {
        ariaLabel: `Start of ${name}`,
        title: `${name} at ${at} s`,
        ariaValueNow: at,
        ariaValueMax: seconds,
      });
      Object.assign(mark.style, { left: `${100 * share}%`, bottom: `${(100 * lane) / LANES}%` });
      mark.classList.toggle('chosen', index === chosen);
    }
  }

  private mark(k: number): HTMLElement {
    const mark = element('div', { role: 'slider', tabIndex: 0, ariaValueMin: '0' });
    mark.onpointerdown = ({ pointerId, clientX, button }) => {
      if (button !== 0) return;
      const [revision, perPixel] = [new Revision(this.pane), this.seconds / this.element.clientWidth];
      const shift = this.shifter(k, revision);
      mark.setPointerCapture(pointerId);
      this.drag = { from: clientX, move: (pixels) => shift(pixels * perPixel), revision, moved: false };
      this.onChoose(this.timed[k].index, false);
    };
    mark.onpointermove = ({ clientX }) => {
      const { drag } = this;
      if (drag && (drag.moved ||= Math.abs(clientX - drag.from) >= 3)) drag.move(clientX - drag.from);
    };
    mark.onpointerup = mark.onpointercancel = () => {
      if (this.drag?.moved === false) this.onChoose(this.timed[k].index, true);
      this.drag = undefined;
    };
    mark.onkeydown = (event) => {
      const way = ['ArrowLeft', '', 'ArrowRight'].indexOf(event.key) - 1;
      if (event.key === 'Escape') this.drag?.revision.cancel();
      else if (event.key === 'Enter') this.onChoose(this.timed[k].index, true);
      else if (Math.abs(way) === 1)
        this.shifter(k, new Revision(this.pane))(way * (event.shiftKey ? 1 : 0.1));
      else return;
      event.preventDefault();
    };
    return mark;
  }

  /** Returns the way to move a mark by some seconds from where it is now, to a tenth. */
  private shifter(k: number, revision: Revision): (by: number) => void {
    const [{ index, at }, { document, seconds }] = [this.timed[k], this];
    return (by) => {
      const to = Number(Math.min(Math.max(at + by, 0), seconds).toFixed(1));
      revision.to(new Draft(document!).set(['entities', index, 'at'], to).changes);
    };
  }
}
