import type { Page } from '../pages/page';

/** The manual is a site of its own, in a folder of this one. */
export const MANUAL = './manual/';

/** By address. Each is loaded when it is first opened. */
export const routes: { path: string; title: string; load(): Promise<Page> }[] = [
  { path: '', title: 'Play', load: async () => (await import('../pages/stage')).stagePage },
  {
    path: 'platformer',
    title: 'Platformer',
    load: async () => (await import('../pages/platformer')).platformerPage,
  },
  { path: 'editor', title: 'Editor', load: async () => (await import('../pages/editor')).editorPage },
  {
    path: 'motions',
    title: 'Waves and paths',
    load: async () => (await import('../pages/motions')).motionsPage,
  },
  {
    path: 'shooter',
    title: 'Patterns',
    load: async () => (await import('../pages/shooter')).shooterPage,
  },
  {
    path: 'character',
    title: 'Character feel',
    load: async () => (await import('../pages/character')).characterPage,
  },
  { path: 'zone', title: 'Zone', load: async () => (await import('../pages/zone')).zonePage },
  { path: 'online', title: 'Two players', load: async () => (await import('../pages/online')).onlinePage },
  { path: 'bulletml', title: 'BulletML', load: async () => (await import('../pages/bulletml')).bulletMLPage },
  { path: 'stress', title: 'Stress', load: async () => (await import('../pages/stress')).stressPage },
];
