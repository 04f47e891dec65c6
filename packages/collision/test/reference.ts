// Shapes by the textbook, with none of the package's code: a core of corners, and a margin round it.
import { Collider, collisions, eachTouch } from '@kinema/collision';
import { worldAngleOf, worldPositionOf } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { worldWith } from '../../../test/support/worlds';

export const hitWorld = (options = {}, ...more) =>
  worldWith([linearMovement(), collisions(), ...more], options);

export function figure(
  { shape = 'circle', radius = 0, width = 0, height = 0, offsetX = 0, offsetY = 0 },
  { x, y, angle = 0 },
) {
  const margin = shape === 'box' ? 0 : radius;
  const [w, h] = [width, height].map((size) => (shape === 'circle' ? 0 : Math.max(size / 2 - margin, 0)));
  const corners = [
    [-w, -h],
    [w, -h],
    [w, h],
    [-w, h],
  ].map(([u, v]) => ({
    x: x + (u + offsetX) * Math.cos(angle) - (v + offsetY) * Math.sin(angle),
    y: y + (u + offsetX) * Math.sin(angle) + (v + offsetY) * Math.cos(angle),
  }));
  return { corners, margin, isBox: shape === 'box' };
}

export const figureOf = (world, entity) =>
  figure(world.get(entity, Collider), {
    ...worldPositionOf(world, entity),
    angle: worldAngleOf(world, entity),
  });

const sides = ({ corners }) => corners.map((from, i) => [from, corners[(i + 1) % 4]]);
const side = (p, [a, b]) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
const crosses = (s, t) => side(s[0], t) * side(s[1], t) < -1e-9 && side(t[0], s) * side(t[1], s) < -1e-9;
const holds = (box, p) => box.isBox && sides(box).every((each) => side(p, each) >= 0);

function toSide(p, [a, b]) {
  const along =
    ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
  const t = Math.min(Math.max(along || 0, 0), 1);
  return Math.hypot(p.x - a.x - t * (b.x - a.x), p.y - a.y - t * (b.y - a.y));
}

/** Between the outlines. It is below 0 if they overlap, but does not tell how deep. */
export function between(a, b) {
  if (holds(a, b.corners[0]) || holds(b, a.corners[0])) return -1;
  let least = Infinity;
  for (const s of sides(a))
    for (const t of sides(b)) {
      if (crosses(s, t)) return -1;
      least = Math.min(least, toSide(s[0], t), toSide(t[0], s));
    }
  return least - a.margin - b.margin;
}

export const dot = (at) => figure({}, at);

/** Any shape, mostly small, and now and then huge, long or off its centre. */
export function anyShape(r) {
  const scale = r.next() < 0.06 ? 25 : 1;
  const size = () => scale * r.range(0.5, 14);
  const shape = ['circle', 'circle', 'box', 'capsule'][r.integer(0, 3)];
  const radius = r.range(0.5, 9) * (shape === 'circle' ? scale : 1);
  const offset = r.next() < 0.25 ? { offsetX: r.range(-30, 30), offsetY: r.range(-30, 30) } : {};
  if (shape === 'box') return { shape, width: 2 * size(), height: size(), ...offset };
  return { shape, radius, ...(shape === 'capsule' && { width: 2 * radius + 4 * size() }), ...offset };
}

export function touchesIn(world) {
  const found = [];
  eachTouch(world, (entity, other) => found.push([entity, other]));
  return found;
}
