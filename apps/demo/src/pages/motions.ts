import { resolvePlugins, type Plugin } from '@kinema/ecs-core';
import { viewport } from '../draw/viewport';
import bossText from '../scenes/boss-phase1.json?raw';
import { fourMotions } from '../scenes/four-motions';
import sceneText from '../scenes/four-motions.ts?raw';
import { element, group, layout, sourceView } from '../ui/controls';
import type { Page } from './page';
import { Player } from './player';

const needs = (plugin: Plugin, other: Plugin): boolean =>
  resolvePlugins([plugin]).some(({ name }) => name === other.name);

/** A switch for each plugin. Plugins go on with those that they need, and off with them too. */
function pluginSwitches(plugins: readonly Plugin[], onChange: (chosen: Plugin[]) => void): HTMLElement {
  const boxes = plugins.map((plugin, i) =>
    element('input', {
      type: 'checkbox',
      checked: true,
      onchange() {
        const { checked } = boxes[i];
        plugins.forEach((other, k) => {
          if (checked ? needs(plugin, other) : needs(other, plugin)) boxes[k].checked = checked;
        });
        onChange(plugins.filter((_, k) => boxes[k].checked));
      },
    }),
  );
  return group(
    'Plugins',
    ...plugins.map(({ name }, i) => element('label', {}, boxes[i], name.replace('kinema/', ''))),
  );
}

export const motionsPage: Page = async (signal) => {
  const view = await viewport();
  const player = new Player(fourMotions, view, signal);
  const switches = pluginSwitches(fourMotions.plugins, (chosen) => player.rebuild(chosen));
  return [
    ...layout(fourMotions.title, fourMotions.about, [view.canvas], [switches, ...player.controls]),
    sourceView("The boss's script", bossText),
    sourceView("The scene's code", sceneText),
  ];
};
