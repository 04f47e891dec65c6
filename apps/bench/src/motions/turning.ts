// Features that turn an entity or its velocity.
import type { Entity, World } from '@kinema/ecs-core';
import { Facing } from '@kinema/movement-core';
import { Homing } from '@kinema/movement-steering';
import { DT } from '../work';
import type { Feature } from './feature';

const read = (world: World, entity: Entity): number => Math.sin(world.get(entity, Facing)!.angle + 1);

export const facingVelocity: Feature = {
  when: 'after',
  ours: () => [Facing({ toward: 'velocity' })],
  read,
  rival: ({ dx, dy, angle }) => ({
    add() {},
    read: (id) => Math.sin(angle[id] + 1),
    run(ids) {
      for (let i = 0; i < ids.length; i++) angle[ids[i]] = Math.atan2(dy[ids[i]], dx[ids[i]]);
    },
  }),
};

export const facingTarget: Feature = {
  when: 'after',
  ours: ({ leader }) => [Facing({ toward: 'target', target: leader })],
  read,
  rival({ x, y, angle }) {
    const target = new Uint32Array(x.length);
    return {
      add: (id, { leader }) => void (target[id] = leader),
      read: (id) => Math.sin(angle[id] + 1),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          angle[id] = Math.atan2(y[target[id]] - y[id], x[target[id]] - x[id]);
        }
      },
    };
  },
};

export const spinning: Feature = {
  when: 'after',
  ours: ({ frequency }) => [Facing({ spin: frequency })],
  read,
  rival({ angle, column }) {
    const spin = column();
    return {
      add: (id, { frequency }) => void (spin[id] = frequency),
      read: (id) => Math.sin(angle[id] + 1),
      run(ids) {
        for (let i = 0; i < ids.length; i++) angle[ids[i]] += spin[ids[i]] * DT;
      },
    };
  },
};

export const homing: Feature = {
  when: 'before',
  ours: ({ leader, frequency }) => [Homing({ target: leader, turnRate: frequency / 2 })],
  rival({ x, y, dx, dy, column }) {
    const [target, turnRate] = [new Uint32Array(x.length), column()];
    return {
      add: (id, { leader, frequency }) => void ([target[id], turnRate[id]] = [leader, frequency / 2]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const toX = x[target[id]] - x[id];
          const toY = y[target[id]] - y[id];
          const miss = Math.atan2(dx[id] * toY - dy[id] * toX, dx[id] * toX + dy[id] * toY);
          const turn = Math.min(Math.max(miss, -turnRate[id] * DT), turnRate[id] * DT);
          const c = Math.cos(turn);
          const s = Math.sin(turn);
          const along = dx[id];
          dx[id] = along * c - dy[id] * s;
          dy[id] = along * s + dy[id] * c;
        }
      },
    };
  },
};
