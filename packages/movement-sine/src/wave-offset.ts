import { defineCache, type ComponentHooks, type Entity, type World } from '@kinema/ecs-core';
import {
  blendOut,
  clocksOf,
  cos,
  Position,
  positionRows,
  sin,
  Velocity,
  type Offset,
} from '@kinema/movement-core';
import { LONGEST_STEP } from './limits';
import { SUFFIXES, Wave } from './wave';
import { waveKernel } from './wave-kernel';
import { LISTED_SWING, swing } from './swing';

type Passes = typeof waveKernel.twin;

/** Which of the kernel's passes some row needs. A pass changes nothing in a row that does not need it. */
interface Needs {
  terms: number;
  fade: boolean;
  steer: boolean;
}

const TERMS = /* @__PURE__ */ SUFFIXES.map(
  (n) =>
    ({
      shape: `shape${n}`,
      amplitude: `amplitude${n}`,
      frequency: `frequency${n}`,
      phase: `phase${n}`,
      turns: `turns${n}`,
    }) as const,
);

/** What the waves of a world need. It only ever widens, until the last wave is gone or the world is restored. */
const WorldNeeds = defineCache('kinema/wave-needs', (): Needs => ({ terms: 1, fade: false, steer: false }));

function widen(world: World, row: number): Needs {
  const needs = world.cache(WorldNeeds);
  const { columns } = world.storage(Wave);
  for (let k = needs.terms; k < TERMS.length; k++) {
    const { amplitude, frequency, turns } = TERMS[k];
    if (columns[amplitude][row] || columns[frequency][row] || columns[turns][row]) needs.terms = k + 1;
  }
  needs.fade ||= columns.fadeIn[row] > 0 || columns.age[row] > 0;
  needs.steer ||= columns.angle[row] === Infinity;
  return needs;
}

export function recountNeeds(world: World): void {
  Object.assign(world.cache(WorldNeeds), { terms: 1, fade: false, steer: false });
  for (let row = world.storage(Wave).size - 1; row >= 0; row--) widen(world, row);
}

function advanceRows(
  world: World,
  passes: Passes,
  from: number,
  to: number,
  dt: number,
  scaled: boolean,
): void {
  const needs = world.cache(WorldNeeds);
  const { columns } = world.storage(Wave);
  const { rate, sum } = columns;
  const step = Math.min(dt, LONGEST_STEP);
  if (needs.steer) steerRows(world, passes, from, to, step, scaled);
  for (let k = 0; k < needs.terms; k++) {
    const { shape, amplitude, frequency, phase, turns } = TERMS[k];
    passes.addTerm(
      from,
      to,
      columns[shape],
      columns[amplitude],
      columns[frequency],
      columns[phase],
      columns[turns],
      step,
      scaled,
      rate,
      k === 0,
      sum,
    );
  }
  if (needs.fade) passes.fade(from, to, columns.fadeIn, columns.age, step, scaled, rate, sum);
}

/** Radians by which a normal may turn in no time, as when a new gun asks where its entity begins. */
const UNSEEN_TURN = 0.1;

/** It goes by the last height, so it comes before the terms. */
function steerRows(
  world: World,
  passes: Passes,
  from: number,
  to: number,
  dt: number,
  scaled: boolean,
): void {
  const moving = world.storage(Position).grouped;
  if (moving === 0) return;
  const { angle, sum, normalX, normalY, positionRow, rate, todo } = world.storage(Wave).columns;
  const { dx, dy } = world.storage(Velocity).columns;
  const chord = dt === 0 ? UNSEEN_TURN : LISTED_SWING * dt;
  // prettier-ignore
  const left = passes.steer(from, to, chord, scaled, rate, angle, sum, normalX, normalY, positionRow, moving, dx, dy, todo);
  for (let k = 0; k < left; k++) swing(world, todo[k], scaled ? dt * rate[todo[k]] : dt);
}

export const waveOffset: Offset = {
  component: Wave,
  advance(world, row, dt) {
    const waves = world.storage(Wave);
    waves.columns.positionRow[row] = world.storage(Position).rowOfSlot(waves.slots[row]);
    advanceRows(world, waveKernel.twin, row, row + 1, dt, false);
  },
  displacement(world, row, out) {
    const { sum, normalX, normalY } = world.storage(Wave).columns;
    out.x = Math.fround(sum[row] * normalX[row]);
    out.y = Math.fround(sum[row] * normalY[row]);
  },
  advanceAll(world, dt) {
    const waves = world.storage(Wave);
    const { sum, normalX, normalY, rate } = waves.columns;
    positionRows(world, waves);
    advanceRows(world, world.kernel(waveKernel), 0, waves.size, dt, clocksOf(world).fillRates(waves, rate));
    return { distance: sum, x: normalX, y: normalY };
  },
};

function tune(world: World, entity: Entity): number {
  const waves = world.storage(Wave);
  const row = waves.rowOf(entity);
  const { angle, normalX, normalY } = waves.columns;
  widen(world, row);
  if (angle[row] !== Infinity) {
    normalX[row] = -sin(angle[row]);
    normalY[row] = cos(angle[row]);
  }
  return row;
}

export const waveHooks: ComponentHooks = {
  component: Wave,
  onAdd(world, entity) {
    if (world.storage(Wave).size === 1) recountNeeds(world);
    const row = tune(world, entity);
    // It may come to rest within its first tick, and must then have a last direction.
    const { angle, normalX, normalY } = world.storage(Wave).columns;
    const { dx, dy } = world.get(entity, Velocity) ?? { dx: 0, dy: 0 };
    const speed = Math.sqrt(dx * dx + dy * dy);
    if (angle[row] === Infinity && speed > 0) [normalX[row], normalY[row]] = [-dy / speed, dx / speed];
  },
  onResume: tune,
  onSet(world, entity, before) {
    const waves = world.storage(Wave);
    const [was, is] = [
      { x: 0, y: 0 },
      { x: 0, y: 0 },
    ];
    const row = waves.rowOf(entity);
    const { age, fadeIn, turns } = waves.columns;
    // A wave that has yet to run has shown nothing to jump from.
    const running = age[row] > 0 || turns[row] > 0 || waves.columns.sum[row] !== 0;
    waveOffset.displacement(world, row, was);
    tune(world, entity);
    if (!running) return;
    if (age[row] >= (before.fadeIn as number)) age[row] = fadeIn[row];
    // With no height the normal turns at once. The blend below hides that too.
    waves.columns.sum[row] = 0;
    waveOffset.advance(world, row, 0);
    waveOffset.displacement(world, row, is);
    if (was.x !== is.x || was.y !== is.y) blendOut(world, entity, { x: was.x - is.x, y: was.y - is.y });
  },
};
