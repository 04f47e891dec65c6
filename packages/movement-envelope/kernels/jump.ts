// The WebAssembly form of src/jump-kernel.ts. The rules take one row at a time, and then the flight takes two.
import {
  all,
  both,
  doubleAt,
  doubles,
  floatAt,
  integerAt,
  keepDoubles,
  floats,
  minus,
  over,
  pick,
  plus,
  scatterFloats,
  setDouble,
  setFloats,
  setInteger,
  times,
  least,
  lanesOf,
  rowIf,
} from '@kinema/movement-core/kernels/lib/lanes';
import { BLOCK, list } from '@kinema/movement-core/kernels/lib/rows';

// prettier-ignore
export function leap(
  from: u32, count: u32, dt: f64, scaled: bool, locked: bool,
  own_height: usize, own_timeToApex: usize, own_cut: usize, own_fallMultiplier: usize, own_terminalSpeed: usize,
  own_coyoteTime: usize, own_bufferTime: usize, own_speed: usize, own_given: usize, own_sinceGround: usize, own_sincePress: usize,
  own_held: usize, own_airborne: usize, own_rising: usize, own_canCut: usize,
  own_rate: usize, own_velocityRow: usize, own_inputRow: usize, own_lockRow: usize, own_contactRow: usize, own_todo: usize,
  velocity_dy: usize, input_jump: usize, touch_ground: usize, touch_ceiling: usize,
): u32 {
  const steps = list(0);
  let launched: u32 = 0;
  for (let first = from; first < count; first += BLOCK) {
    const end = min(first + BLOCK, count);
    for (let i = first; i < end; i++) {
      const row = integerAt(own_velocityRow, i);
      const seconds = i32(row) < 0 ? 0 : scaled ? dt * doubleAt(own_rate, i) : dt;
      setDouble(steps, i - first, seconds);
      if (i32(row) < 0) continue;
      const input = integerAt(own_inputRow, i);
      const touch = integerAt(own_contactRow, i);
      const pressed = u32(i32(input) >= 0) & u32(integerAt(input_jump, input) == 1);
      if (seconds == 0) {
        if (!pressed) setInteger(own_held, i, 0);
        if (pressed & u32(integerAt(own_held, i) == 0)) setDouble(own_sincePress, i, -dt);
        else if (doubleAt(own_sincePress, i) < 0) setDouble(own_sincePress, i, doubleAt(own_sincePress, i) - dt);
        continue;
      }
      const free = !locked || i32(integerAt(own_lockRow, i)) < 0;
      let speed = doubleAt(own_speed, i);
      let sinceGround = doubleAt(own_sinceGround, i);
      let sincePress = abs(doubleAt(own_sincePress, i));
      let canCut = integerAt(own_canCut, i);
      if (floatAt(velocity_dy, row) != floatAt(own_given, i)) {
        speed = floatAt(velocity_dy, row);
        canCut = 0;
      }
      let grounded = i32(touch) >= 0 && integerAt(touch_ground, touch) == 1 && speed >= 0;
      if (grounded) speed = sinceGround = 0;
      if (i32(touch) >= 0 && integerAt(touch_ceiling, touch) == 1) speed = max(speed, 0);
      if (speed < 0) sinceGround = Infinity;
      if (pressed & u32(integerAt(own_held, i) == 0)) sincePress = 0;
      setInteger(own_held, i, pressed);
      if (free && sincePress <= doubleAt(own_bufferTime, i) + 1e-9 && sinceGround <= doubleAt(own_coyoteTime, i) + 1e-9) {
        speed = (-2 * doubleAt(own_height, i)) / doubleAt(own_timeToApex, i);
        sinceGround = sincePress = Infinity;
        grounded = false;
        setInteger(own_rising, i, (canCut = 1));
        setInteger(own_todo, launched++, i);
      }
      if (speed >= 0) setInteger(own_rising, i, (canCut = 0));
      if (canCut && !(pressed && free)) {
        speed *= doubleAt(own_cut, i);
        canCut = 0;
      }
      setInteger(own_canCut, i, canCut);
      setInteger(own_airborne, i, u32(!grounded));
      setDouble(own_sinceGround, i, sinceGround + seconds);
      setDouble(own_sincePress, i, sincePress + seconds);
      setDouble(own_speed, i, speed);
    }
    setDouble(steps, end - first, 0);
    for (let i = first; i < end; i += 2) {
      const seconds = doubles(steps, i - first);
      const due = f64x2.ne(seconds, all(0));
      const apex = doubles(own_timeToApex, i);
      const up = over(times(all(2), doubles(own_height, i)), times(apex, apex));
      const down = times(up, doubles(own_fallMultiplier, i));
      const terminal = doubles(own_terminalSpeed, i);
      let speed = least(doubles(own_speed, i), terminal);
      const climb = least(both(f64x2.lt(speed, all(0)), over(f64x2.neg(speed), up)), seconds);
      let way = times(plus(speed, times(times(up, climb), all(0.5))), climb);
      speed = plus(speed, times(up, climb));
      const drop = least(over(minus(terminal, speed), down), minus(seconds, climb));
      way = plus(way, times(plus(speed, times(times(down, drop), all(0.5))), drop));
      speed = plus(speed, times(down, drop));
      const given = over(plus(way, times(speed, minus(minus(seconds, climb), drop))), seconds);
      keepDoubles(own_speed, i, due, speed);
      setFloats(own_given, i, pick(due, given, floats(own_given, i)));
      scatterFloats(velocity_dy, rowIf(lanesOf(due), own_velocityRow, i, 0), rowIf(lanesOf(due), own_velocityRow, i, 1), given);
    }
  }
  return launched;
}
