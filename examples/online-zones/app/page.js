import { createLoop, Position } from '@kinema/movement-core';
import { Avatar, HEIGHT, HZ, WIDTH } from '../rules.js';
import { Visitor } from './visitor.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));

/** @type {string[]} */
const others = await (await fetch('servers')).json();
sessionStorage.secret ??= crypto.getRandomValues(new Uint32Array(4)).join('-');
const visitor = new Visitor(
  [location.origin, ...others.map((address) => `${location.protocol}//${address}`)],
  sessionStorage.secret,
);
const { world } = visitor;

const held = new Set();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('blur', () => held.clear());
/** @type {(less: string, more: string) => number} */
const axis = (less, more) => Number(held.has(more)) - Number(held.has(less));

const loop = createLoop(world, {
  hz: HZ,
  maxSteps: 15,
  step: () => visitor.step({ x: axis('ArrowLeft', 'ArrowRight'), y: axis('ArrowUp', 'ArrowDown') }),
});

/** The loop draws the player between its ticks, and the replica draws the rest a little in the past. */
const shown = () =>
  [...world.view(Position)].map((entity) => ({
    ...(entity === visitor.replica.player ? loop : visitor.replica).positionOf(entity, { x: 0, y: 0 }),
    ...world.get(entity, Avatar),
    isOwn: entity === visitor.replica.player,
  }));

function draw() {
  const figures = shown();
  const { x: middleX = 0, y: middleY = 0 } = figures.find(({ isOwn }) => isOwn) ?? {};
  context.reset();
  context.translate(canvas.width / 2 - middleX, canvas.height / 2 - middleY);
  context.fillStyle = visitor.zone === 'harbour' ? '#10223c' : '#33240f';
  for (let x = 0; x < WIDTH; x += 100) for (let y = 0; y < HEIGHT; y += 100) context.fillRect(x, y, 98, 98);
  for (const { x = 0, y = 0, hue } of figures) {
    context.fillStyle = hue === undefined ? '#8892b0' : `hsl(${hue} 90% 65%)`;
    context.beginPath();
    context.arc(x, y, hue === undefined ? 6 : 12, 0, 2 * Math.PI);
    context.fill();
  }
  const text = visitor.ended || (visitor.room?.connection.isOpen ? `The ${visitor.zone}` : 'Connecting…');
  if (status.textContent !== text) status.textContent = text;
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  const elapsed = Math.max(now - last, 0) / 1000;
  last = now;
  loop.advance(elapsed);
  visitor.replica.advance(elapsed);
  draw();
  requestAnimationFrame(frame);
});

// For the browser's console, and for tests.
Object.assign(window, { visitor, shown });
