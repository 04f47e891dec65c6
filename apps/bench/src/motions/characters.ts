// Features that answer to input, and state machines.
import { Position, Velocity } from '@kinema/movement-core';
import {
  Contacts,
  Envelope,
  envelopeMovement,
  InputLocked,
  Jump,
  MoveInput,
} from '@kinema/movement-envelope';
import { defineMachine, inState, Invulnerable, StateMachine, stateMachines } from '@kinema/movement-states';
import { DT } from '../work';
import { once, type Feature, type Recruit } from './feature';

const isLocked = ({ index }: Recruit): boolean => index % 10 === 0;

/** Each has rates of its own, and a tenth have their input locked. */
export const envelope: Feature = {
  when: 'before',
  ours: (recruit) => [
    Velocity(),
    MoveInput({ x: Math.cos(recruit.angle), y: Math.sin(recruit.angle) }),
    Envelope({ attackInitial: 9, attackRate: recruit.amplitude, attackPeak: 90, releaseRate: 300 }),
    ...(isLocked(recruit) ? [InputLocked] : []),
  ],
  rival({ dx, dy, column }) {
    const [inputX, inputY, locked] = [column(), column(), new Uint8Array(dx.length)];
    const [initial, attack, peak, release] = [column(), column(), column(), column()];
    return {
      add(id, recruit) {
        [dx[id], dy[id], inputX[id], inputY[id]] = [0, 0, Math.cos(recruit.angle), Math.sin(recruit.angle)];
        [initial[id], attack[id], peak[id], release[id]] = [9, recruit.amplitude, 90, 300];
        locked[id] = Number(isLocked(recruit));
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const size = locked[id] ? 0 : Math.sqrt(inputX[id] * inputX[id] + inputY[id] * inputY[id]);
          const speed = Math.sqrt(dx[id] * dx[id] + dy[id] * dy[id]);
          if (size > 0) {
            const strength = Math.min(size, 1);
            const now = Math.min((speed || initial[id] * strength) + attack[id] * DT, peak[id] * strength);
            dx[id] = (inputX[id] / size) * now;
            dy[id] = (inputY[id] / size) * now;
          } else if (speed > 0) {
            const kept = Math.max(1 - (release[id] * DT) / speed, 0);
            dx[id] *= kept;
            dy[id] *= kept;
          }
        }
      },
    };
  },
};

const FLOOR = 600;
/** Each jumper holds its button for 20 ticks in every 128, from a tick of its own. */
const presses = (index: number, tick: number): number => (((tick + index) & 127) < 20 ? 1 : 0);

/** Jumpers with a cut, coyote time and a buffer. On both sides, one plain loop is the floor and the buttons. */
export const jump: Feature = {
  when: 'instead',
  ours: ({ x, dx, amplitude }) => [
    Position({ x, y: FLOOR }),
    Velocity({ dx }),
    Jump({ height: amplitude, timeToApex: 0.31 }),
  ],
  resolve(world) {
    // The jumpers were made last and together, so their rows are in one order in every component.
    const { size, columns } = world.storage(Contacts);
    const { y } = world.storage(Position).columns;
    const { jump } = world.storage(MoveInput).columns;
    const [first, { tick }, { ground }] = [world.storage(Position).size - size, world, columns];
    for (let i = 0; i < size; i++) {
      jump[i] = presses(i, tick);
      if (y[first + i] < FLOOR) continue;
      y[first + i] = FLOOR;
      ground[i] = 1;
    }
  },
  rival({ x, y, dx, dy, column }) {
    const [height, apex, cut, coyote, buffer] = [column(), column(), column(), column(), column()];
    const [sinceGround, sincePress] = [column(), column()];
    const [pressed, held, ground, canCut] = [1, 2, 3, 4].map(() => new Uint8Array(x.length));
    let tick = 0;
    return {
      add(id, { amplitude }) {
        [y[id], dy[id], height[id], apex[id], cut[id]] = [FLOOR, 0, amplitude, 0.31, 0.5];
        coyote[id] = buffer[id] = 0.1001;
        sinceGround[id] = sincePress[id] = Infinity;
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if (ground[id] && dy[id] >= 0) dy[id] = sinceGround[id] = 0;
          if (pressed[id] && !held[id]) sincePress[id] = 0;
          held[id] = pressed[id];
          if (sincePress[id] <= buffer[id] && sinceGround[id] <= coyote[id]) {
            dy[id] = (-2 * height[id]) / apex[id];
            sinceGround[id] = sincePress[id] = Infinity;
            canCut[id] = 1;
          }
          if (canCut[id] && !pressed[id]) {
            if (dy[id] < 0) dy[id] *= cut[id];
            canCut[id] = 0;
          }
          sinceGround[id] += DT;
          sincePress[id] += DT;
          const gain = ((2 * height[id]) / (apex[id] * apex[id])) * DT;
          x[id] += dx[id] * DT;
          y[id] += (dy[id] + gain / 2) * DT;
          dy[id] += gain;
          ground[id] = 0;
        }
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          pressed[id] = presses(i, tick);
          if (y[id] < FLOOR) continue;
          y[id] = FLOOR;
          ground[id] = 1;
        }
        tick++;
      },
    };
  },
};

const plugins = once(() => [stateMachines(), envelopeMovement()]);
const secondsOf = (index: number): number => 2.001 + (index % 16) / 8;

/** Two states that follow each other on a timer, one of which holds a tag. */
export const timedMachine: Feature = (() => {
  const machines = once(() =>
    Array.from({ length: 16 }, (_, index) => {
      const delay = `${secondsOf(index)}s`;
      const hurt = { after: { [delay]: 'calm' }, add: { Invulnerable: {} } };
      const states = { calm: { after: { [delay]: 'hurt' } }, hurt };
      return defineMachine({ initial: 'calm', states }, { plugins: plugins() });
    }),
  );
  return {
    when: 'after',
    ours: ({ index }) => [StateMachine({ machine: machines()[index % 16] })],
    read: (world, entity) => Number(world.has(entity, Invulnerable)),
    rival({ x, column, tag }) {
      const [state, left, length] = [new Uint8Array(x.length), column(), column()];
      return {
        add: (id, { index }) => void (left[id] = length[id] = secondsOf(index)),
        read: (id) => state[id],
        run(ids) {
          for (let i = 0; i < ids.length; i++) {
            const id = ids[i];
            if ((left[id] -= DT) > 0) continue;
            left[id] += length[id];
            tag(id, (state[id] ^= 1) === 1);
          }
        },
      };
    },
  };
})();

const walker = once(() => {
  const idle = { always: { target: 'walking', guard: 'moving' } };
  const walking = { always: { target: 'idle', guard: { not: 'moving' } } };
  return defineMachine({ initial: 'idle', states: { idle, walking } }, { plugins: plugins() });
});

/** Two states, with a guard that is asked in every tick. */
export const guardedMachine: Feature = {
  when: 'before',
  ours: ({ index }) => [MoveInput({ x: index % 2 }), StateMachine({ machine: walker() })],
  read: (world, entity) => Number(inState(world, entity, 'walking')),
  rival({ x, column }) {
    const [state, locked] = [new Uint8Array(x.length), new Uint8Array(x.length)];
    const [inputX, inputY] = [column(), column()];
    return {
      add: (id, { index }) => void (inputX[id] = index % 2),
      read: (id) => state[id],
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          const moving = !locked[id] && (inputX[id] !== 0 || inputY[id] !== 0);
          if (state[id] === 0 ? moving : !moving) state[id] ^= 1;
        }
      },
    };
  },
};
