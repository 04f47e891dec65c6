// The kinds of motion, drawn so that they meet no result which a release has corrected. Any change here needs a new recording.
import { BezierPath } from '@kinema/movement-bezier';
import { Bounds, easingNames, Parent } from '@kinema/movement-core';
import { Wave } from '@kinema/movement-sine';
import { StateMachine } from '@kinema/movement-states';
import { Orbit } from '@kinema/movement-steering';
import { machines, pick } from '../gauntlet-gifts';
import { flip, kinds, paths, shots, signed, sometimes, upTo } from './kinds';

const steadyShots = shots.filter(({ name }) => name !== 'seeker');

export const calmKinds = {
  ...kinds,
  // It has an angle, so it does not swing round at a corner.
  wave: (r) => Wave({ amplitude: 20, frequency: upTo(r, 9), angle: signed(r, 3), fadeIn: upTo(r, 0.3) }),
  // Nothing wraps, or is spawned far beyond a wall.
  bounds: (r) =>
    Bounds({ left: 0, top: -600, right: 900, bottom: 600, mode: pick(r, ['destroy', 'bounce', 'clamp']) }),
  // No child is released.
  parent: (r, entity) =>
    Parent({ entity, rotate: flip(r), ...sometimes(r, { x: signed(r, 40), y: signed(r, 40) }) }),
  // It joins its circle from where it is.
  orbit: (r, center) =>
    Orbit({ ...sometimes(r, { center }, 0.8), turnRate: signed(r, 1), joinTime: upTo(r, 0.5) }),
  machine: () => StateMachine({ machine: machines[1] }),
  gun: (r, target, world) => kinds.gun(r, target, world, steadyShots),
  formation: (r, target, world) => kinds.formation(r, target, world, steadyShots),
  bulletML: (r, target, world) => kinds.bulletML(r, target, world, steadyShots),
  // It begins where its entity is, and has no gap between laps.
  path: (r) =>
    BezierPath({
      path: pick(r, paths),
      ...pick(r, [{ duration: r.range(0.3, 2) }, { speed: upTo(r, 600) }]),
      ...sometimes(r, { ease: pick(r, easingNames) }, 0.8),
      ...sometimes(r, { mirrorX: flip(r), rotation: signed(r, 3), scale: 1.5 }),
      end: pick(r, ['stop', 'pingPong', 'continue']),
      relative: true,
      constantSpeed: flip(r, 0.8),
    }),
};
