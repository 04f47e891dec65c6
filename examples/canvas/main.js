import { createWorld, definePrefab } from '@kinema/ecs-core';
import { emitters, Formation } from '@kinema/emitter';
import { bezierMovement, BezierPath, PathLooped, splinePath } from '@kinema/movement-bezier';
import { createLoop, Facing, Position } from '@kinema/movement-core';
import { sineMovement, Wave } from '@kinema/movement-sine';

const world = createWorld().use(bezierMovement()).use(sineMovement()).use(emitters());

const corners = [
  { x: 100, y: 100 },
  { x: 700, y: 350 },
  { x: 700, y: 100 },
  { x: 100, y: 350 },
];
const path = splinePath(corners, { closed: true });
// The wave has no angle, so it lies across the path wherever that leads.
const ship = definePrefab(
  'ship',
  BezierPath({ path, duration: 6, end: 'loop' }),
  Wave({ amplitude: 14, frequency: 9 }),
  Facing({ toward: 'velocity' }),
);
world.spawn(Position(), Formation({ prefab: ship, count: 12, interval: 0.15 }));

const status = /** @type {HTMLElement} */ (document.querySelector('#status'));
let laps = 0;
world.on(PathLooped, () => (status.textContent = `Laps: ${++laps}`));

const canvas = Object.assign(document.createElement('canvas'), { width: 800, height: 450 });
const pen = /** @type {CanvasRenderingContext2D} */ (document.body.appendChild(canvas).getContext('2d'));
const arrow = new Path2D('M12 0 L-8 8 L-8 -8 Z');
const loop = createLoop(world, { hz: 60, evenSteps: true });
let last = 0;

/** @param {number} now */
function frame(now) {
  loop.advance((now - last) / 1000);
  last = now;
  pen.reset();
  pen.fillStyle = '#6cf';
  world.view(Position, Facing).each((entity, position, facing) => {
    const { x, y } = loop.positionOf(entity) ?? position;
    pen.setTransform(1, 0, 0, 1, x, y);
    pen.rotate(facing.angle);
    pen.fill(arrow);
  });
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
