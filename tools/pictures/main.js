// Draws the manual's pictures of motions, by running the built packages.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from '@kinema/ecs-core';
import { emitters } from '@kinema/emitter';
import { bezierMovement } from '@kinema/movement-bezier';
import { Position } from '@kinema/movement-core';
import { envelopeMovement } from '@kinema/movement-envelope';
import { sineMovement } from '@kinema/movement-sine';
import { steeringMovement } from '@kinema/movement-steering';
import { tweens } from '@kinema/movement-tween';
import { root } from '../workspace.js';
import { figures } from './figures.js';

const HZ = 40;

/**
 * The places of each entity that is in the field, as the data of an SVG path of dots.
 * @param {import('./figures.js').Figure} figure
 * @param {import('./figures.js').Panel} panel
 */
function dotsOf({ seconds, onlyEnd }, panel) {
  const world = createWorld();
  for (const plugin of [emitters, bezierMovement, envelopeMovement, sineMovement, steeringMovement, tweens])
    world.use(plugin());
  const beforeStep = panel(world);
  const dots = new Set();
  for (let left = Math.round(seconds * HZ); left > 0; left--) {
    if (typeof beforeStep === 'function') beforeStep(world.time);
    world.step(1 / HZ);
    if (onlyEnd && left > 1) continue;
    world.view(Position).each((_, { x, y }) => y > 0 && dots.add(`M${x.toFixed(1)} ${y.toFixed(1)}h0`));
  }
  return [...dots].join('');
}

for (const [name, figure] of Object.entries(figures)) {
  const panels = Object.entries(figure.panels).map(
    ([title, panel], i) =>
      `<g transform="translate(${248 * i})"><rect width="240" height="176" rx="8" fill="#121829"/>` +
      `<path d="${dotsOf(figure, panel)}" stroke="#58d6ff" stroke-width="3.4" stroke-linecap="round"/><text x="120" y="165">${title}</text></g>`,
  );
  const style = 'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#dfe6f7"';
  writeFileSync(
    join(root, `docs/images/${name}.svg`),
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 736 176" width="736" ${style}>\n${panels.join('\n')}\n</svg>\n`,
  );
}
