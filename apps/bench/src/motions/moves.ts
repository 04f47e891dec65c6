// Characters in the air who have every further move. They jump and dash in turn, and meet no wall, platform or ladder.
import { Velocity } from '@kinema/movement-core';
import {
  AirJumps,
  Climb,
  Dash,
  Jump,
  Momentum,
  MoveInput,
  WallJump,
  WallSlide,
} from '@kinema/movement-envelope';
import { DT } from '../work';
import type { Feature } from './feature';

const [LAUNCH, GRAVITY, SPEED, DASH_TICKS] = [480, 1200, 300, 6];
const beat = (index: number, tick: number): number => (tick + index) & 63;

export const moves: Feature = {
  when: 'before',
  ours: () => [
    Velocity(),
    Jump({ height: 96, timeToApex: 0.4, cut: 1 }),
    AirJumps({ count: 1e6 }),
    WallSlide({ speed: 40 }),
    WallJump({ speed: 200 }),
    Dash({ speed: SPEED, duration: DASH_TICKS * DT, keep: 0, count: 1e6 }),
    Momentum(),
    Climb({ speed: 60 }),
  ],
  resolve(world) {
    const { size, columns } = world.storage(MoveInput);
    for (let i = 0; i < size; i++) {
      columns.jump[i] = beat(i, world.tick) === 0 ? 1 : 0;
      columns.dash[i] = beat(i, world.tick) === 48 ? 1 : 0;
    }
  },
  rival({ dx, dy, column }) {
    const [speed, jumps, dashes, dashing, wall, lock, drift] = Array.from({ length: 7 }, column);
    const [jump, dash, jumpHeld, dashHeld] = [0, 1, 2, 3].map(() => new Uint8Array(dx.length));
    let tick = 0;
    return {
      add: (id) => void (dx[id] = dy[id] = 0),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if (dashing[id] > 0 && --dashing[id] === 0) dx[id] = speed[id] = 0;
          if (jump[id] && !jumpHeld[id] && (wall[id] !== 0 || jumps[id]++ < 1e6)) speed[id] = -LAUNCH;
          if (jump[id] && !jumpHeld[id] && wall[id] !== 0) lock[id] = 0.15;
          if (dash[id] && !dashHeld[id] && dashes[id]++ < 1e6) dashing[id] = DASH_TICKS;
          if (wall[id] !== 0) speed[id] = Math.min(speed[id], 40);
          if (lock[id] > 0) lock[id] -= DT;
          dx[id] = dashing[id] > 0 ? SPEED : lock[id] > 0 ? -200 * wall[id] : dx[id] + drift[id];
          dy[id] = dashing[id] > 0 ? 0 : (speed[id] += GRAVITY * DT) - (GRAVITY * DT) / 2;
          jumpHeld[id] = jump[id];
          dashHeld[id] = dash[id];
          jump[id] = beat(i, tick) === 0 ? 1 : 0;
          dash[id] = beat(i, tick) === 48 ? 1 : 0;
        }
        tick++;
      },
    };
  },
};
