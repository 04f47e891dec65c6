import { keepFocusOnPage } from './shell/focus';
import { Shell } from './shell/shell';

const main = document.querySelector('main')!;
const shell = new Shell(main, document.querySelector('nav')!);
keepFocusOnPage(main);
addEventListener('hashchange', () => shell.show());
void shell.show();
