import { element } from '../ui/controls';
import { Keeper } from '../ui/keeper';
import { Board } from './board';
import { Gestures } from './gestures';
import { handlesOf } from './handles';
import { MOST_TEXT, readFile } from './transfer';
import { HZ, type Frame, type Problem, type Reply } from './protocol';
import { faultLines, inspection, problemList } from './report';
import { Simulator } from './simulator';
import starter from './starter.json?raw';
import { TextPane } from './text-pane';
import { Timeline } from './timeline';

interface Work {
  /** The text with its history, or just the text. */
  pane: object | string;
  /** The last text that could be shown, if that is not the present one. */
  good?: string;
  tick: number;
  length: number;
  playing: boolean;
}

/** Keeps the text, the canvas, the timeline and the worker in step. */
export class Editor {
  readonly pane: TextPane;
  readonly board: Board;
  readonly gestures: Gestures;
  readonly timeline: Timeline;
  readonly problems = element('div', { className: 'problems', role: 'alert' });
  readonly inspector = element('section', { className: 'inspector', ariaLabel: 'Selection' });
  /** What came of the last thing done, and what the worker has to say of the run. */
  readonly message = element('p', { className: 'message', role: 'status' });
  readonly notice = element('p', { className: 'message' });
  frame: Frame | undefined;
  /** The text that the canvas shows. */
  shownText: string | undefined;
  private readonly simulator: Simulator;
  private readonly keeper = new Keeper<Work>('kinema-editor');
  /** Set from a change of the text until that is kept. */
  private saving: ReturnType<typeof setTimeout> | undefined;
  /** After a scene is opened, the view is fitted to it as its first frame and its trajectories come. */
  private fitting = true;

  constructor(signal: AbortSignal) {
    const work = this.keeper.kept();
    this.simulator = new Simulator(
      (reply) => this.hear(reply),
      () => this.say('That took too long, and was stopped. The last scene that ran is shown.'),
      signal,
    );
    this.pane = new TextPane(work?.pane ?? starter, () => this.textChanged());
    this.board = new Board(signal);
    this.gestures = new Gestures(this.board, this.pane, () => this.selectionChanged());
    this.timeline = new Timeline(
      () => this.simulator.want({ tick: this.timeline.tick, length: this.timeline.length }),
      signal,
    );
    this.timeline.set(work ?? { playing: true });
    if (work?.good !== undefined) this.load((this.simulator.goodText = work.good));
    this.load(this.pane.text);
    this.board.canvas.addEventListener('pointerdown', () => (this.fitting = false));
    addEventListener('pagehide', () => this.keep(), { signal });
    signal.addEventListener('abort', () => {
      this.keep();
      this.pane.view.destroy();
    });
  }

  say(text: string): void {
    this.message.textContent = text;
  }

  /** Puts a scene in place of the present one, which Undo brings back. */
  open(text: string, seconds = this.timeline.length / HZ): void {
    if (text.length > MOST_TEXT)
      return this.say(
        `That scene is longer than the editor's limit of ${MOST_TEXT.toLocaleString('en')} characters.`,
      );
    this.fitting = true;
    this.board.selectedKey = '';
    this.board.selectedEntity = 0;
    this.pane.replace(text);
    this.timeline.set({ tick: 0, length: seconds * HZ });
    this.selectionChanged();
    this.say('Opened. Undo brings back what was here.');
    this.keep();
  }

  async openFiles(files: Iterable<File>): Promise<void> {
    try {
      const convert = await Promise.all([...files].map(readFile));
      if (convert.length > 0) this.simulator.send({ convert });
    } catch (error) {
      this.say((error as Error).message);
    }
  }

  private textChanged(): void {
    this.say('');
    this.load(this.pane.text);
    this.saving ??= setTimeout(() => this.keep(), 500);
  }

  private load(text: string): void {
    const handles = text.length > MOST_TEXT ? undefined : handlesOf(text);
    this.gestures.editable = handles !== undefined;
    this.board.handles = handles ?? this.board.handles;
    this.simulator.want({ text });
    this.showSelection();
  }

  private keep(): void {
    const { pane, shownText } = this;
    const { tick, length, playing } = this.timeline;
    const good = shownText === pane.text ? undefined : shownText;
    const edited = this.saving !== undefined;
    clearTimeout(this.saving);
    this.saving = undefined;
    if (
      !this.keeper.keep({ pane: pane.save(), good, tick, length, playing }, edited) &&
      !this.keeper.keep({ pane: pane.text, tick, length, playing }, edited)
    ) {
      this.say('The browser cannot keep this scene over a reload. Save it as a file.');
    }
  }

  private selectionChanged(): void {
    this.simulator.want({ selected: this.board.selectedEntity });
    this.showSelection();
  }

  private showSelection(): void {
    const parts = inspection(
      this.board.selectedEntity ? this.frame?.description : undefined,
      this.board.selected,
    );
    // Text that stays the same is left alone, so that it can be selected while the scene plays.
    if (parts.map((part) => part.textContent).join('') !== this.inspector.textContent)
      this.inspector.replaceChildren(...parts);
    this.board.refresh();
  }

  private showProblems(problems: readonly Problem[]): void {
    const goTo = (problem: Problem): void => {
      this.pane.reveal(this.pane.offsetOf(problem));
      this.pane.view.focus();
    };
    this.pane.mark(problems);
    this.problems.replaceChildren(...problemList(problems, goTo));
  }

  private hear(reply: Reply): void {
    if ('read' in reply) {
      if (!reply.problems.some(({ severity }) => severity === 'error')) this.shownText = reply.read;
      if (reply.read === this.pane.text) this.showProblems(reply.problems);
    } else if ('frame' in reply) {
      this.board.movers = (this.frame = reply.frame).movers;
      this.showSelection();
    } else if ('tracks' in reply) {
      this.board.showTracks(reply.tracks);
      this.notice.textContent = reply.notice;
      if (this.fitting && this.shownText === this.pane.text) this.board.fit();
      this.fitting &&= !reply.complete || this.shownText !== this.pane.text;
    } else if ('converted' in reply) {
      if (reply.converted !== undefined) this.open(reply.converted);
      const lines = faultLines(reply.problems);
      if (reply.leftOut.length > 0)
        lines.push(`One file opens at a time. Left out: ${reply.leftOut.join(', ')}`);
      if (lines.length > 0) this.say(lines.join('\n'));
    }
  }
}
