// A bullet whose task only follows ramps, with no command due and no ramp ending, is left to a kernel. Its task does not
// change meanwhile, so the kernel needs only a copy of the ramps.
import { cached, f64, type Columns, type Field } from '@kinema/ecs-core';
import { cos, sin } from '@kinema/movement-core';
import { CLOCK, HEADER, RAMPS, UNSET } from './task';

type Part = `${'direction' | 'speed' | 'driftX' | 'driftY'}${'Start' | 'From' | 'Slope'}`;

const ramp = <Name extends string>(name: Name) => ({
  [`${name}Start`]: cached(f64(Infinity)),
  [`${name}From`]: cached(f64()),
  [`${name}Slope`]: cached(f64()),
});

export const rampFields = {
  /** The first beat that the kernel may not run. */
  quietUntil: cached(f64()),
  /** Of the pattern's `rotation`. */
  cos: cached(f64(1)),
  sin: cached(f64()),
  /** Each ramp's first beat, or infinity if it is not running; its value then; and its change in a beat. */
  ...({ ...ramp('direction'), ...ramp('speed'), ...ramp('driftX'), ...ramp('driftY') } as Record<
    Part,
    Field<number, Float64Array, 'cached'>
  >),
};

type Own = Columns<typeof rampFields> & { tasks: number[][]; rotation: Float64Array };

/** Copies the ramp at an index of a task, and returns the beat in which it ends. */
function copy(
  task: number[],
  at: number,
  row: number,
  start: Float64Array,
  from: Float64Array,
  slope: Float64Array,
): number {
  if ((start[row] = task[at]) === UNSET) return Infinity;
  from[row] = task[at + 2];
  slope[row] = (task[at + 3] - task[at + 2]) / (task[at + 1] - task[at]);
  return task[at + 1];
}

/** After a bullet's turn: hands its ramps to the kernel. */
export function copyRamps(own: Own, row: number): void {
  const task = own.tasks[row];
  own.quietUntil[row] = 0;
  if (task.length !== HEADER + task[0]) return;
  const ends = Math.min(
    copy(task, RAMPS, row, own.directionStart, own.directionFrom, own.directionSlope),
    copy(task, RAMPS + 4, row, own.speedStart, own.speedFrom, own.speedSlope),
    copy(task, RAMPS + 8, row, own.driftXStart, own.driftXFrom, own.driftXSlope),
    copy(task, RAMPS + 12, row, own.driftYStart, own.driftYFrom, own.driftYSlope),
  );
  if (ends === Infinity) return;
  own.quietUntil[row] = task[0] > 0 ? Math.min(ends, task[CLOCK]) : ends;
  if (own.rotation[row] === 0) return;
  own.cos[row] = cos(own.rotation[row]);
  own.sin[row] = sin(own.rotation[row]);
}
