import { defineComponent, f32, i32, scratch, type Entity, type World } from '@kinema/ecs-core';
import {
  blendOut,
  clocksOf,
  Position,
  positionRows,
  sin,
  type Reach,
  type Reframing,
} from '@kinema/movement-core';
import { sineWaveKernel } from './sine-wave-kernel';
import { LONGEST_STEP, MAX_FREQUENCY, MAX_PHASE } from './limits';
import { plugin } from './plugin-name';

/** Sets `Position.y` to `centerY + amplitude * sin(frequency * time + phase)`. */
export const SineWave = defineComponent(
  'SineWave',
  {
    /** Pixels. */
    centerY: f32(),
    /** Radians a second. */
    frequency: f32(1, { min: -MAX_FREQUENCY, max: MAX_FREQUENCY, angle: true }),
    /** Pixels. */
    amplitude: f32(),
    /** Radians. */
    phase: f32(0, { min: -MAX_PHASE, max: MAX_PHASE, angle: true }),
    /** Seconds of the entity's clock, wrapped by whole periods to stay around zero. */
    time: f32(),
    rate: scratch(f32(1)),
    positionRow: scratch(i32()),
  },
  { plugin },
);

export function swayAll(world: World, dt: number): void {
  const waves = world.storage(SineWave);
  const positions = world.storage(Position);
  const { centerY, frequency, amplitude, phase, time, rate } = waves.columns;
  const scaled = clocksOf(world).fillRates(waves, rate);
  const rows = positionRows(world, waves);
  const step = Math.min(dt, LONGEST_STEP);
  world
    .kernel(sineWaveKernel)
    .sway(
      0,
      waves.size,
      centerY,
      frequency,
      amplitude,
      phase,
      time,
      step,
      scaled,
      rate,
      rows,
      positions.size,
      positions.columns.y,
    );
}

export function swayOne(world: World, entity: Entity, dt: number): void {
  const waves = world.storage(SineWave);
  const row = waves.rowOf(entity);
  if (row < 0) return;
  const positions = world.storage(Position);
  const { centerY, frequency, amplitude, phase, time, rate, positionRow } = waves.columns;
  const step = Math.min(dt, LONGEST_STEP);
  positionRow[row] = positions.rowOf(entity);
  sineWaveKernel.twin.sway(
    row,
    row + 1,
    centerY,
    frequency,
    amplitude,
    phase,
    time,
    step,
    false,
    rate,
    positionRow,
    positions.size,
    positions.columns.y,
  );
}

/** Eases an entity that a driver has left off its wave back onto it. */
export function rejoinWave(world: World, entity: Entity, before: number, left: number): void {
  const { centerY, amplitude, frequency, phase, time } = world.get(entity, SineWave)!;
  const y = world.get(entity, Position)?.y;
  const apart = y === undefined ? 0 : y - (centerY + amplitude * sin(frequency * (time - left) + phase));
  if (apart !== 0) blendOut(world, entity, { x: 0, y: apart }, before);
}

/** `Velocity` does not show the wave. */
export const sineReach: Reach = (world, entity, seconds) => {
  const { amplitude = 0, frequency = 0 } = world.get(entity, SineWave) ?? {};
  return Math.abs(amplitude) * Math.min(Math.abs(frequency) * seconds, 2);
};

/** The wave is along y in any frame, so only its centre goes over. */
export const sineReframing: Reframing = {
  component: SineWave,
  convert: (world, row, { shift }) => void (world.storage(SineWave).columns.centerY[row] += shift.y),
};
