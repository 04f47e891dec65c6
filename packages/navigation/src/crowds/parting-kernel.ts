// Works out the pushes between bodies that overlap. All come from the same places, so no order favours a body.
import { defineKernel, slotOf, type Columns } from '@kinema/ecs-core';
import { Dice, DriverStatus, LONGEST_PUSH, type Position, type Velocity } from '@kinema/movement-core';
import { columns, wasm } from '../generated/parting';
import { PUSHED, type Navigate } from '../navigate/navigate';
import { BLOCKED, QUEUED, type Separation } from './separation';

type Own = Columns<typeof Separation.fields>;
type Navigators = Columns<typeof Navigate.fields>;

/** The numbers of a body: its velocity, its push, how readily it gives way, its team, whether it slips, a number for its goal, its slot, its right of way if it is driven, and what it has met. */
export const [DX, DY, BY_X, BY_Y] = [0, 1, 2, 3];
const [GIVE, TEAM, SLIPS, ERRAND, SELF, RANK, MET, AHEAD, HELD] = [4, 5, 6, 7, 8, 9, 10, 11, 12];
export const SIZE = 14;
/** An overlap of less than this share of two radii is left, so that a crowd comes to rest. */
const SLACK = 0.004;
/** A body with more neighbours than this takes a share of their pushes, or it would be thrown to and fro. */
const FEW = 2.5;
/** How readily a body gives way when it has the right of way. */
const FIRM = 0.25;

const dice = /* @__PURE__ */ new Dice();

/** `draw` decides who has the right of way. */
// prettier-ignore
function gather(
  count: number, grouped: number, scaled: boolean, draw: number, owners: Int32Array, slots: Int32Array, bodies: Float64Array,
  own: Own, { target, x, y }: Navigators, { dx, dy }: Columns<typeof Velocity.fields>,
): void {
  bodies.fill(0, 0, SIZE * count);
  for (let disc = 0, at = 0; disc < count; disc++, at += SIZE) {
    const row = owners[disc];
    const rate = scaled ? own.rate[row] : 1;
    const navigator = own.navigateRow[row];
    bodies[at + GIVE] = own.fixed[row] ? 0 : Math.min(rate, 1) / own.mass[row];
    bodies[at + TEAM] = own.team[row];
    bodies[at + SELF] = slots[row];
    if (own.plainRow[row] < 0) bodies[at + RANK] = 1 + (Math.imul(slots[row] + 1, draw) >>> 0);
    if (navigator >= 0) {
      bodies[at + SLIPS] = own.slips[row];
      bodies[at + ERRAND] = slotOf(target[navigator]) || x[navigator] * 65_537.3 + y[navigator] + 0.1;
    }
    if (own.positionRow[row] >= grouped || rate === 0) continue;
    bodies[at + DX] = dx[own.positionRow[row]];
    bodies[at + DY] = dy[own.positionRow[row]];
  }
}

/** What a body that presses on another learns of it: that it stands still, or even cannot be moved. */
function press(bodies: Float64Array, at: number, other: number, force: number): void {
  bodies[at + AHEAD] += force;
  if (bodies[other + DX] === 0 && bodies[other + DY] === 0)
    bodies[at + HELD] = Math.max(bodies[at + HELD], bodies[other + GIVE] === 0 ? BLOCKED : QUEUED);
}

function weigh(length: number, pairs: Int32Array, discs: Float64Array, bodies: Float64Array): void {
  for (let k = 0; k < length; k += 2) {
    const first = pairs[k];
    const second = pairs[k + 1];
    const a = SIZE * first;
    const b = SIZE * second;
    if (bodies[a + TEAM] !== bodies[b + TEAM]) continue;
    if (
      bodies[a + SLIPS] + bodies[b + SLIPS] > 0 &&
      bodies[a + DX] * bodies[b + DX] + bodies[a + DY] * bodies[b + DY] < 0 &&
      bodies[a + ERRAND] !== bodies[b + ERRAND]
    )
      continue;
    let x = discs[3 * second] - discs[3 * first];
    let y = discs[3 * second + 1] - discs[3 * first + 1];
    let distance = Math.sqrt(x * x + y * y);
    const reach = discs[3 * first + 2] + discs[3 * second + 2];
    const depth = reach - distance;
    if (depth < SLACK * reach) continue;
    if (distance === 0) {
      dice.seed = Math.imul(bodies[a + SELF], 0x85ebca6b) + bodies[b + SELF];
      x = dice.next() - 0.5 || 1;
      y = dice.next() - 0.5;
      distance = Math.sqrt(x * x + y * y);
    }
    x /= distance;
    y /= distance;
    const toward = bodies[a + DX] * x + bodies[a + DY] * y;
    const away = bodies[b + DX] * x + bodies[b + DY] * y;
    // No body is pushed by those that chase it, or they would drive it before them for ever.
    const isChased = bodies[b + ERRAND] === bodies[a + SELF];
    const chases = bodies[a + ERRAND] === bodies[b + SELF];
    let yields = isChased && !chases ? 0 : 1;
    let otherYields = chases && !isChased ? 0 : 1;
    // Two that are driven to one corner would hold each other off it for ever, so one has the right of way.
    if (toward > 0 && away < 0 && bodies[a + RANK] * bodies[b + RANK] > 0) {
      if (bodies[a + RANK] > bodies[b + RANK]) yields *= FIRM;
      else otherYields *= FIRM;
    }
    const give = yields * bodies[a + GIVE] + otherYields * bodies[b + GIVE];
    if (give === 0) continue;
    const across = (bodies[a + DY] - bodies[b + DY]) * x - (bodies[a + DX] - bodies[b + DX]) * y;
    // Two that meet nearly head on also step aside: further the way that they already miss, or else to their right.
    const aside = toward - away > 2 * Math.abs(across) ? (across < 0 ? 0.5 : -0.5) : 0;
    const byX = ((x - y * aside) * depth) / give;
    const byY = ((y + x * aside) * depth) / give;
    bodies[a + BY_X] -= yields * byX;
    bodies[a + BY_Y] -= yields * byY;
    bodies[b + BY_X] += otherYields * byX;
    bodies[b + BY_Y] += otherYields * byY;
    bodies[a + MET]++;
    bodies[b + MET]++;
    if (toward > 0) press(bodies, a, b, depth * toward);
    if (away < 0) press(bodies, b, a, -depth * away);
  }
}

/**
 * Moves the plain bodies and the navigators, unless a map has walls that only a look at its tiles would keep them out of. It lists the
 * discs of the rest in `todo`, with their pushes in `bodies`, and returns how many those are.
 */
// prettier-ignore
function move(
  count: number, hasMaps: boolean, owners: Int32Array, bodies: Float64Array,
  own: Own, { status, flags, exactX, exactY }: Navigators, { x, y }: Columns<typeof Position.fields>,
): number {
  let left = 0;
  for (let disc = 0, at = 0; disc < count; disc++, at += SIZE) {
    if (bodies[at + GIVE] === 0) continue;
    const row = owners[disc];
    const met = bodies[at + MET];
    const ahead = bodies[at + AHEAD];
    const radius = own.radius[row];
    own.squeeze[row] = ahead === 0 ? 0 : ahead / (radius * Math.sqrt(bodies[at + DX] * bodies[at + DX] + bodies[at + DY] * bodies[at + DY]));
    own.held[row] = bodies[at + HELD];
    if (met === 0) continue;
    const length = Math.sqrt(bodies[at + BY_X] * bodies[at + BY_X] + bodies[at + BY_Y] * bodies[at + BY_Y]);
    const share = Math.min(bodies[at + GIVE] * (met > FEW ? FEW / met : 1), Math.min(radius, LONGEST_PUSH / 2) / length);
    const byX = (bodies[at + BY_X] *= share);
    const byY = (bodies[at + BY_Y] *= share);
    const navigator = own.navigateRow[row];
    const isNavigating = navigator >= 0 && status[navigator] === DriverStatus.running;
    if ((hasMaps && own.solidRow[row] < 0) || (!isNavigating && own.plainRow[row] < 0)) {
      own.todo[left++] = disc;
      continue;
    }
    const position = own.positionRow[row];
    const fromX = x[position];
    const fromY = y[position];
    x[position] += byX;
    y[position] += byY;
    if (!isNavigating) continue;
    flags[navigator] |= PUSHED;
    if (Math.fround(exactX[navigator]) === fromX) exactX[navigator] = x[position];
    if (Math.fround(exactY[navigator]) === fromY) exactY[navigator] = y[position];
  }
  return left;
}

export const partingKernel = defineKernel({ wasm, columns, twin: { gather, weigh, move } });
