import { createLoop, Position } from '@kinema/movement-core';
import { autopilot } from './autopilot.js';
import { Boss, Bullet, Enemy, GRAZE_RADIUS, HEIGHT, Look, phases, Ship, WIDTH } from './content.js';
import { Cue, Game, HZ } from './game.js';
import { createMatch } from './match.js';

const pen = /** @type {CanvasRenderingContext2D} */ (document.querySelector('canvas')?.getContext('2d'));
const status = /** @type {HTMLElement} */ (document.getElementById('status'));
const log = /** @type {HTMLElement} */ (document.getElementById('log'));
const {
  machines: [{ world, session }, remote],
  exchange,
} = createMatch();

/** @type {Set<string>} */
const held = new Set();
let manual = false;
addEventListener('keydown', (event) => {
  if (event.code.startsWith('Arrow')) event.preventDefault();
  held.add(event.code);
  manual = true;
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());
const keyboard = () => ({
  x: +held.has('ArrowRight') - +held.has('ArrowLeft'),
  y: +held.has('ArrowDown') - +held.has('ArrowUp'),
  focus: held.has('ShiftLeft') || held.has('ShiftRight'),
  fire: held.has('KeyZ'),
});

/** @type {string[]} */
let sounds = [];
session.onConfirmed(Cue, ({ name }, tick) => {
  if (name !== 'shot') sounds = [...sounds.slice(-4), `${name}@${tick}`]; // Shots would drown the log.
});

const loop = createLoop(world, {
  hz: HZ,
  step() {
    exchange();
    remote.session.step(autopilot(remote.world, 1));
    return session.step(manual ? keyboard() : autopilot(world, 0));
  },
});

/** @param {number} entity @param {number} radius @param {string} color */
function disc(entity, radius, color) {
  const at = loop.positionOf(entity);
  if (!at) return;
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw() {
  const { score, camera, outcome } = world.resource(Game),
    lives = [0, 0];
  const shake = loop.positionOf(camera) ?? { x: 0, y: 0 };
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  pen.save();
  pen.translate(-shake.x, -shake.y);
  world.view(Look, Position).each((entity, look) => disc(entity, look.radius, look.color));
  world.view(Ship).each((entity, ship) => {
    lives[ship.player] = ship.lives;
    disc(entity, GRAZE_RADIUS, ship.safeTicks % 12 > 5 ? '#fff8' : '#fff2');
    disc(entity, 2, 'white');
  });
  pen.restore();
  pen.fillStyle = 'crimson';
  world
    .view(Boss, Enemy)
    .each((_, boss, enemy) => pen.fillRect(0, 0, (WIDTH * enemy.health) / phases[boss.phase].health, 5));
  status.textContent =
    `Score ${score}, lives ${lives.join(' and ')}, ${world.view(Bullet).size} bullets, ` +
    `tick ${world.tick}, ${session.rollbacks} rollbacks. ${outcome}`;
  log.textContent = sounds.join(' ');
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  loop.advance(Math.max(0, now - last) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
});
