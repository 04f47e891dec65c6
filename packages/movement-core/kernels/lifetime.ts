// The SIMD form of the kernel in src/features/lifetime.ts.
import { all, doubles, lanesOf, listLanes, minus, secondsOf, setDoubles } from './lib/lanes';

export function age(
  count: u32,
  dt: f64,
  scaled: bool,
  own_rate: usize,
  own_duration: usize,
  own_todo: usize,
): u32 {
  let over: u32 = 0;
  for (let i: u32 = 0; i < count; i += 2) {
    const left = minus(doubles(own_duration, i), secondsOf(dt, scaled, own_rate, i));
    setDoubles(own_duration, i, left);
    over = listLanes(own_todo, over, lanesOf(f64x2.le(left, all(1e-9))), i, count);
  }
  return over;
}
