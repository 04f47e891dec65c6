// The SIMD form of src/drivers/coast-kernel.ts. The lanes of a vector are one row's position and velocity.

function pair(x: usize, y: usize): v128 {
  return v128.load_lane<f64>(y, v128.load_zero<f64>(x), 1);
}

export function coast(
  count: u32,
  dt: f64,
  scaled: bool,
  rate: usize,
  status: usize,
  steady: usize,
  owed: usize,
  exactX: usize,
  exactY: usize,
  exactDx: usize,
  exactDy: usize,
  startX: usize,
  startY: usize,
  startDx: usize,
  startDy: usize,
  rows: usize,
  grouped: u32,
  x: usize,
  y: usize,
  dx: usize,
  dy: usize,
  todo: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const at: usize = i << 2;
    const wide: usize = i << 3;
    const row = load<u32>(rows + at);
    const own = scaled ? dt * load<f64>(rate + wide) : dt;
    const place = pair(exactX + wide, exactY + wide);
    const speed = pair(exactDx + wide, exactDy + wide);
    const was = v128.shuffle<f32>(f32x4.demote_f64x2_zero(place), f32x4.demote_f64x2_zero(speed), 0, 1, 4, 5);
    const is = f32x4(
      load<f32>(startX + at),
      load<f32>(startY + at),
      load<f32>(startDx + at),
      load<f32>(startDy + at),
    );
    const holds = load<f64>(steady + wide);
    if (
      !(holds > own + 1e-9) ||
      row >= grouped ||
      load<u32>(status + at) != 1 ||
      v128.any_true(f32x4.ne(was, is))
    ) {
      store<u32>(todo + (left++ << 2), i);
      continue;
    }
    store<f64>(steady + wide, holds - own);
    store<f64>(owed + wide, load<f64>(owed + wide) + own);
    const moved = f64x2.add(place, f64x2.mul(speed, f64x2.splat(own)));
    const narrow = f32x4.demote_f64x2_zero(moved);
    v128.store_lane<f64>(exactX + wide, moved, 0);
    v128.store_lane<f64>(exactY + wide, moved, 1);
    v128.store_lane<f32>(x + (row << 2), narrow, 0);
    v128.store_lane<f32>(y + (row << 2), narrow, 1);
    v128.store_lane<f32>(dx + (row << 2), is, 2);
    v128.store_lane<f32>(dy + (row << 2), is, 3);
  }
  return left;
}
