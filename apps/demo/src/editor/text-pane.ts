import { autocompletion } from '@codemirror/autocomplete';
import { history, historyField, isolateHistory, redo, undo } from '@codemirror/commands';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Transaction } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { completeScene } from './completion';
import type { Change } from './edits';
import type { Problem } from './protocol';

const colors = HighlightStyle.define([
  { tag: tags.string, color: '#b5e88f' },
  { tag: tags.propertyName, color: '#8fd8ff' },
  { tag: [tags.number, tags.atom], color: '#ffc66b' },
  { tag: tags.comment, color: '#8491b5', fontStyle: 'italic' },
]);

/** The scene's text, in CodeMirror. It is the one source of the scene, so its history is the canvas's too. */
export class TextPane {
  readonly view: EditorView;

  /** `saved` is what `save` returned, or a text. */
  constructor(saved: object | string, onChange: () => void) {
    const extensions = [
      basicSetup,
      history({ minDepth: 1000 }),
      // This mode of JavaScript's knows comments, which the JSON grammar does not.
      StreamLanguage.define({
        ...json,
        tokenTable: { property: tags.propertyName },
        languageData: {
          ...json.languageData,
          commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
        },
      }),
      syntaxHighlighting(colors),
      autocompletion({ override: [completeScene], icons: false }),
      lintGutter(),
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ 'aria-label': 'The scene, as JSON' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
    const state =
      typeof saved === 'string'
        ? EditorState.create({ doc: saved, extensions })
        : EditorState.fromJSON(saved, { extensions }, { history: historyField });
    this.view = new EditorView({ state });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** The text with its history. */
  save(): object {
    return this.view.state.toJSON({ history: historyField }) as object;
  }

  /** Makes some changes as one step of the history. With `amend`, they take the place of the last step, as in a drag. */
  change(changes: Change[], amend = false): void {
    const steps: Transaction[] = [];
    if (amend) undo({ state: this.view.state, dispatch: (step) => steps.push(step) });
    const state = steps[0]?.state ?? this.view.state;
    const anchor = Math.min(...changes.map(({ from }) => from));
    steps.push(
      state.update({
        changes,
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor),
        annotations: isolateHistory.of('full'),
      }),
    );
    this.view.dispatch(steps);
  }

  replace(text: string): void {
    if (text !== this.text)
      this.change([{ from: 0, to: this.view.state.doc.length, insert: text.replace(/^\uFEFF/, '') }]);
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  reveal(from: number, to = from): void {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }

  offsetOf({ line = 1, column = 1 }: Problem): number {
    const { from, to } = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    return Math.min(from + column - 1, to);
  }

  mark(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.map((problem) => {
      const from = this.offsetOf(problem);
      const token = /^(?:"[^"\n]*"|[\w.+-]+|.)?/.exec(state.sliceDoc(from, from + 80))![0];
      return {
        from,
        to: from + token.length,
        severity: problem.severity,
        message: `${problem.path} ${problem.message}`.trim(),
      };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
