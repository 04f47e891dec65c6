import { element } from '../ui/controls';
import { fileListing } from './listing';

const FOLDER = '../scenes';
const texts = import.meta.glob<string>('../scenes/**', { query: '?raw', import: 'default', eager: true });

/** The files of `scenes/` that one imports. */
function importsOf(file: string): string[] {
  return [...texts[`${FOLDER}/${file}`].matchAll(/ from '(\.[^'?]*)/g)].flatMap(([, relative]) => {
    const { pathname } = new URL(relative, `file:///${file}`);
    return ['', '.ts', '/index.ts']
      .map((ending) => pathname.slice(1) + ending)
      .filter((each) => `${FOLDER}/${each}` in texts);
  });
}

/** Lists some files of `scenes/`, and then all that they import. `more` are listings of other things. */
export function sourcesOf(files: string[], ...more: HTMLElement[]): HTMLElement {
  const all = new Set(files);
  for (const file of all) for (const imported of importsOf(file)) all.add(imported);
  return element(
    'section',
    { className: 'sources' },
    element('h2', {}, 'The code and data behind this page'),
    ...[...all].map((file) => fileListing(file, texts[`${FOLDER}/${file}`])),
    ...more,
  );
}
