import type { Page } from './pages/page';
import { element } from './ui/controls';

/** By address. Each is loaded when it is first opened. */
const pages: { path: string; title: string; load(): Promise<Page> }[] = [
  { path: '', title: 'Play', load: async () => (await import('./pages/stage')).stagePage },
  {
    path: 'platformer',
    title: 'Platformer',
    load: async () => (await import('./pages/platformer')).platformerPage,
  },
  { path: 'editor', title: 'Editor', load: async () => (await import('./pages/editor')).editorPage },
  {
    path: 'motions',
    title: 'Waves and paths',
    load: async () => (await import('./pages/motions')).motionsPage,
  },
  {
    path: 'shooter',
    title: 'Patterns',
    load: async () => (await import('./pages/shooter')).shooterPage,
  },
  {
    path: 'character',
    title: 'Character feel',
    load: async () => (await import('./pages/character')).characterPage,
  },
  { path: 'zone', title: 'Zone', load: async () => (await import('./pages/zone')).zonePage },
  { path: 'online', title: 'Two players', load: async () => (await import('./pages/online')).onlinePage },
  { path: 'bulletml', title: 'BulletML', load: async () => (await import('./pages/bulletml')).bulletMLPage },
  { path: 'stress', title: 'Stress', load: async () => (await import('./pages/stress')).stressPage },
];

const links = pages.map(({ path, title }) => element('a', { href: `#/${path}` }, title));
let current = new AbortController();

async function show(): Promise<void> {
  const [, path, rest = ''] = location.hash.split('/');
  const page = pages.find((each) => each.path === path) ?? pages[0];
  current.abort();
  const { signal } = (current = new AbortController());
  links.forEach((link, i) => (link.ariaCurrent = pages[i] === page ? 'page' : null));
  document.title = `${page.title} · Kinema`;
  const build = await page.load();
  const content = signal.aborted ? [] : await build(signal, rest);
  if (!signal.aborted) document.querySelector('main')!.replaceChildren(...content);
}

document.querySelector('nav')!.append(...links);
addEventListener('hashchange', show);
void show();
