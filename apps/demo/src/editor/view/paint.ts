import { definePath } from '@kinema/movement-bezier';
import type { Point } from '@kinema/movement-core';
import { depthOf, pictureOf, REACH } from '../../draw/art';
import { palette, shade } from '../../draw/palette';
import type { Camera } from './camera';
import { strideOf, type Chain, type Handle, type Handles } from '../model/handles';
import type { Mover, Track } from '../run/protocol';

type Context = CanvasRenderingContext2D;

export function paintGrid(context: Context, camera: Camera, width: number, height: number): void {
  const power = 10 ** Math.ceil(Math.log10(60 / camera.scale));
  const step = [0.2, 0.5, 1].find((share) => share * power * camera.scale >= 60)! * power;
  const first = camera.toScene({ x: 0, y: 0 });
  context.font = '10px system-ui';
  for (const [axis, size] of [
    ['x', width],
    ['y', height],
  ] as const) {
    for (let i = 0; i * step * camera.scale < size + 1; i++) {
      const value = (Math.ceil(first[axis] / step) + i) * step;
      const at = Math.round(value * camera.scale + camera[axis]);
      context.fillStyle = value === 0 ? '#2c385f' : '#141b31';
      context.fillRect(
        ...((axis === 'x' ? [at, 0, 1, height] : [0, at, width, 1]) as [number, number, number, number]),
      );
      context.fillStyle = '#7080a8';
      if (at > 24)
        context.fillText(
          String(Number(value.toPrecision(12))),
          axis === 'x' ? at + 4 : 4,
          axis === 'x' ? 12 : at - 4,
        );
    }
  }
}

export function paintTracks(context: Context, camera: Camera, tracks: readonly Track[]): void {
  const crowded = tracks.reduce((sum, { points }) => sum + points.length, 0) > 45_000;
  // A hairline is far quicker to draw than any wider line, and one long path than many short ones.
  context.lineWidth = crowded ? 1 / devicePixelRatio : 1.25;
  for (const color of new Set(tracks.map((track) => track.color))) {
    context.beginPath();
    for (const { points } of tracks.filter((track) => track.color === color)) {
      for (let i = 0; i < points.length; i += 3) {
        const [x, y] = [points[i] * camera.scale + camera.x, points[i + 1] * camera.scale + camera.y];
        if (Number.isNaN(points[i - 3] + 0)) context.moveTo(x, y);
        else context.lineTo(x, y);
      }
    }
    context.strokeStyle = shade(color, 0, crowded ? 0.13 : 0.42);
    context.stroke();
  }
}

export function paintMovers(
  context: Context,
  camera: Camera,
  movers: readonly Mover[],
  isSelected: (mover: Mover) => boolean,
): void {
  for (const mover of [...movers].sort((a, b) => depthOf(a.shape) - depthOf(b.shape))) {
    const { x, y } = camera.toScreen(mover);
    const radius = Math.max(mover.size * camera.scale, 4);
    context.save();
    context.translate(x, y);
    if (isSelected(mover))
      Object.assign(context, { strokeStyle: palette.white, lineWidth: 1.5 }).strokeRect(
        -radius - 7,
        -radius - 7,
        2 * radius + 14,
        2 * radius + 14,
      );
    if (mover.id !== undefined && movers.length < 400)
      Object.assign(context, { fillStyle: '#b6c2e0', font: '11px system-ui' }).fillText(
        mover.id.slice(0, 40),
        radius + 9,
        -radius - 2,
      );
    context.rotate(mover.angle);
    context.globalAlpha = mover.alpha;
    context.drawImage(
      pictureOf(mover.shape, mover.color),
      -REACH * radius,
      -REACH * radius,
      2 * REACH * radius,
      2 * REACH * radius,
    );
    context.restore();
  }
}

/** Draws the colliders as outlines, or the boxes of solids and platforms. */
export function paintShapes(
  context: Context,
  camera: Camera,
  movers: readonly Mover[],
  kind: 'outline' | 'box',
): void {
  context.beginPath();
  for (const { [kind]: outline } of movers) {
    if (!outline) continue;
    const { x, y } = camera.toScreen(outline);
    const [width, height, radius] = [outline.width, outline.height, outline.radius].map(
      (size) => size * camera.scale,
    );
    context.save();
    context.translate(x, y);
    context.rotate(outline.angle);
    context.roundRect(-width / 2, -height / 2, width, height, radius);
    context.restore();
  }
  if (kind === 'box') Object.assign(context, { fillStyle: '#8ea2e866' }).fill();
  Object.assign(context, { strokeStyle: kind === 'box' ? '#8ea2e8' : palette.lime, lineWidth: 1 }).stroke();
}

/** A chain as cubic curves: a spline as the library bends it, and the rest as they are written. */
export function curvesOf(chain: Chain): Point[][] {
  const { handles, closed, curve } = chain;
  const points = handles.map(({ x, y }) => ({ x, y }));
  if (curve === 'spline' && points.every(({ x, y }) => Math.hypot(x, y) < 1e30))
    return definePath({ curve, closed, points }).cubics.map((cubic) => [...cubic]);
  const stride = strideOf(chain);
  const stretches = points.flatMap((_, i) =>
    i % stride === 0 && i + stride < points.length ? [points.slice(i, i + stride + 1)] : [],
  );
  return closed ? [...stretches, [points.at(-1)!, points[0]]] : stretches;
}

function paintChain(context: Context, camera: Camera, chain: Chain): void {
  context.beginPath();
  for (const curve of curvesOf(chain)) {
    const [a, b, c, d] = curve.map((point) => camera.toScreen(point));
    context.moveTo(a.x, a.y);
    if (d) context.bezierCurveTo(b.x, b.y, c.x, c.y, d.x, d.y);
    else if (c) context.quadraticCurveTo(b.x, b.y, c.x, c.y);
    else context.lineTo(b.x, b.y);
  }
  context.setLineDash([4, 5]);
  Object.assign(context, { strokeStyle: '#dfe6f777', lineWidth: 1 }).stroke();
  context.setLineDash([]);
  context.beginPath();
  chain.handles.forEach((handle, i) => {
    for (const anchor of handle.role === 'control' ? [chain.handles[i - 1], chain.handles[i + 1]] : []) {
      if (anchor?.role !== 'anchor') continue;
      context.moveTo(camera.toScreen(handle).x, camera.toScreen(handle).y);
      context.lineTo(camera.toScreen(anchor).x, camera.toScreen(anchor).y);
    }
  });
  Object.assign(context, { strokeStyle: '#58d6ff88' }).stroke();
}

const roleColors = {
  anchor: palette.white,
  control: palette.cyan,
  target: palette.amber,
  start: palette.lime,
};

/** Squares lie on a path, circles pull at it, and diamonds are where scripts go and entities start. */
export function paintHandles(
  context: Context,
  camera: Camera,
  { chains, all }: Handles,
  selected: Handle | undefined,
): void {
  for (const chain of chains) paintChain(context, camera, chain);
  for (const handle of all) {
    const { x, y } = camera.toScreen(handle);
    const r = handle === selected ? 6.5 : 4.5;
    context.beginPath();
    if (handle.role === 'control') context.arc(x, y, r, 0, 2 * Math.PI);
    else if (handle.role === 'anchor') context.rect(x - r, y - r, 2 * r, 2 * r);
    else
      for (const [across, down] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
        [1, 0],
      ])
        context.lineTo(x + across * r * 1.4, y + down * r * 1.4);
    Object.assign(context, { fillStyle: handle === selected ? roleColors[handle.role] : '#0a0e1b' }).fill();
    Object.assign(context, { strokeStyle: roleColors[handle.role], lineWidth: 1.5 }).stroke();
  }
}
