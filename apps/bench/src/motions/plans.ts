// Features that follow a plan: a path, a script or a route.
import { BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Position, type Easing, type Point } from '@kinema/movement-core';
import { defineScript, MovementScript } from '@kinema/movement-script';
import { defineRoute, Elevation, Patrol } from '@kinema/movement-waypoint';
import { evenCurves } from '../contestants/by-hand';
import { curves, DT, round } from '../work';
import { curveOf } from './easings';
import { once, type Feature } from './feature';

const paths = once(() => curves.map((curve) => cubicPath(...curve)));

/** The rival's tables, with one more point along the tangent at each end, for easings that overshoot. */
const tables = once(() =>
  evenCurves.map((table, i) => {
    let stride = 0;
    for (let at = 0; at < 512; at += 2)
      stride += Math.hypot(table[at + 2] - table[at], table[at + 3] - table[at + 1]) / 256;
    const beyond = (end: Point, inner: Point): number[] => {
      const share = stride / Math.hypot(end.x - inner.x, end.y - inner.y);
      return [end.x + (end.x - inner.x) * share, end.y + (end.y - inner.y) * share];
    };
    const [a, b, c, d] = curves[i];
    return Float64Array.of(...beyond(a, b), ...table, ...beyond(d, c));
  }),
);

/** A looping path. A relative one starts where the entity stands, and a mirrored one runs from right to left. */
export const path = (ease: Easing, { relative = false, mirrorX = false } = {}): Feature => ({
  when: 'instead',
  ours: ({ index, duration }) => [
    BezierPath({ path: paths()[index % 16], duration, end: 'loop', ease, relative, mirrorX }),
  ],
  rival({ x, y, column }) {
    const [progress, pace, shiftX, shiftY, across] = [column(), column(), column(), column(), column()];
    const which = new Uint8Array(x.length);
    const curve = curveOf(ease);
    const all = tables();
    const placed = relative || mirrorX;
    return {
      add(id, recruit) {
        [which[id], pace[id], across[id]] = [recruit.index % 16, DT / recruit.duration, mirrorX ? -1 : 1];
        if (relative) [shiftX[id], shiftY[id]] = [recruit.x, recruit.y - curves[which[id]][0].y];
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if ((progress[id] += pace[id]) >= 1) progress[id] -= 1;
          const table = all[which[id]];
          const along = curve(progress[id]) * 256 + 1;
          const whole = Math.min(Math.max(along | 0, 0), 257);
          const atX = table[2 * whole] + (table[2 * whole + 2] - table[2 * whole]) * (along - whole);
          const atY = table[2 * whole + 1] + (table[2 * whole + 3] - table[2 * whole + 1]) * (along - whole);
          x[id] = placed ? shiftX[id] + atX * across[id] : atX;
          y[id] = placed ? shiftY[id] + atY : atY;
        }
      },
    };
  },
});

/** Sixteen lengths of a move, from two to four seconds, so that the entities do not all turn in one tick. */
const secondsOf = (index: number): number => 2 + (index % 16) / 8;

function scripted(commandsOf: (seconds: number) => { type: string }[]): Feature['ours'] {
  const scripts = once(() =>
    Array.from({ length: 16 }, (_, index) =>
      defineScript({ commands: [{ type: 'loop', commands: commandsOf(secondsOf(index)) }] }),
    ),
  );
  return ({ index }) => [MovementScript({ script: scripts()[index % 16] })];
}

/** A script that moves there and back for ever. */
export const moveBy = (ease: Easing): Feature => ({
  when: 'instead',
  ours: scripted((duration) =>
    [1, -1].map((way) => ({ type: 'moveBy', x: 200 * way, y: 90 * way, duration, ease })),
  ),
  rival({ x, y, column }) {
    const [fromX, fromY, wayX, wayY] = [column(), column(), column(), column()];
    const [elapsed, duration] = [column(), column()];
    const curve = curveOf(ease);
    return {
      add(id, recruit) {
        [fromX[id], fromY[id], wayX[id], wayY[id]] = [recruit.x, recruit.y, 200, 90];
        duration[id] = secondsOf(recruit.index);
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if ((elapsed[id] += DT) >= duration[id]) {
            elapsed[id] -= duration[id];
            fromX[id] += wayX[id];
            fromY[id] += wayY[id];
            wayX[id] = -wayX[id];
            wayY[id] = -wayY[id];
          }
          const share = curve(elapsed[id] / duration[id]);
          x[id] = fromX[id] + wayX[id] * share;
          y[id] = fromY[id] + wayY[id] * share;
        }
      },
    };
  },
});

/** A script that speeds up one way and then the other. */
export const accelerate: Feature = {
  when: 'before',
  ours: scripted((duration) =>
    [1, -1].map((way) => ({ type: 'accelerate', ax: 20 * way, ay: 9 * way, duration })),
  ),
  rival({ dx, dy, column }) {
    const [ax, ay, elapsed, duration] = [column(), column(), column(), column()];
    return {
      add: (id, { index }) => void ([ax[id], ay[id], duration[id]] = [20, 9, secondsOf(index)]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          dx[id] += ax[id] * DT;
          dy[id] += ay[id] * DT;
          if ((elapsed[id] += DT) < duration[id]) continue;
          elapsed[id] -= duration[id];
          ax[id] = -ax[id];
          ay[id] = -ay[id];
        }
      },
    };
  },
};

/** A patrol round four corners, which rise and fall by `climb`. */
export function patrol(climb: number): Feature {
  const points = round.corners.map(({ x, y }, i) => ({ x, y, z: climb * (i % 2) }));
  const route = once(() => defineRoute({ points }));
  return {
    when: 'instead',
    ours({ index, amplitude }) {
      const { x, y, z } = points[index % 4];
      const walk = Patrol({ route: route(), speed: 4 * amplitude, lastStep: index % 4 });
      return [Position({ x, y }), Elevation({ z }), walk];
    },
    read: (world, entity) => world.get(entity, Elevation)!.z,
    rival({ x, y, column }) {
      const [z, speed, next] = [column(), column(), new Uint8Array(x.length)];
      const [toX, toY, toZ] = (['x', 'y', 'z'] as const).map((axis) =>
        Float64Array.from(points, (p) => p[axis]),
      );
      return {
        add(id, { index, amplitude }) {
          ({ x: x[id], y: y[id], z: z[id] } = points[index % 4]);
          [speed[id], next[id]] = [4 * amplitude, (index + 1) % 4];
        },
        read: (id) => z[id],
        run(ids) {
          for (let i = 0; i < ids.length; i++) {
            const id = ids[i];
            for (let step = speed[id] * DT; step > 0;) {
              const wayX = toX[next[id]] - x[id];
              const wayY = toY[next[id]] - y[id];
              const wayZ = toZ[next[id]] - z[id];
              const gap = Math.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
              const share = Math.min(step / gap, 1);
              x[id] += wayX * share;
              y[id] += wayY * share;
              z[id] += wayZ * share;
              if ((step -= gap) >= 0) next[id] = (next[id] + 1) & 3;
            }
          }
        },
      };
    },
  };
}
