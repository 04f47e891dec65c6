import { autocompletion } from '@codemirror/autocomplete';
import { history, historyField, isolateHistory, redo, undo } from '@codemirror/commands';
import { StreamLanguage } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type ChangeSet, type ChangeSpec, type Text, type Transaction } from '@codemirror/state';
import type { Fault } from '@kinema/ecs-core';
import { tags } from '@lezer/highlight';
import { EditorView } from 'codemirror';
import type { Revisable } from '../model/revision';
import type { Problem } from '../run/protocol';
import { codeStyle } from './code-style';
import { completeScene } from './completion';

/** Where the first of some changes begins, and whether that replaces the whole text. */
function reachOf(changes: ChangeSet): { from: number; isWhole: boolean } {
  const ranges: number[][] = [];
  changes.iterChangedRanges((from, to) => void ranges.push([from, to]));
  const [[from, to] = [0, 0]] = ranges;
  return { from, isWhole: to - from === changes.length };
}

export function offsetOf(text: Text, { line = 1, column = 1 }: Fault): number {
  const { from, to } = text.line(Math.min(line, text.lines));
  return Math.min(from + column - 1, to);
}

/** The scene's text, in CodeMirror. It is the one source of the scene, so its history is the canvas's too. */
export class TextPane implements Revisable {
  readonly view: EditorView;

  /** `saved` is what `save` returned, or a text. `insert` is that of `completeScene`. */
  constructor(saved: object | string, onChange: (isWhole: boolean) => void, insert: (name: string) => void) {
    const extensions = [
      codeStyle('The scene, as JSON'),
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
      autocompletion({ override: [completeScene(insert)], icons: false }),
      lintGutter(),
      EditorView.updateListener.of(
        ({ docChanged, changes }) => docChanged && onChange(reachOf(changes).isWhole),
      ),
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

  change(spec: ChangeSpec, amend = false): boolean {
    const steps: Transaction[] = [];
    if (amend) undo({ state: this.view.state, dispatch: (step) => steps.push(step) });
    const state = steps[0]?.state ?? this.view.state;
    const changes = state.changes(spec);
    const anchor = reachOf(changes).from;
    const step = {
      changes,
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor),
      annotations: isolateHistory.of('full'),
    };
    if (!changes.empty) steps.push(state.update(step));
    if (steps.length > 0) this.view.dispatch(steps);
    return !changes.empty;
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

  mark(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.map((problem) => {
      const from = offsetOf(state.doc, problem);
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
