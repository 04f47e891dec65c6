import { createLoop, Frozen, Position } from '@kinema/movement-core';
import { membersOf, setZoneInterval, WaypointReached } from '@kinema/movement-waypoint';
import type { Graphics } from 'pixi.js';
import { sourcesOf } from '../code/sources';
import { palette } from '../draw/palette';
import { drawTerrain } from '../draw/tiles';
import { viewport } from '../draw/viewport';
import { WIDTH } from '../scenes/scene';
import { routes, Town, ZONE } from '../scenes/town';
import { button, buttons, choice, layout, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { Transport } from '../ui/transport';
import { expose, type Page } from './page';

const intervals: Record<string, number> = {
  'Every tick': 0,
  'Every 0.25 s': 0.25,
  'Every 1 s': 1,
  'Every 2 s': 2,
  Off: -1,
};
const routeColors = [palette.cyan, palette.lime, palette.rose, palette.amber];

function drawRoutes(pen: Graphics): void {
  routes.forEach(({ points, mode }, i) => {
    if (mode !== 'random')
      pen.poly([...points], mode === 'loop').stroke({ color: routeColors[i], alpha: 0.25, width: 2 });
    for (const { x, y, pause } of points)
      pen.circle(x, y, pause ? 8 : 4).stroke({ color: routeColors[i], alpha: 0.6, width: 2 });
  });
}

export const zonePage: Page = async (signal) => {
  const view = await viewport();
  const town = new Town();
  const { world } = town;
  const loop = createLoop(world);
  const start = world.snapshot();
  let interval = 0;
  const log = status();
  const lines: string[] = [];
  world.on(WaypointReached, ({ entity, route, index }) => {
    if (town.groups.includes(entity) && membersOf(world, entity).length === 0) return;
    lines.unshift(`${world.time.toFixed(1)} s  ${route.name} at ${index}`);
    lines.splice(8);
    log.textContent = lines.join('\n');
  });

  view.picture.style.touchAction = 'none';
  function moveLure({ offsetX, offsetY }: PointerEvent): void {
    const scale = WIDTH / view.picture.clientWidth;
    world.set(town.streets.lure, Position, { x: offsetX * scale, y: offsetY * scale });
  }
  for (const type of ['pointermove', 'pointerdown'] as const)
    view.picture.addEventListener(type, moveLure, { signal });
  function setTimer(seconds: number): void {
    setZoneInterval(world, ZONE, (interval = seconds));
    for (const each of town.streets.crowd) {
      if (seconds < 0) world.add(each, Frozen());
      else world.remove(each, Frozen);
    }
  }
  const transport = new Transport(() => {
    world.restore(start);
    log.textContent = '';
    lines.length = 0;
    setTimer(interval);
  });
  expose(world);
  everyFrame(signal, (elapsed) => {
    loop.advance(transport.seconds(elapsed));
    drawTerrain(view.backdrop.clear(), world, loop);
    drawRoutes(view.backdrop);
    const lure = world.get(town.streets.lure, Position)!;
    view.backdrop.circle(lure.x, lure.y, 12).stroke({ color: 0xffffff, width: 2 });
    view.draw(world, loop);
  });
  signal.addEventListener('abort', () => world.dispose());

  const about =
    'The violet horde chases your pointer round the walls, and the pale wanderers shy from it. A column keeps its spacing and a wedge its formation. The amber guard can chase the wandering thief. Large rings are pauses. A slower timer costs less, and changes no speed.';
  const controls = [
    transport.element,
    choice('Movement timer', Object.keys(intervals), 'Every tick', (name) => setTimer(intervals[name])),
    buttons(
      button('Shut or open the doors', () => town.streets.toggleDoors()),
      button('Start a chase', () => town.startChase()),
      button('Remove the leaders', () =>
        town.groups.forEach((group) => world.destroy(membersOf(world, group)[0] ?? 0)),
      ),
    ),
    log,
  ];
  return [...layout('Zone patrols', about, [view.picture], controls), sourcesOf(['town.ts'])];
};
