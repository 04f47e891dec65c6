// Features that change a velocity or shove an entity.
import { Knockback } from '@kinema/movement-core';
import { Acceleration, Drag, Polar, SpeedLimit } from '@kinema/movement-linear';
import { SineWave, Wave } from '@kinema/movement-sine';
import { DT } from '../work';
import type { Feature } from './feature';

export const acceleration: Feature = {
  when: 'before',
  ours: ({ phase, amplitude }) => [Acceleration({ ax: phase, ay: amplitude })],
  rival({ dx, dy, column }) {
    const [ax, ay] = [column(), column()];
    return {
      add: (id, { phase, amplitude }) => void ([ax[id], ay[id]] = [phase, amplitude]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          dx[id] += ax[id] * DT;
          dy[id] += ay[id] * DT;
        }
      },
    };
  },
};

export const drag: Feature = {
  when: 'before',
  ours: ({ frequency }) => [Drag({ rate: frequency / 4 })],
  rival({ dx, dy, column }) {
    const rate = column();
    return {
      add: (id, { frequency }) => void (rate[id] = frequency / 4),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const kept = 1 - rate[id] * DT;
          dx[id] *= kept;
          dy[id] *= kept;
        }
      },
    };
  },
};

/** Entities begin at 10 to 40 px/s. */
export const speedLimit = (speed: number): Feature => ({
  when: 'before',
  ours: () => [SpeedLimit({ speed })],
  rival({ dx, dy, column }) {
    const limit = column();
    return {
      add: (id) => void (limit[id] = speed),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const now = Math.sqrt(dx[id] * dx[id] + dy[id] * dy[id]);
          if (now <= limit[id]) continue;
          dx[id] *= limit[id] / now;
          dy[id] *= limit[id] / now;
        }
      },
    };
  },
});

export const polar: Feature = {
  when: 'before',
  ours: ({ amplitude, angle, phase }) => [Polar({ speed: amplitude, angle, turnRate: phase - 3 })],
  rival({ dx, dy, column }) {
    const [speed, heading, turnRate, gain] = [column(), column(), column(), column()];
    return {
      add(id, { amplitude, angle, phase }) {
        [speed[id], turnRate[id]] = [amplitude, phase - 3];
        // Half a step behind, so that each step uses the heading at its middle.
        heading[id] = angle - (turnRate[id] * DT) / 2;
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          speed[id] += gain[id] * DT;
          heading[id] += turnRate[id] * DT;
          dx[id] = speed[id] * Math.cos(heading[id]);
          dy[id] = speed[id] * Math.sin(heading[id]);
        }
      },
    };
  },
};

export const knockback: Feature = {
  when: 'after',
  ours: ({ amplitude, duration, angle }) => [Knockback({ speed: amplitude, duration: 4 * duration, angle })],
  rival({ x, y, column }) {
    const [pushX, pushY, left, length] = [column(), column(), column(), column()];
    return {
      add(id, { amplitude, duration, angle }) {
        [pushX[id], pushY[id]] = [amplitude * Math.cos(angle), amplitude * Math.sin(angle)];
        left[id] = (length[id] = 4 * duration) + DT / 2;
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if ((left[id] -= DT) <= 0) continue;
          const seconds = (left[id] / length[id]) * DT;
          x[id] += pushX[id] * seconds;
          y[id] += pushY[id] * seconds;
        }
      },
    };
  },
};

export const sineWave: Feature = {
  when: 'after',
  ours: ({ y, amplitude, frequency, phase }) => [SineWave({ centerY: y, amplitude, frequency, phase })],
  rival({ y, column }) {
    const [center, size, pace, turned] = [column(), column(), column(), column()];
    return {
      add(id, recruit) {
        [center[id], size[id]] = [recruit.y, recruit.amplitude];
        [pace[id], turned[id]] = [recruit.frequency, recruit.phase];
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          y[id] = center[id] + size[id] * Math.sin((turned[id] += pace[id] * DT));
        }
      },
    };
  },
};

export const wave: Feature = {
  when: 'after',
  ours: ({ amplitude, frequency, angle }) => [Wave({ amplitude, frequency, angle })],
  rival({ x, y, column }) {
    const [acrossX, acrossY, pace, turned, last] = [column(), column(), column(), column(), column()];
    return {
      add(id, { amplitude, frequency, angle }) {
        [acrossX[id], acrossY[id]] = [-amplitude * Math.sin(angle), amplitude * Math.cos(angle)];
        pace[id] = frequency;
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const height = Math.sin((turned[id] += pace[id] * DT));
          x[id] += acrossX[id] * (height - last[id]);
          y[id] += acrossY[id] * (height - last[id]);
          last[id] = height;
        }
      },
    };
  },
};
