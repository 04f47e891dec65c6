import type { MachineData } from './machine';

const walk = {
  attackInitial: 40,
  attackRate: 900,
  attackPeak: 180,
  decayRate: 600,
  releaseRate: 1200,
  reverseRate: 2400,
};
const vulnerable = { in: 'shield.down' };

const platformer = {
  name: 'platformer',
  type: 'parallel',
  add: { Jump: { height: 96, timeToApex: 0.36, fallMultiplier: 1.7, terminalSpeed: 720, airControl: 0.7 } },
  states: {
    motion: {
      initial: 'air',
      states: {
        ground: {
          initial: 'standing',
          add: { Envelope: walk },
          always: [
            { guard: 'jumping', target: 'air.jumping' },
            { guard: { not: 'grounded' }, target: 'air' },
          ],
          states: {
            standing: { always: { guard: 'moving', target: 'walking' } },
            walking: {
              always: [
                { guard: { not: 'moving' }, target: 'standing' },
                { guard: 'running', target: 'running' },
              ],
            },
            running: {
              add: { Envelope: { ...walk, attackPeak: 300 } },
              always: { guard: { not: 'running' }, target: 'walking' },
            },
          },
        },
        air: {
          initial: 'falling',
          description: 'With no decay, a running jump keeps its speed.',
          add: { Envelope: { ...walk, decayRate: 0 } },
          always: { guard: 'grounded', target: 'ground' },
          states: {
            jumping: { always: { guard: { not: 'jumping' }, target: 'falling' } },
            falling: {
              description:
                'Jump allows this only in coyote time, or for a press that was buffered for the landing.',
              always: { guard: 'jumping', target: 'jumping' },
            },
          },
        },
      },
    },
    power: {
      initial: 'small',
      states: {
        small: { on: { MUSHROOM: 'big', FLOWER: 'fire', HIT: { guard: vulnerable, target: 'dead' } } },
        big: { on: { FLOWER: 'fire', HIT: { guard: vulnerable, target: 'small' } } },
        fire: { on: { HIT: { guard: vulnerable, target: 'big' } } },
        dead: { add: { InputLocked: true } },
      },
    },
    shield: {
      initial: 'down',
      states: {
        down: { on: { HIT: { guard: { or: [{ in: 'power.big' }, { in: 'power.fire' }] }, target: 'up' } } },
        up: { add: { Invulnerable: true }, after: { '2s': 'down' } },
      },
    },
  },
} as const satisfies MachineData;

const topDown = {
  name: 'topDown',
  type: 'parallel',
  add: { Envelope: { attackInitial: 150, attackPeak: 150 }, Facing: { toward: 'velocity' } },
  states: {
    action: {
      initial: 'free',
      on: { HIT: { guard: vulnerable, target: '.knocked' } },
      states: {
        free: {
          initial: 'standing',
          on: { ATTACK: 'attacking' },
          states: {
            standing: { always: { guard: 'moving', target: 'walking' } },
            walking: { always: { guard: { not: 'moving' }, target: 'standing' } },
          },
        },
        attacking: { add: { InputLocked: true }, after: { '0.3s': 'free' } },
        knocked: {
          add: { InputLocked: true, Knockback: { speed: 600, duration: 0.2 } },
          after: { '0.2s': 'free' },
        },
      },
    },
    shield: {
      initial: 'down',
      states: { down: { on: { HIT: 'up' } }, up: { add: { Invulnerable: true }, after: { '1s': 'down' } } },
    },
  },
} as const satisfies MachineData;

/**
 * Machines as data, to use or to copy and tune. They name components and guards of `movement-envelope`, so define them
 * with `{ plugins: [envelopeMovement()] }`.
 */
export const machinePresets: { readonly platformer: MachineData; readonly topDown: MachineData } = {
  platformer,
  topDown,
};
