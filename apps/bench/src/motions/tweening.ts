// Tweens, springs and cameras.
import { defineComponent, f32 } from '@kinema/ecs-core';
import { defineTween, Focus, Follow, Shake, Tween } from '@kinema/movement-tween';
import { DT } from '../work';
import { once, type Feature } from './feature';

const Look = defineComponent('Look', { size: f32() });

const growing = (step: object): Pick<Feature, 'when' | 'ours' | 'read'> => {
  const tween = once(() =>
    defineTween({ component: 'Look', to: { size: 100 }, ...step } as never, { components: [Look] }),
  );
  return {
    when: 'after',
    ours: () => [Look(), Tween({ tween: tween() })],
    read: (world, entity) => world.get(entity, Look)!.size,
  };
};

export const tweening: Feature = {
  ...growing({ duration: 50, ease: 'easeInOutSine' }),
  rival({ column }) {
    const [size, from, to, age, duration] = [column(), column(), column(), column(), column()];
    return {
      add: (id) => void ([to[id], duration[id]] = [100, 50]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const t = Math.min((age[id] += DT) / duration[id], 1);
          size[id] = from[id] + ((to[id] - from[id]) * (1 - Math.cos(Math.PI * t))) / 2;
        }
      },
      read: (id) => size[id],
    };
  },
};

export const springing: Feature = {
  ...growing({ spring: true, frequency: 1, damping: 0.1 }),
  rival({ column }) {
    const [size, speed, goal, frequency, damping] = [column(), column(), column(), column(), column()];
    return {
      add: (id) => void ([goal[id], frequency[id], damping[id]] = [100, 1, 0.1]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          speed[id] +=
            frequency[id] * (frequency[id] * (goal[id] - size[id]) - 2 * damping[id] * speed[id]) * DT;
          size[id] += speed[id] * DT;
        }
      },
      read: (id) => size[id],
    };
  },
};

/** The focus and the shake weigh nothing, so the rival has only its timer to count down. */
export const following: Feature = {
  when: 'after',
  leader: () => [Focus({ weight: 0 })],
  ours: ({ leader }) => [Follow({ target: leader, halfLife: 2 }), Shake({ amplitude: 0, duration: 1e6 })],
  rival({ x, y, column }) {
    const [target, halfLife, left] = [column(), column(), column()];
    return {
      add: (id, { leader }) => void ([target[id], halfLife[id]] = [leader, 2]),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const share = 1 - Math.exp((-Math.LN2 * DT) / halfLife[id]);
          x[id] += (x[target[id]] - x[id]) * share;
          y[id] += (y[target[id]] - y[id]) * share;
          left[id] -= DT;
        }
      },
    };
  },
};
