// The manual's pictures of motions. A panel spawns entities in a field of 240 × 150 px, and their places are drawn as dots.
import { definePrefab } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Parent, Position, Velocity } from '@kinema/movement-core';
import { Contacts, Envelope, Jump, MoveInput } from '@kinema/movement-envelope';
import { Acceleration, Drag, Polar } from '@kinema/movement-linear';
import { Wave } from '@kinema/movement-sine';
import { Homing, Orbit, Seek } from '@kinema/movement-steering';
import { spring, tween } from '@kinema/movement-tween';

/**
 * @typedef {import('@kinema/ecs-core').World} World
 * @typedef {(world: World) => ((time: number) => void) | unknown} Panel It may return what to do before each step.
 * @typedef {{ seconds: number, onlyEnd?: boolean, panels: Record<string, Panel> }} Figure With `onlyEnd`, only the last moment is drawn.
 */

/** @type {(x: number, y: number) => ReturnType<typeof Position>} */
const at = (x, y) => Position({ x, y });

const arch = cubicPath({ x: 15, y: 125 }, { x: 30, y: 0 }, { x: 150, y: 0 }, { x: 165, y: 125 });
const [flight, wobble] = [BezierPath({ path: arch, duration: 2 }), Wave({ amplitude: 10, frequency: 16 })];

/** @type {(shape: 'sine' | 'triangle' | 'sawtooth') => Panel} */
const waving = (shape) => (world) =>
  world.spawn(at(15, 75), Velocity({ dx: 105 }), Wave({ shape, amplitude: 45, frequency: 2 * Math.PI }));

/** @type {(values: object) => Panel} */
const firing = (values) => (world) =>
  world.spawn(
    at(120, 75),
    Shootable({ prefab: definePrefab('shot'), aim: 'fixed', angle: 0, speed: 68, interval: 0.2, ...values }),
  );

/** @type {(move: (world: World, entity: number) => void) => Panel} The entity drifts to the right, so that x is the time. */
const timed = (move) => (world) =>
  move(world, world.spawn(Parent({ entity: world.spawn(at(15, 0), Velocity({ dx: 140 })), x: 0, y: 130 })));

/** @type {(held: number, values?: object) => Panel} A jump over a floor, with the button held for some seconds. */
const jumping = (held, values) => (world) => {
  const hero = world.spawn(
    at(15, 135),
    Contacts({ ground: true }),
    Envelope({ attackInitial: 170, attackPeak: 170, axes: 'x' }),
    Jump({ height: 110, timeToApex: 0.5, ...values }),
  );
  return (/** @type {number} */ time) => {
    if (time > 0.1 && (world.get(hero, Position)?.y ?? 0) >= 135) world.destroy(hero);
    if (world.isAlive(hero)) world.add(hero, MoveInput({ x: 1, jump: time < held }));
  };
};

/** @type {Record<string, Figure>} */
export const figures = {
  combining: {
    seconds: 2,
    panels: {
      'A path': (world) => world.spawn(flight),
      'With a wave on top': (world) => world.spawn(flight, wobble),
      'On a parent that moves right': (world) =>
        world.spawn(flight, wobble, Parent({ entity: world.spawn(at(0, 0), Velocity({ dx: 30 })) })),
    },
  },
  forces: {
    seconds: 1.5,
    panels: {
      Acceleration: (world) =>
        world.spawn(at(15, 135), Velocity({ dx: 140, dy: -300 }), Acceleration({ ay: 400 })),
      Drag: (world) => world.spawn(at(15, 75), Velocity({ dx: 640 }), Drag({ rate: 3 })),
      Polar: (world) =>
        world.spawn(at(120, 70), Polar({ speed: 40, acceleration: 300, turnRate: 7, angle: 0 })),
    },
  },
  waves: {
    seconds: 2,
    panels: { sine: waving('sine'), triangle: waving('triangle'), sawtooth: waving('sawtooth') },
  },
  steering: {
    seconds: 1.7,
    panels: {
      'Homing keeps its speed': (world) =>
        world.spawn(
          at(20, 110),
          Velocity({ dy: -140 }),
          Homing({ target: world.spawn(at(205, 120)), turnRate: 2.2 }),
        ),
      'Seek brakes and arrives': (world) =>
        world.spawn(at(20, 30), Seek({ target: world.spawn(at(205, 120)), speed: 260, acceleration: 330 })),
      'Orbit, round a moving centre': (world) =>
        world.spawn(
          Position(),
          Orbit({
            center: world.spawn(at(50, 75), Velocity({ dx: 85 })),
            radius: 40,
            turnRate: 8,
            angle: Math.PI,
          }),
        ),
    },
  },
  patterns: {
    seconds: 1,
    onlyEnd: true,
    panels: {
      fan: firing({ pattern: 'fan', count: 5, spread: 1.2, speed: 110 }),
      ring: firing({ pattern: 'ring', count: 16 }),
      spiral: firing({ pattern: 'spiral', count: 3, interval: 0.04, turn: 0.16 }),
    },
  },
  jumps: {
    seconds: 1.2,
    panels: {
      'The button held': jumping(9),
      'Let go after 0.1 s': jumping(0.1),
      'fallMultiplier: 3': jumping(9, { fallMultiplier: 3 }),
    },
  },
  springs: {
    seconds: 1.5,
    panels: {
      'tween, easeInOutCubic': timed((world, entity) =>
        tween(world, entity, Parent, { y: 55 }, { duration: 1.2, ease: 'easeInOutCubic' }),
      ),
      'spring, damping: 1': timed((world, entity) =>
        spring(world, entity, Parent, { y: 55 }, { frequency: 10 }),
      ),
      'spring, damping: 0.25': timed((world, entity) =>
        spring(world, entity, Parent, { y: 55 }, { frequency: 10, damping: 0.25 }),
      ),
    },
  },
};
