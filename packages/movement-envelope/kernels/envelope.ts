// The WebAssembly form of src/envelope-kernel.ts. An envelope is mostly branches, so it takes one row at a time.
import {
  doubleAt,
  floatAt,
  integerAt,
  setDouble,
  setFloat,
  setInteger,
} from '@kinema/movement-core/kernels/lib/lanes';

const IDLE: u32 = 0;
const ATTACK: u32 = 1;
const SUSTAIN: u32 = 2;
const RELEASE: u32 = 3;

const VECTOR: u32 = 0;
const ONLY_X: u32 = 2;
const ONLY_Y: u32 = 3;

/** The bits of `kinds`. */
const JUMPS = 1;
const CONTACTS = 2;
const LOCKS = 4;

/** `Math.min` and `Math.max` for numbers that are no NaN and no -0, which spares the checks for those. */
function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

function fall(speed: f64, floor: f64, pace: f64, time: f64): f64 {
  return speed - floor <= pace * (time + 1e-9) ? floor : speed - pace * time;
}

function leaning(speed: f64, along: f64, into: f64, peak: f64): f64 {
  if (!(speed * along > 0) || into == 0) return 0;
  const most = sqrt(max(peak * peak - speed * speed, 0));
  return max(min((speed * into) / along, most), -most);
}

// prettier-ignore
export function shape(
  from: u32, count: u32, dt: f64, scaled: bool, kinds: u32,
  own_attackInitial: usize, own_attackRate: usize, own_attackPeak: usize, own_decayRate: usize, own_sustain: usize,
  own_releaseRate: usize, own_reverseRate: usize, own_retrigger: usize, own_axes: usize, own_deadZone: usize,
  own_dx: usize, own_dy: usize, own_phaseX: usize, own_phaseY: usize,
  own_rate: usize, own_velocityRow: usize, own_inputRow: usize, own_lockRow: usize, own_jumpRow: usize, own_contactRow: usize,
  speed_dx: usize, speed_dy: usize, input_x: usize, input_y: usize, jump_airborne: usize, jump_airControl: usize,
  touch_left: usize, touch_right: usize, touch_ceiling: usize, touch_ground: usize, touch_isSolid: usize,
): void {
  for (let i = from; i < count; i++) {
    const row = integerAt(own_velocityRow, i);
    const jump = kinds & JUMPS ? integerAt(own_jumpRow, i) : -1;
    let seconds = scaled ? dt * doubleAt(own_rate, i) : dt;
    if (i32(jump) >= 0 && integerAt(jump_airborne, jump)) seconds *= doubleAt(jump_airControl, jump);
    if (i32(row) < 0 || seconds == 0) continue;
    const axes = i32(jump) >= 0 ? ONLY_X : integerAt(own_axes, i);
    let dx = doubleAt(own_dx, i);
    let dy = doubleAt(own_dy, i);
    if (f64(f32(dx)) != floatAt(speed_dx, row)) dx = floatAt(speed_dx, row);
    if (f64(f32(dy)) != floatAt(speed_dy, row)) dy = floatAt(speed_dy, row);
    const touch = kinds & CONTACTS ? integerAt(own_contactRow, i) : -1;
    if (i32(touch) >= 0) {
      if (integerAt(dx < 0 ? touch_left : touch_right, touch)) dx = 0;
      if (integerAt(dy < 0 ? touch_ceiling : touch_ground, touch)) dy = 0;
    }
    const asked = kinds & LOCKS && i32(integerAt(own_lockRow, i)) >= 0 ? -1 : integerAt(own_inputRow, i);
    const inputX = i32(asked) < 0 ? 0 : floatAt(input_x, asked);
    const inputY = i32(asked) < 0 ? 0 : floatAt(input_y, asked);
    if (axes == VECTOR && i32(touch) >= 0 && integerAt(touch_isSolid, touch)) {
      if (dy == 0 && integerAt(inputY < 0 ? touch_ceiling : touch_ground, touch)) dy = leaning(dx, inputX, inputY, doubleAt(own_attackPeak, i));
      else if (dx == 0 && integerAt(inputX < 0 ? touch_left : touch_right, touch)) dx = leaning(dy, inputY, inputX, doubleAt(own_attackPeak, i));
    }
    const dead = doubleAt(own_deadZone, i);
    const attack = doubleAt(own_attackRate, i);
    const sustain = lesser(doubleAt(own_sustain, i), doubleAt(own_attackPeak, i));
    let turn = doubleAt(own_reverseRate, i);
    if (!(turn < Infinity)) turn = attack > 0 ? attack : Infinity;

    // A vector takes one round, along its input. Other envelopes take one for each of their axes.
    for (let isX = axes != ONLY_Y; ; isX = false) {
      const phases = isX ? own_phaseX : own_phaseY;
      let phase = integerAt(phases, i);
      let speed: f64, strength: f64;
      let ux: f64 = 0, uy: f64 = 0, before: f64 = 0, across: f64 = 0, sign: f64 = 1;
      let held: bool;
      if (axes == VECTOR) {
        const lengths = f64x2.sqrt(f64x2(inputX * inputX + inputY * inputY, dx * dx + dy * dy));
        const size = f64x2.extract_lane(lengths, 0);
        before = f64x2.extract_lane(lengths, 1);
        held = size > dead;
        if (held || before > 0) {
          const unit = held ? f64x2.div(f64x2(inputX, inputY), f64x2.splat(size)) : f64x2.div(f64x2(dx, dy), f64x2.splat(before));
          ux = f64x2.extract_lane(unit, 0);
          uy = f64x2.extract_lane(unit, 1);
        }
        if (held) across = dy * ux - dx * uy;
        strength = held ? lesser(size, 1) - dead : 0;
        if (dead != 0) strength /= 1 - dead;
        speed = held ? dx * ux + dy * uy : before;
        if (held && attack == 0 && speed > 0) speed = before;
      } else {
        const input = isX ? inputX : inputY;
        strength = greater(abs(input) - dead, 0);
        if (dead != 0) strength /= 1 - dead;
        held = strength > 0;
        speed = isX ? dx : dy;
        if ((held ? input : speed) < 0) sign = -1;
        speed *= sign;
      }

      if (!held) {
        speed = fall(speed, 0, doubleAt(own_releaseRate, i), seconds);
        phase = speed > 0 ? RELEASE : IDLE;
      } else {
        const first = speed;
        let time = seconds;
        if (speed < 0) {
          time -= -speed / turn;
          speed = time < -1e-9 ? speed + turn * seconds : 0;
          time = max(time, 0);
          phase = speed < 0 ? RELEASE : IDLE;
        }
        if (speed >= 0) {
          const fresh = phase == IDLE || phase == RELEASE;
          if (speed == 0 || (fresh && integerAt(own_retrigger, i) == 1)) speed = max(speed, doubleAt(own_attackInitial, i) * strength);
          if (fresh || first == 0) phase = first > 0 && integerAt(own_retrigger, i) == 2 ? SUSTAIN : ATTACK;
          const peak = doubleAt(own_attackPeak, i) * strength;
          if (phase == ATTACK && speed + attack * (time + 1e-9) >= peak) {
            if (speed < peak) time = max(time - (peak - speed) / attack, 0);
            speed = max(speed, peak);
            phase = SUSTAIN;
          }
          const level = phase == ATTACK ? peak : sustain * strength;
          if (speed <= level) {
            speed = lesser(greater(speed + attack * time, attack != 0 ? 0 : doubleAt(own_attackInitial, i) * strength), level);
          } else {
            const decays = doubleAt(own_decayRate, i) < Infinity && speed > sustain;
            if (!decays) speed = greater(lesser(speed, sustain), level);
            speed = fall(speed, level, doubleAt(decays ? own_decayRate : own_releaseRate, i), time);
          }
        }
      }
      setInteger(phases, i, phase);

      if (axes == VECTOR) {
        let kept = fall(abs(across), 0, turn, seconds);
        if (kept > 0) kept = lesser(kept, sqrt(greater(greater(before, sustain) * greater(before, sustain) - speed * speed, 0)));
        if (across < 0) kept = -kept;
        dx = speed * ux - kept * uy + 0;
        dy = speed * uy + kept * ux + 0;
        break;
      }
      if (isX) dx = speed * sign + 0;
      else dy = speed * sign + 0;
      if (!isX || axes == ONLY_X) break;
    }
    setDouble(own_dx, i, dx);
    setDouble(own_dy, i, dy);
    if (axes != ONLY_Y) setFloat(speed_dx, row, dx);
    if (axes != ONLY_X) setFloat(speed_dy, row, dy);
  }
}
