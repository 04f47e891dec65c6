import { Editor } from '../editor/editor';
import { examples } from '../editor/examples';
import { palette } from '../editor/model/templates';
import { fileBar } from '../editor/view/file-bar';
import { fromLink } from '../editor/view/transfer';
import { button, buttons, element } from '../ui/controls';
import type { Page } from './page';

/** The keys that work wherever the focus is, unless what has it has a use for them. */
function listenToKeys({ pane, timeline }: Editor, signal: AbortSignal): void {
  const keydown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, shiftKey, repeat } = event;
    const isIn = (selector: string): boolean => (event.target as Element).closest(selector) !== null;
    if (isIn('.cm-editor, input[type=number], input[type=text]')) return;
    if (key === ' ' && !isIn('button, select, input[type=checkbox]')) {
      if (!repeat) timeline.set({ playing: !timeline.playing });
    } else if (!(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return;
    else if (shiftKey || key === 'y') pane.redo();
    else pane.undo();
    event.preventDefault();
  };
  addEventListener('keydown', keydown, { signal });
}

function toolBar(editor: Editor): HTMLElement {
  const { pane, board, gestures, tools } = editor;
  const named = (label: string, symbol: string, action: () => void): HTMLElement =>
    Object.assign(button(symbol, action), { ariaLabel: label, title: label });
  const onPoint = (label: string, action: () => void): HTMLElement =>
    button(label, () =>
      board.selected?.chain ? action() : editor.say('Choose a point of a path, a route or a script first.'),
    );
  return buttons(
    ...tools.buttons,
    button('Undo', () => pane.undo()),
    button('Redo', () => pane.redo()),
    onPoint('Add point', () => gestures.add()),
    onPoint('Delete point', () => gestures.delete()),
    named('Zoom out', '−', () => board.zoom(0.8)),
    named('Zoom in', '+', () => board.zoom(1.25)),
    button('Fit', () => board.fit()),
  );
}

export const editorPage: Page = async (signal, rest) => {
  const editor = new Editor(signal);
  const { board, preview } = editor;
  Object.assign(window, { kinema: { editor } });

  if (examples.has(rest)) editor.open(examples.get(rest)!.text(), rest);
  else if (rest)
    await fromLink(rest).then(
      (text) => editor.open(text),
      ({ message }: Error) => editor.say(message),
    );
  // From here on the work is the browser's to keep, and a reload must not put the link's scene over it.
  if (rest && location.hash.endsWith(rest)) history.replaceState(null, '', '#/editor');
  listenToKeys(editor, signal);

  const side = (className: string, ...children: HTMLElement[]): HTMLElement =>
    element('div', { className }, ...children);
  function insert(name: string): void {
    editor.insert(name);
    board.canvas.scrollIntoView({ block: 'nearest' });
  }
  const inserts = buttons(...Object.keys(palette).map((name) => button(name, () => insert(name))));
  const picture = side('board', board.canvas, editor.tools.overlay, preview.staleness);
  const page = side(
    'editor',
    element('h1', { className: 'unseen' }, 'Editor'),
    side('text-side', fileBar(editor, signal), editor.patterns.element, editor.problems, editor.message),
    side('scene-side', toolBar(editor), picture, editor.timeline.element, preview.notice),
    side('form-side', element('h2', {}, 'Insert'), inserts, editor.inspector.element),
  );
  // A button that was clicked would keep the focus, and Space would press it again.
  page.addEventListener('click', ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement)
      board.canvas.focus({ preventScroll: true });
  });
  return [page];
};
