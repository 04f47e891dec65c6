import { createLoop } from '@kinema/movement-core';
import { membersOf, setZoneInterval, WaypointReached } from '@kinema/movement-waypoint';
import { palette } from '../draw/palette';
import { viewport } from '../draw/viewport';
import { routes, Town, ZONE } from '../scenes/town';
import sceneText from '../scenes/town.ts?raw';
import { button, buttons, choice, layout, sourceView, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { expose, type Page } from './page';

const intervals: Record<string, number> = {
  'Every tick': 0,
  'Every 0.25 s': 0.25,
  'Every 1 s': 1,
  'Every 2 s': 2,
  Off: -1,
};
const routeColors = [palette.cyan, palette.lime, palette.rose, palette.amber];

export const zonePage: Page = async (signal) => {
  const view = await viewport();
  const town = new Town();
  const { world } = town;
  const loop = createLoop(world);
  const log = status();
  const lines: string[] = [];
  world.on(WaypointReached, ({ route, index }) => {
    lines.unshift(`${world.time.toFixed(1)} s  ${route.name} at ${index}`);
    lines.splice(8);
    log.textContent = lines.join('\n');
  });

  view.backdrop.clear();
  routes.forEach(({ points, mode }, i) => {
    if (mode !== 'random')
      view.backdrop
        .poly([...points], mode === 'loop')
        .stroke({ color: routeColors[i], alpha: 0.25, width: 2 });
    for (const { x, y, pause } of points)
      view.backdrop.circle(x, y, pause ? 8 : 4).stroke({ color: routeColors[i], alpha: 0.6, width: 2 });
  });
  expose(world);
  everyFrame(signal, (elapsed) => {
    loop.advance(elapsed);
    view.draw(world, loop);
  });
  signal.addEventListener('abort', () => world.dispose());

  const about =
    'A column keeps its spacing and a wedge its formation. The amber guard can chase the wandering thief. Large rings are pauses. A slower timer costs less, and changes no speed.';
  const controls = [
    choice('Movement timer', Object.keys(intervals), 'Every tick', (name) =>
      setZoneInterval(world, ZONE, intervals[name]),
    ),
    buttons(
      button('Start a chase', () => town.startChase()),
      button('Remove the leaders', () =>
        town.groups.forEach((group) => world.destroy(membersOf(world, group)[0] ?? 0)),
      ),
    ),
    log,
  ];
  return [
    ...layout('Zone patrols', about, [view.canvas], controls),
    sourceView("The scene's code", sceneText),
  ];
};
