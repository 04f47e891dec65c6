import { Position } from '@kinema/movement-core';
import { sourcesOf } from '../code/sources';
import { pictureOf, REACH } from '../draw/art';
import { figureOf } from '../draw/figures';
import { Duel, SIZE, type Input, type Side } from '../scenes/duel';
import { Look } from '../scenes/scene';
import { buttons, element, keyTable, layout, slider, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { createController } from '../ui/input';
import { Transport } from '../ui/transport';
import { expose, type Page } from './page';

/** A pilot who turns sharply about twice a second, which is the worst for a guess. */
function autopilot(player: number, tick: number): Input {
  const turn = Math.floor(tick / (29 + 8 * player)) * (3 + 2 * player) + 4 * player;
  return {
    x: Math.round(Math.cos((turn * Math.PI) / 4)),
    y: Math.round(Math.sin((turn * Math.PI) / 4)),
    fire: tick % 120 < 70,
  };
}

function draw(context: CanvasRenderingContext2D, { world, loop }: Side): void {
  context.reset();
  context.scale(2, 2);
  context.fillStyle = '#05070f';
  context.fillRect(0, 0, SIZE, SIZE);
  for (const entity of world.view(Look, Position)) {
    const { shape, color, size, x, y, angle } = figureOf(world, entity, loop.positionOf(entity)!);
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.drawImage(
      pictureOf(shape, color),
      -REACH * size,
      -REACH * size,
      2 * REACH * size,
      2 * REACH * size,
    );
    context.restore();
  }
}

export const onlinePage: Page = async (signal) => {
  const controller = createController({ fire: [0, 'Space', 'KeyZ'] }, signal);
  let isFlown = false;
  function inputOf(player: number, tick: number): Input {
    const input = player === 0 ? controller.read() : undefined;
    isFlown ||= Boolean(input && (input.x || input.y || input.fire));
    return input && isFlown ? input : autopilot(player, tick);
  }
  let duel = new Duel(inputOf);
  const dispose = (): void => duel.sides.forEach(({ world }) => world.dispose());
  const transport = new Transport(() => {
    dispose();
    duel = Object.assign(new Duel(inputOf), { delay: duel.delay, loss: duel.loss });
    expose(duel.sides[0].world);
  });
  const screens = ['Your machine', "The other player's"].map((title) => {
    const canvas = element('canvas', { width: 2 * SIZE, height: 2 * SIZE, role: 'img', ariaLabel: title });
    const readout = status();
    const figure = element(
      'figure',
      {},
      canvas,
      element('figcaption', {}, element('h2', {}, title), readout),
    );
    return { context: canvas.getContext('2d')!, readout, figure };
  });
  controller.steerOn(screens[0].context.canvas, 'fire');
  expose(duel.sides[0].world);
  everyFrame(signal, (elapsed) => {
    duel.frame(transport.seconds(elapsed));
    duel.sides.forEach((side, i) => {
      const { world, session, hits, simulated } = side;
      draw(screens[i].context, side);
      screens[i].readout.textContent = [
        `ticks guessed: ${world.tick - session.confirmedTick}${session.waitingFor.length > 0 ? ', waiting' : ''}`,
        `rollbacks: ${session.rollbacks}`,
        `hits confirmed: ${hits[0] + hits[1]}`,
        `hits simulated: ${simulated}`,
      ].join('\n');
    });
  });
  signal.addEventListener('abort', dispose);

  const delay = slider(
    'Delay, each way',
    [0, 400, 10],
    (value) => (duel.delay = value / 1000),
    (value) => `${value} ms`,
  );
  const loss = slider(
    'Packets lost',
    [0, 100, 5],
    (value) => (duel.loss = value / 100),
    (value) => `${value}%`,
  );
  delay.set(1000 * duel.delay);
  loss.set(100 * duel.loss);
  const about =
    "Each side runs the whole game, and guesses the other's input until that arrives. After a wrong guess it rolls back and runs the ticks again, so it simulates more hits than it confirms. You fly the blue ship. On a touch screen, drag on the left picture.";
  const keys = keyTable([
    ['Fly', 'Arrows or WASD', 'Stick'],
    ['Fire', 'Space', 'A'],
  ]);
  const pictures = [
    element('div', { className: 'pair' }, ...screens.map(({ figure }) => figure)),
    buttons(controller.button('fire', 'Fire')),
  ];
  return [
    ...layout('Two players', about, pictures, [transport.element, delay, loss, keys]),
    sourcesOf(['duel.ts']),
  ];
};
