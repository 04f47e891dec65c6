import type { Point } from '@kinema/movement-core';
import { element } from '../ui/controls';
import { Keeper } from '../ui/keeper';
import { SceneDocument, type Path } from './model/document';
import { Draft } from './model/draft';
import { inPattern, patternsOf } from './model/patterns';
import { deleteThing, setField } from './model/references';
import { addComponent, palette } from './model/templates';
import { Preview } from './preview';
import { HZ, type Frame, type Problem, type Reply } from './run/protocol';
import starter from './starter.json?raw';
import { Board } from './view/board';
import { Gestures } from './view/gestures';
import { Inspector } from './view/inspector';
import { Marks } from './view/marks';
import { PatternPane } from './view/pattern-pane';
import { faultLines, problemList } from './view/report';
import { offsetOf, TextPane } from './view/text-pane';
import { Timeline } from './view/timeline';
import { ToolBox } from './view/tool-box';
import { MOST_TEXT, readFile } from './view/transfer';

interface Work {
  /** The text with its history, or just the text. */
  pane: object | string;
  /** The last text that could be shown, if that is not the present one. */
  good?: string;
  /** The name of the file that was opened, without its ending. */
  stem?: string;
  tick: number;
  /** In ticks. It holds for a text that states none. */
  length: number;
  playing: boolean;
}

/** Keeps the text, the canvas, the timeline and the inspector in step. */
export class Editor {
  readonly pane: TextPane;
  readonly patterns: PatternPane;
  readonly board: Board;
  readonly tools: ToolBox;
  readonly gestures: Gestures;
  readonly timeline: Timeline;
  readonly inspector: Inspector;
  readonly preview: Preview;
  readonly problems = element('div', { className: 'problems', role: 'alert' });
  /** What came of the last thing done. */
  readonly message = element('p', { className: 'message', role: 'status' });
  /** The text, unless it is no JSON object. */
  document: SceneDocument | undefined;
  onChange: (() => void) | undefined;
  private readonly marks: Marks;
  private readonly keeper = new Keeper<Work>('kinema-editor');
  /** What the inspector edits. */
  private source: Path | undefined;
  private stem: string | undefined;
  /** Set from a change of the text until that is kept. */
  private saving: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    const work = this.keeper.kept();
    const board = (this.board = new Board(signal));
    const pane = (this.pane = new TextPane(
      work?.pane ?? starter,
      (isWhole) => this.textChanged(isWhole),
      (name) => this.insert(name),
    ));
    this.preview = new Preview(
      board,
      {
        read: (problems) => this.showProblems(problems),
        framed: () => this.showValues(),
        converted: (reply) => this.openConverted(reply),
        hung: () => {
          this.showProblems([]);
          this.say('That took too long, and was stopped. The last scene that ran is shown.');
        },
      },
      signal,
    );
    this.patterns = new PatternPane(pane);
    this.tools = new ToolBox(board, pane, {
      say: (text) => this.say(text),
      drawn: () => this.chooseAlone(['entities', this.document!.entries.length - 1]),
      needMap: () => void (this.document?.get(['maps']) ?? this.insert('Tile map')),
    });
    this.gestures = new Gestures(board, pane, this.tools, {
      choose: (source, entity) => this.choose(source, entity),
      delete: () => this.deleteChosen(),
    });
    this.marks = new Marks(pane, (index, seeks) => {
      if (seeks)
        this.timeline.set({
          tick: Math.ceil((this.document!.get(['entities', index, 'at']) as number) * HZ),
          playing: false,
        });
      this.chooseAlone(['entities', index]);
    });
    this.timeline = new Timeline(
      this.marks.element,
      () => this.preview.want({ tick: this.timeline.tick, length: this.timeline.length }),
      (seconds) => this.edit((draft) => draft.set(['length'], seconds)),
      signal,
    );
    this.inspector = new Inspector({
      set: (path, value) => this.edit((draft) => setField(draft, path, value)),
      delete: () => this.deleteChosen(),
      add: (name) => this.edit((draft) => addComponent(draft, this.source!, name, this.placeOfChosen())),
      choose: (source) => this.chooseAlone(source),
    });
    this.stem = work?.stem;
    this.timeline.set(work ?? { playing: true });
    if (work?.good !== undefined) this.load((this.preview.simulator.goodText = work.good), true);
    this.load(pane.text, true);
    board.canvas.addEventListener('pointerdown', () => (this.preview.fitting = false));
    addEventListener('pagehide', () => this.keep(), { signal });
    signal.addEventListener('abort', () => {
      this.keep();
      for (const { view } of [pane, this.patterns]) view.destroy();
    });
  }

  get frame(): Frame | undefined {
    return this.preview.frame;
  }

  get shownText(): string | undefined {
    return this.preview.shownText;
  }

  get isBroken(): boolean {
    return !this.document || this.preview.hasFailed;
  }

  /** What to call the file: as the one that was opened, or else as the scene. */
  get fileStem(): string {
    const name = this.document?.get(['name']);
    return this.stem ?? (typeof name === 'string' && name.trim() ? name.trim() : 'scene');
  }

  say(text: string): void {
    this.message.textContent = text;
  }

  /** Puts a scene in place of the present one, which Undo brings back. */
  open(text: string, stem?: string): void {
    if (text.length > MOST_TEXT)
      return this.say(
        `That scene is longer than the editor's limit of ${MOST_TEXT.toLocaleString('en')} characters.`,
      );
    this.pane.replace(text);
    this.stem = stem;
    this.board.fit();
    this.timeline.set({ tick: 0 });
    this.say('Opened. Undo brings back what was here.');
    this.keep();
  }

  async openFiles(files: Iterable<File>): Promise<void> {
    try {
      const convert = await Promise.all([...files].map(readFile));
      if (convert.length > 0) this.preview.simulator.send({ convert });
    } catch (error) {
      this.say((error as Error).message);
    }
  }

  /** Changes the scene's data, as one step of the history. */
  edit(change: (draft: Draft) => unknown): void {
    if (!this.document) return this.say('The text has an error. Mend it first, or undo.');
    const draft = new Draft(this.document);
    this.preview.fitting = false;
    change(draft);
    this.pane.change(draft.changes);
  }

  /** Adds a thing of the palette in the middle of the view, and chooses it. While the scene plays, only a wave takes the time shown. */
  insert(name: string): void {
    const { tick, playing } = this.timeline;
    const seconds = playing && name !== 'Wave' ? 0 : Math.floor((10 * tick) / HZ) / 10;
    let source: Path | undefined;
    this.edit((draft) => (source = palette[name](draft, this.board.freePlace(), seconds)));
    if (source) this.chooseAlone(source);
  }

  private deleteChosen(): void {
    const { source } = this;
    if (!source || !['entities', 'paths', 'routes'].includes(source[0] as string)) return;
    this.chooseAlone(undefined);
    this.edit((draft) => deleteThing(draft, source));
  }

  private choose(source: Path | undefined, entity = 0): void {
    const { board, document } = this;
    const node = source && document?.nodeAt(source);
    [this.source, board.selectedEntity, board.selectedSource] = [
      source,
      entity,
      source ? JSON.stringify(source) : '',
    ];
    // A handle is more exact than its entry.
    const shown =
      (document && board.selected?.node) || (node?.parent?.type === 'property' ? node.parent : node);
    if (shown) this.pane.reveal(shown.offset + shown.length, shown.offset);
    this.preview.want({ selected: entity });
    this.showChosen();
  }

  private chooseAlone(source: Path | undefined): void {
    this.board.selectedKey = '';
    this.choose(source);
  }

  private placeOfChosen(): Point {
    const { x, y } =
      this.board.movers.find(({ source }) => source === this.board.selectedSource) ?? this.board.freePlace();
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** `isWhole` is true when all the text was replaced, as by opening a scene or by undoing that. */
  private textChanged(isWhole: boolean): void {
    this.say('');
    if (isWhole) {
      [this.preview.fitting, this.board.selectedKey, this.stem] = [true, '', undefined];
      [this.source, this.board.selectedEntity, this.board.selectedSource] = [undefined, 0, ''];
      this.tools.choose('Select');
    }
    this.load(this.pane.text, !isWhole);
    this.onChange?.();
    this.saving ??= setTimeout(() => this.keep(), 500);
  }

  private load(text: string, keepsLength: boolean): void {
    const { timeline } = this;
    const hadLength = this.document?.statedLength !== undefined;
    const document = (this.document = text.length > MOST_TEXT ? undefined : SceneDocument.of(text));
    this.gestures.editable = document !== undefined;
    if (document) {
      const least = keepsLength && !hadLength ? timeline.length : 0;
      timeline.set({
        length: (document.statedLength ?? 0) * HZ || Math.max(document.neededLength * HZ, least),
      });
      this.board.showDocument(document);
    }
    this.patterns.show(document);
    this.preview.want({ text, selected: this.board.selectedEntity });
    this.showChosen();
  }

  private keep(): void {
    const { pane, shownText, stem } = this;
    const { tick, length, playing } = this.timeline;
    const good = shownText === pane.text ? undefined : shownText;
    const edited = this.saving !== undefined;
    clearTimeout(this.saving);
    this.saving = undefined;
    if (
      !this.keeper.keep({ pane: pane.save(), good, stem, tick, length, playing }, edited) &&
      !this.keeper.keep({ pane: pane.text, stem, tick, length, playing }, edited)
    ) {
      this.say('The browser cannot keep this scene over a reload. Save it as a file.');
    }
  }

  private showChosen(): void {
    const { document, source } = this;
    this.inspector.show(document, source);
    this.marks.show(
      document,
      this.timeline.length / HZ,
      source?.[0] === 'entities' ? (source[1] as number) : -1,
    );
    this.showValues();
  }

  private showValues(): void {
    this.inspector.showValues(
      this.board.selectedEntity ? this.frame?.description : undefined,
      this.board.selected,
    );
    this.board.refresh();
  }

  private showProblems(problems: readonly Problem[]): void {
    const goTo = (problem: Problem): void => {
      const inner = inPattern(problem);
      this.patterns.choose(inner?.pattern);
      const { view } = inner ? this.patterns : this.pane;
      view.focus();
      view.dispatch({
        selection: { anchor: offsetOf(view.state.doc, inner ?? problem) },
        scrollIntoView: true,
      });
    };
    this.pane.mark(problems);
    this.problems.replaceChildren(...problemList(problems, goTo));
  }

  private openConverted({
    converted,
    name,
    isPattern,
    problems,
    leftOut,
  }: Extract<Reply, { converted: unknown }>): void {
    if (converted !== undefined) this.open(converted, name.replace(/\.[^.]*$/, ''));
    if (converted !== undefined && isPattern && this.document)
      this.patterns.choose(patternsOf(this.document)[0]);
    const lines = faultLines(problems);
    if (leftOut.length > 0) lines.push(`One file opens at a time. Left out: ${leftOut.join(', ')}`);
    if (lines.length > 0) this.say(lines.join('\n'));
  }
}
