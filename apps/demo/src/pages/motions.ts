import { isSuspended, resume, suspend, type World } from '@kinema/ecs-core';
import { sourcesOf } from '../code/sources';
import { viewport } from '../draw/viewport';
import { fourMotions, switchable } from '../scenes/four-motions';
import { element, group, layout } from '../ui/controls';
import type { Page } from './page';
import { Player } from './player';

export const motionsPage: Page = async (signal) => {
  const view = await viewport();
  let world: World;
  const switches = Object.entries(switchable).map(([name, motion]) => ({
    name,
    ...motion,
    box: element('input', { type: 'checkbox', checked: true, onchange: () => obey() }),
  }));
  function obey(): void {
    for (const { box, components, spares } of switches) {
      for (const entity of [...world.view()].filter((each) => !spares?.(world, each))) {
        for (const type of components) {
          if (!box.checked && world.has(entity, type)) suspend(world, entity, type);
          else if (box.checked && isSuspended(world, entity, type)) resume(world, entity, type);
        }
      }
    }
  }
  const player = new Player(fourMotions, view, signal, (built) => {
    world = built;
    obey();
  });
  const panel = group('Plugins', ...switches.map(({ name, box }) => element('label', {}, box, name)));
  return [
    ...layout(fourMotions.title, fourMotions.about, [view.picture], [panel, ...player.controls]),
    sourcesOf(['four-motions.ts']),
  ];
};
