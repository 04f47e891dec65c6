import { StreamLanguage } from '@codemirror/language';
import { xml } from '@codemirror/legacy-modes/mode/xml';
import { Prec, Transaction } from '@codemirror/state';
import { EditorView } from 'codemirror';
import { button, buttons, element } from '../../ui/controls';
import { SceneDocument } from '../model/document';
import { difference, patternPath, patternsOf, setPattern } from '../model/patterns';
import { codeStyle } from './code-style';
import type { TextPane } from './text-pane';

/** Tabs for the scene's text and for each of its BulletML patterns, as XML. A pattern stays a string of the scene, whose history it shares. */
export class PatternPane {
  readonly element: HTMLElement;
  readonly view: EditorView;
  private readonly tabs = Object.assign(buttons(), { hidden: true });
  private readonly boxes: HTMLElement[];
  private names: string[] = [];
  /** The pattern that is shown, or nothing for the scene. */
  private chosen: string | undefined;

  constructor(private readonly pane: TextPane) {
    const keydown = ({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean => {
      if (!(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return false;
      if (shiftKey || key === 'y') pane.redo();
      else pane.undo();
      return true;
    };
    this.view = new EditorView({
      extensions: [
        codeStyle('The pattern, as XML'),
        StreamLanguage.define(xml),
        Prec.highest(EditorView.domEventHandlers({ keydown })),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) this.write();
        }),
      ],
    });
    this.boxes = [pane.view, this.view].map(({ dom }) => element('div', { className: 'code' }, dom));
    this.element = element('div', { className: 'texts' }, this.tabs, ...this.boxes);
    this.choose(undefined);
  }

  /** Follows the scene's text. */
  show(document: SceneDocument | undefined): void {
    const names = document ? patternsOf(document) : this.names;
    if (JSON.stringify(names) !== JSON.stringify(this.names))
      this.tabs.replaceChildren(
        ...[undefined, ...names].map((name) =>
          button(name === undefined ? 'Scene' : `${name}.xml`, () => this.choose(name)),
        ),
      );
    this.names = names;
    this.tabs.hidden = names.length === 0;
    if (!document || !names.includes(this.chosen!)) this.chosen = undefined;
    this.boxes.forEach((box, i) => (box.hidden = (this.chosen === undefined) !== (i === 0)));
    [...this.tabs.children].forEach(
      (tab, i) => (tab.ariaPressed = String(i === names.indexOf(this.chosen!) + 1)),
    );
    if (this.chosen === undefined) return;
    const [before, after] = [
      this.view.state.doc.toString(),
      (document!.get(patternPath(this.chosen)) as string).replace(/\r\n?/g, '\n'),
    ];
    if (before !== after)
      this.view.dispatch({
        changes: difference(before, after),
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
  }

  choose(name: string | undefined): void {
    this.chosen = name;
    this.show(SceneDocument.of(this.pane.text));
  }

  private write(): void {
    const changes = setPattern(
      SceneDocument.of(this.pane.text)!,
      this.chosen!,
      this.view.state.doc.toString(),
    );
    this.pane.view.dispatch({ changes, userEvent: 'input.type' });
  }
}
