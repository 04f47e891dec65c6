import { bool, defineComponent, f32, f64, hidden, i32, required, scratch, u32 } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

export const [QUEUED, BLOCKED] = [1, 2];

/** A disc that pushes apart from others, under any motion. */
export const Separation = defineComponent(
  'kinema/Separation',
  {
    /** Pixels. */
    radius: required(f32(1, { min: 0.001, max: 1e5 })),
    /** Of two bodies, the lighter gives way more. */
    mass: f32(1, { min: 0.001, max: 1e9 }),
    /** Whether it pushes others and is never pushed itself. */
    fixed: bool(),
    /** Only bodies with the same number meet, as flyers might have another than walkers. */
    team: u32(),
    /** How deep it was in those ahead of it, in radii. A navigator slows by that. */
    squeeze: hidden(f32()),
    /** `QUEUED` if one of those stood still, or `BLOCKED` if that one cannot be pushed either. */
    held: hidden(u32()),
    /** Whether it is a navigator that has long got nowhere, and so passes through those that come against it. */
    slips: hidden(bool()),
    positionRow: scratch(i32()),
    plainRow: scratch(i32()),
    navigateRow: scratch(i32()),
    solidRow: scratch(i32()),
    rate: scratch(f64(1)),
    todo: scratch(i32()),
  },
  { plugin },
);
