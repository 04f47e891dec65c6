import { createLoop, type Loop } from '@kinema/movement-core';
import { sourcesOf } from '../code/sources';
import { drawTerrain } from '../draw/tiles';
import { viewport } from '../draw/viewport';
import { Platformer, Progress } from '../scenes/platformer/game';
import { HEIGHT, WIDTH } from '../scenes/scene';
import { Rewind } from '../scenes/stage/rewind';
import { buttons, element, keyTable, layout } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { createController } from '../ui/input';
import { Transport } from '../ui/transport';
import { expose, type Page } from './page';

const bindings = { jump: [0, 'Space', 'KeyZ'], dash: [1, 'KeyX', 'ShiftLeft'], rewind: [2, 'KeyR'] } as const;

const keys = [
  ['Run', 'Arrows or WASD', 'Stick'],
  ['Jump, off walls too', 'Space', 'A'],
  ['Dash, through bricks too', 'X', 'B'],
  ['Drop through a plank', 'Down and Space', 'Down and A'],
  ['Rewind', 'Hold R', 'X'],
];

export const platformerPage: Page = async (signal) => {
  const view = await viewport();
  const controller = createController(bindings, signal);
  let game: Platformer, rewind: Rewind, loop: Loop;
  let isRewinding = false;
  function begin(): void {
    game?.world.dispose();
    game = new Platformer();
    rewind = new Rewind(game.world);
    loop = createLoop(game.world, {
      evenSteps: true,
      beforeStep() {
        const { rewind: isAsked, ...input } = controller.read();
        isRewinding = isAsked;
        rewind.remember();
        game.control(input);
      },
    });
    expose(game.world);
  }
  begin();
  const transport = new Transport(begin);
  const [score, title] = [element('span'), element('strong')];
  const hud = element(
    'div',
    { className: 'hud' },
    element('div', { className: 'top' }, score),
    element('div', { className: 'banner', role: 'status' }, title),
  );
  const screen = element('div', { className: 'screen' }, view.picture, hud);
  controller.steerOn(screen);

  let rewound = 0;
  everyFrame(signal, (elapsed) => {
    isRewinding &&= controller.read().rewind;
    rewound = isRewinding ? (rewound % 1) + Math.min(elapsed, 0.2) * 60 : 0;
    if (isRewinding) rewind.back(Math.floor(rewound));
    else loop.advance(transport.seconds(elapsed));
    const { world } = game;
    const middle = loop.positionOf(game.camera)!;
    const x = middle.x - WIDTH / 2;
    view.lookFrom({ x, y: middle.y - HEIGHT / 2 });
    drawTerrain(view.backdrop.clear(), world, loop, x);
    view.draw(world, loop);
    const { coins, falls, wonAt } = world.resource(Progress);
    const texts = [
      `Coins ${coins} · Falls ${falls} · ${(wonAt < 0 ? world.time : wonAt).toFixed(1)} s`,
      isRewinding ? 'Rewind' : wonAt < 0 ? '' : 'Cleared',
    ];
    [score, title].forEach((each, i) => each.textContent === texts[i] || (each.textContent = texts[i]));
  });
  signal.addEventListener('abort', () => game.world.dispose());

  const about =
    'The level is a Tiled map, and the game has no collision code. Reach the green star. On a touch screen, drag to run.';
  const pad = buttons(
    controller.button('jump', 'Jump'),
    controller.button('dash', 'Dash'),
    controller.button('rewind', 'Rewind'),
  );
  return [
    ...layout('The platformer', about, [screen, pad], [transport.element, keyTable(keys)]),
    sourcesOf(['platformer/game.ts']),
  ];
};
