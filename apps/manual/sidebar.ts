// The sidebar is made from the tables of the README and of the reference, so a page is listed in one place.
import { posix } from 'node:path';
import type { DefaultTheme } from 'vitepress';
import { pageOf, read } from './pages.ts';

/** The pages that the rows of a table begin with. */
const rowsIn = (text: string, folder = '.'): DefaultTheme.SidebarItem[] =>
  [...text.matchAll(/^\| \[`?(?:@kinema\/)?(.*?)`?\]\((.*?)\)/gm)].map(([, text, file]) => ({
    text,
    link: `/${pageOf(posix.join(folder, file))}`,
  }));

const sectionOf = (heading: string): string =>
  read('README.md').split(`\n## ${heading}\n`)[1].split('\n## ')[0];

export const sidebar: DefaultTheme.SidebarItem[] = [
  { text: 'Manual', items: [{ text: 'Overview', link: '/index.md' }, ...rowsIn(sectionOf('Docs'))] },
  { text: 'Packages', collapsed: false, items: rowsIn(sectionOf('Packages')) },
  { text: 'Reference', collapsed: true, items: rowsIn(read('docs/api/README.md'), 'docs/api') },
];
