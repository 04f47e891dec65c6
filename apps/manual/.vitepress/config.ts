import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitepress';
import { writePages } from '../pages.ts';
import { sidebar } from '../sidebar.ts';

writePages(fileURLToPath(new URL('pages', import.meta.url)));

export default defineConfig({
  title: 'Kinema',
  description: 'The manual of Kinema, a TypeScript library that moves things in 2D games.',
  // Relative, so that the built site works under any path.
  base: './',
  srcDir: '.vitepress/pages',
  outDir: '../demo/dist/manual',
  appearance: 'dark',
  head: [
    [
      'link',
      {
        rel: 'icon',
        href: "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M1 12C5 0 9 18 15 4' fill='none' stroke='%2358d6ff' stroke-width='3'/%3E%3C/svg%3E",
      },
    ],
  ],
  markdown: {
    // The pages are plain Markdown, in which braces mean nothing, and headings have the anchors that GitHub gives them.
    attrs: false,
    anchor: {
      slugify: (title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
    },
  },
  vite: { build: { chunkSizeWarningLimit: 1000 } },
  themeConfig: {
    nav: [
      { text: 'Demos', link: '/../index.html', target: '_self' },
      { text: 'Editor', link: '/../index.html#/editor', target: '_self' },
    ],
    sidebar,
    outline: [2, 3],
    search: {
      provider: 'local',
      options: { detailedView: true, miniSearch: { searchOptions: { combineWith: 'AND', fuzzy: 0.1 } } },
    },
  },
});
