// New, Open, Save and Share.
import { button, buttons, element, menu } from '../../ui/controls';
import type { Editor } from '../editor';
import { examples } from '../examples';
import { addStandIns } from '../model/stand-ins';
import { EMPTY_SCENE } from '../model/templates';
import { download, toLink } from './transfer';

const ENDINGS = '.json,.jsonc,.svg,.tmx,.tmj,.tx,.tj,.tsx,.tsj,.ldtk,.ldtkl,.csv,.tsv,.txt,.xml';

function save(editor: Editor): void {
  let added: string[] = [];
  if (editor.document) editor.edit((draft) => void (added = addStandIns(draft)));
  const name = `${editor.fileStem}.json`;
  download(editor.pane.text, name);
  editor.say(
    [
      `Saved as ${name}.`,
      editor.isBroken ? 'The text has an error, so no game can read it until that is mended.' : '',
      added.length > 0 ? `Its standIns now describe what only this demo defines: ${added.join(', ')}.` : '',
    ]
      .join(' ')
      .trim(),
  );
}

export function fileBar(editor: Editor, signal: AbortSignal): HTMLElement {
  const link = element('input', {
    readOnly: true,
    hidden: true,
    ariaLabel: 'Link to this scene',
    className: 'link',
  });
  async function share(): Promise<void> {
    const { text } = editor.pane;
    const value = `${location.href.split('#')[0]}#/editor/${await toLink(text)}`;
    if (text !== editor.pane.text) return share();
    Object.assign(link, { value, hidden: false }).select();
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    editor.say(`${copied ? 'The link is copied' : 'Copy the link'}. It holds the scene as it is now.`);
  }
  editor.onChange = () => Object.assign(link, { value: '', hidden: true });

  const picker = element('input', { type: 'file', multiple: true, hidden: true, accept: ENDINGS });
  picker.onchange = () => editor.openFiles([...picker.files!]).then(() => (picker.value = ''));
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    // Left to itself, CodeMirror would paste the file into the text.
    event.preventDefault();
    event.stopPropagation();
    void editor.openFiles(event.dataTransfer.files);
  };
  addEventListener('drop', drop, { signal, capture: true });

  return buttons(
    button('New', () => {
      editor.open(EMPTY_SCENE);
      editor.timeline.set({ playing: false });
      editor.say('This is a new scene. Undo brings back what was here.');
    }),
    menu(
      'Examples',
      [...examples].map(([name, { title }]) => [name, title]),
      (name) => editor.open(examples.get(name)!.text(), name),
    ),
    button('Open', () => picker.click()),
    button('Save', () => save(editor)),
    button('Share', share),
    picker,
    link,
  );
}
