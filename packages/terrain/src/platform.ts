import { bool, defineComponent, f32, required } from '@kinema/ecs-core';
import { plugin } from './plugin-name';

/** A block of terrain that any motion can move. It is centred on `Position`, and does not turn. It carries and pushes solids. */
export const Platform = defineComponent(
  'kinema/Platform',
  {
    /** Pixels. */
    width: required(f32(0, { above: 0, max: 1e9 })),
    /** Pixels. */
    height: required(f32(0, { above: 0, max: 1e9 })),
    /** Whether it stops only what comes down on it. */
    oneWay: bool(),
  },
  { plugin },
);
