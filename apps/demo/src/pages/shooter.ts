import { sourcesOf } from '../code/sources';
import { viewport } from '../draw/viewport';
import { everything, freeze } from '../scenes/shooter/freeze';
import { element, layout } from '../ui/controls';
import type { Page } from './page';
import { Player } from './player';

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
  return [
    ...layout(
      scene.title,
      scene.about,
      [element('nav', { ariaLabel: 'Scenes' }, ...links), view.picture],
      new Player(scene, view, signal).controls,
    ),
    sourcesOf([`shooter/${path}.ts`]),
  ];
};
