// Going to a place, and away from one, on open ground.
import { Seek } from '@kinema/movement-steering';
import { Flee, Navigate } from '@kinema/navigation';
import { DT } from '../work';
import type { Feature } from './feature';

const SPEED = 40;

export const navigating: Feature = {
  when: 'instead',
  ours: ({ x, y, dx, dy }) => [Navigate({ x: x + 1000 * dx, y: y + 1000 * dy, speed: SPEED })],
  rival({ x, y, column }) {
    const [goalX, goalY] = [column(), column()];
    return {
      add: (id, start) =>
        void ([goalX[id], goalY[id]] = [start.x + 1000 * start.dx, start.y + 1000 * start.dy]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const wayX = goalX[id] - x[id];
          const wayY = goalY[id] - y[id];
          const share = Math.min((SPEED * DT) / Math.sqrt(wayX * wayX + wayY * wayY), 1);
          x[id] += wayX * share;
          y[id] += wayY * share;
        }
      },
    };
  },
};

/** Seeking, which keeps pace with its target, or with -1 fleeing. */
export const steering = (sign: 1 | -1): Feature => ({
  when: 'before',
  ours: ({ leader }) => [(sign > 0 ? Seek : Flee)({ target: leader, speed: 5 * SPEED })],
  rival({ x, y, dx, dy, column }) {
    const target = column();
    return {
      add: (id, { leader }) => void (target[id] = leader),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const other = target[id];
          const wayX = x[other] - x[id];
          const wayY = y[other] - y[id];
          const distance = Math.sqrt(wayX * wayX + wayY * wayY) || 1e-9;
          const driftX = sign > 0 ? dx[other] : 0;
          const driftY = sign > 0 ? dy[other] : 0;
          const passing = (driftY * wayX - driftX * wayY) / distance;
          const top =
            Math.sqrt(25 * SPEED * SPEED - passing * passing) - (driftX * wayX + driftY * wayY) / distance;
          const scale = (sign > 0 ? Math.min(top, distance / DT) : -top) / distance;
          dx[id] = driftX + wayX * scale;
          dy[id] = driftY + wayY * scale;
        }
      },
    };
  },
});
