import { viewport } from '../draw/viewport';
import { everything, freeze } from '../scenes/shooter/freeze';
import { element, layout, sourceView } from '../ui/controls';
import type { Page } from './page';
import { Player } from './player';

const FOLDER = '../scenes/shooter/';
const sources = import.meta.glob<string>('../scenes/shooter/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const scenes = [...everything, freeze].map((scene) => ({
  scene,
  path: scene.title.toLowerCase().replace(' ', '-'),
}));

export const shooterPage: Page = async (signal, rest) => {
  const view = await viewport();
  const { scene, path } = scenes.find((each) => each.path === rest) ?? scenes[0];
  const links = scenes.map((each) =>
    element(
      'a',
      { href: `#/shooter/${each.path}`, ariaCurrent: each.path === path ? 'page' : null },
      each.scene.title,
    ),
  );
  // The scene's own file comes first, and then all that it imports from beside it.
  const names = new Set([`${path}.ts`]);
  for (const name of names)
    for (const [, stem, ending = '.ts'] of sources[FOLDER + name].matchAll(/from '\.\/([\w-]+)(\.json)?'/g))
      names.add(stem + ending);
  return [
    ...layout(
      scene.title,
      scene.about,
      [element('nav', { ariaLabel: 'Scenes' }, ...links), view.canvas],
      new Player(scene, view, signal).controls,
    ),
    ...[...names].map((name) => sourceView(name, sources[FOLDER + name])),
  ];
};
