// Features that keep an entity within a place or a time.
import { Bounds, Lifetime, TimeScale } from '@kinema/movement-core';
import { DT } from '../work';
import type { Feature } from './feature';

/** A rectangle that no entity reaches. With `relative`, it is measured from the entity's leader. */
export const inside = (relative: boolean): Feature => ({
  when: 'after',
  ours: ({ leader }) => [
    Bounds({ left: -5000, top: -5000, right: 5000, bottom: 5000, relativeTo: relative ? leader : 0 }),
  ],
  rival({ x, y, column, destroy }) {
    const [left, top, right, bottom] = [column(), column(), column(), column()];
    const origin = new Uint32Array(x.length);
    const check = (id: number, atX: number, atY: number): void => {
      if (atX < left[id] || atX > right[id] || atY < top[id] || atY > bottom[id]) destroy(id);
    };
    return {
      add(id, { leader }) {
        [left[id], top[id], right[id], bottom[id], origin[id]] = [-5000, -5000, 5000, 5000, leader];
      },
      run: relative
        ? (ids) => {
            for (let i = 0; i < ids.length; i++) {
              const id = ids[i];
              check(id, x[id] - x[origin[id]], y[id] - y[origin[id]]);
            }
          }
        : (ids) => {
            for (let i = 0; i < ids.length; i++) check(ids[i], x[ids[i]], y[ids[i]]);
          },
    };
  },
});

export const bouncing: Feature = {
  when: 'after',
  ours: () => [Bounds({ left: 0, top: 0, right: 800, bottom: 600, mode: 'bounce' })],
  rival({ x, y, dx, dy, column }) {
    const [left, top, right, bottom] = [column(), column(), column(), column()];
    return {
      add: (id) => void ([right[id], bottom[id]] = [800, 600]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if (x[id] < left[id] || x[id] > right[id]) {
            x[id] = 2 * (x[id] < left[id] ? left[id] : right[id]) - x[id];
            dx[id] = -dx[id];
          }
          if (y[id] < top[id] || y[id] > bottom[id]) {
            y[id] = 2 * (y[id] < top[id] ? top[id] : bottom[id]) - y[id];
            dy[id] = -dy[id];
          }
        }
      },
    };
  },
};

export const lifetime: Feature = {
  when: 'after',
  ours: ({ duration }) => [Lifetime({ duration: 100 * duration })],
  read: (world, entity) => world.get(entity, Lifetime)!.duration,
  rival({ column, destroy }) {
    const left = column();
    return {
      add: (id, { duration }) => void (left[id] = 100 * duration),
      read: (id) => left[id],
      run(ids) {
        for (let i = 0; i < ids.length; i++) if ((left[ids[i]] -= DT) <= 0) destroy(ids[i]);
      },
    };
  },
};

export const timeScale: Feature = {
  when: 'instead',
  ours: ({ phase }) => [TimeScale({ factor: phase / 3 })],
  rival({ x, y, dx, dy, column }) {
    const factor = column();
    return {
      add: (id, { phase }) => void (factor[id] = phase / 3),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          x[id] += dx[id] * factor[id] * DT;
          y[id] += dy[id] * factor[id] * DT;
        }
      },
    };
  },
};
