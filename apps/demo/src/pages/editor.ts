import boss from '../../../../examples/files/boss.json?raw';
import snake from '../../../../examples/files/snake.json?raw';
import spellCard from '../../../../examples/files/spell-card.json?raw';
import { Editor } from '../editor/editor';
import { download, fromLink, toLink } from '../editor/transfer';
import starter from '../editor/starter.json?raw';
import { vocabulary } from '../editor/vocabulary';
import stage from '../scenes/stage/stage.json?raw';
import { button, buttons, element } from '../ui/controls';
import type { Page } from './page';

/** By address: the title, the text, and the seconds worth showing. */
const examples = new Map<string, [string, string, number]>([
  ['starter', ['A path, a route and a script', starter, 60]],
  ['snake', ['A snake', snake, 20]],
  ['boss', ['A boss with turrets', boss, 20]],
  ['spell-card', ['A spell card', spellCard, 5]],
  ['stage', ['The whole stage', stage, 110]],
]);

export const editorPage: Page = async (signal, rest) => {
  const editor = new Editor(signal);
  const { pane, board, gestures, timeline } = editor;
  const openExample = (name: string): void => editor.open(examples.get(name)![1], examples.get(name)![2]);
  Object.assign(window, { kinema: { editor } });

  if (examples.has(rest)) openExample(rest);
  else if (rest)
    await fromLink(rest).then(
      (text) => editor.open(text),
      ({ message }: Error) => editor.say(message),
    );
  // From here on the work is the browser's to keep, and a reload must not put the link's scene over it.
  if (rest && !signal.aborted) history.replaceState(null, '', '#/editor');

  const link = element('input', {
    readOnly: true,
    hidden: true,
    ariaLabel: 'Link to this scene',
    className: 'link',
  });
  async function share(): Promise<void> {
    Object.assign(link, {
      value: `${location.href.split('#')[0]}#/editor/${await toLink(pane.text)}`,
      hidden: false,
    }).select();
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    editor.say(`${copied ? 'The link is copied' : 'Copy the link'}. It holds the scene as it is now.`);
  }

  const picker = element('input', {
    type: 'file',
    multiple: true,
    hidden: true,
    accept: '.json,.jsonc,.svg,.tmx,.tmj,.tx,.tj,.csv,.tsv,.txt,.xml',
  });
  picker.onchange = () => editor.openFiles([...picker.files!]).then(() => (picker.value = ''));
  const chooser = element(
    'select',
    { ariaLabel: 'Examples' },
    element('option', { value: '' }, 'Examples…'),
    ...[...examples].map(([value, [title]]) => element('option', { value }, title)),
  );
  chooser.onchange = () => {
    if (chooser.value) openExample(chooser.value);
    chooser.value = '';
  };
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    // Left to itself, CodeMirror would paste the file into the text.
    event.preventDefault();
    event.stopPropagation();
    void editor.openFiles(event.dataTransfer.files);
  };
  addEventListener('drop', drop, { signal, capture: true });

  const undoKeys = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    // The text and the number boxes have keys of their own.
    const typing = (target as Element).closest('.cm-editor, input[type=number]');
    if (typing || !(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return;
    event.preventDefault();
    if (shiftKey || key === 'y') pane.redo();
    else pane.undo();
  };
  addEventListener('keydown', undoKeys, { signal });

  function save(): void {
    download(pane.text);
    const own = vocabulary
      .components!.map(({ name }) => name)
      .filter((name) => pane.text.includes(`"${name}"`));
    if (own.length > 0)
      editor.say(
        `Saved. It names ${own.join(', ')}, which only this demo defines. For a game or the kinema command, define or delete that.`,
      );
  }

  const named = (label: string, symbol: string, action: () => void): HTMLElement =>
    Object.assign(button(symbol, action), { ariaLabel: label, title: label });
  const files = buttons(
    chooser,
    button('Open', () => picker.click()),
    button('Save', save),
    button('Share', share),
    picker,
    link,
  );
  const tools = buttons(
    button('Undo', () => pane.undo()),
    button('Redo', () => pane.redo()),
    button('Add point', () =>
      board.selected?.chain
        ? gestures.add()
        : editor.say('Choose a point of a path, a route or a script first.'),
    ),
    button('Delete point', () =>
      board.selected?.chain
        ? gestures.delete()
        : editor.say('Choose a point of a path, a route or a script first.'),
    ),
    named('Zoom out', '−', () => board.zoom(0.8)),
    named('Zoom in', '+', () => board.zoom(1.25)),
    button('Fit', () => board.fit()),
  );
  return [
    element(
      'div',
      { className: 'editor' },
      element('h1', { className: 'unseen' }, 'Editor'),
      element('div', { className: 'text-side' }, files, pane.view.dom, editor.problems, editor.message),
      element(
        'div',
        { className: 'scene-side' },
        tools,
        element('div', { className: 'board' }, board.canvas),
        timeline.element,
        editor.notice,
        editor.inspector,
      ),
    ),
  ];
};
