// The SIMD form of src/follow-kernel.ts. Rows are on different pieces of different paths, so the two lanes of a vector
// are one row's x and y.

function pair(x: usize, y: usize): v128 {
  return v128.load_lane<f64>(y, v128.load_zero<f64>(x), 1);
}

function transform(point: v128, xAxis: v128, yAxis: v128): v128 {
  const x = v128.shuffle<f64>(point, point, 0, 0);
  const y = v128.shuffle<f64>(point, point, 1, 1);
  return f64x2.add(f64x2.mul(xAxis, x), f64x2.mul(yAxis, y));
}

function storePair(x: usize, y: usize, point: v128): void {
  const narrow = f32x4.demote_f64x2_zero(point);
  v128.store_lane<f32>(x, narrow, 0);
  v128.store_lane<f32>(y, narrow, 1);
}

export function follow(
  count: u32,
  dt: f64,
  scaled: bool,
  rate: usize,
  status: usize,
  progress: usize,
  pace: usize,
  limit: usize,
  tables: usize,
  table: usize,
  placing: usize,
  xx: usize,
  xy: usize,
  yx: usize,
  yy: usize,
  originX: usize,
  originY: usize,
  startX: usize,
  startY: usize,
  exactX: usize,
  exactY: usize,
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
    const kind = load<u32>(placing + at);
    const speed = load<f64>(pace + wide);
    const u = load<f64>(progress + wide) + speed * (scaled ? dt * load<f64>(rate + wide) : dt);
    const teleported =
      kind == 2 &&
      (f32(load<f64>(exactX + wide)) != load<f32>(startX + at) ||
        f32(load<f64>(exactY + wide)) != load<f32>(startY + at));
    const clear = (load<f64>(limit + wide) - (u + speed * 1e-9)) * speed > 0 && u >= 0 && u <= 1;
    if (!clear || teleported || row >= grouped || load<u32>(status + at) != 1) {
      store<u32>(todo + (left++ << 2), i);
      continue;
    }
    store<f64>(progress + wide, u);

    const base = tables + (load<u32>(table + at) << 3);
    const bucket = u32(reinterpret<u64>(u * load<f64>(base) + 4503599627370496));
    let piece = base + (load<u32>(base + (bucket << 3), 8) << 3);
    // One step without a branch is nearly always enough, so the loop is well predicted.
    piece += u32(u >= load<f64>(piece, 8)) * 80;
    while (u >= load<f64>(piece, 8)) piece += 80;
    const v = f64x2.splat(u - load<f64>(piece));
    const cubic = f64x2.mul(v128.load(piece, 16), v);
    const square = f64x2.add(cubic, v128.load(piece, 32));
    const linear = f64x2.add(f64x2.mul(square, v), v128.load(piece, 48));
    let point = f64x2.add(f64x2.mul(linear, v), v128.load(piece, 64));
    let slope = f64x2.add(f64x2.mul(f64x2.add(cubic, square), v), linear);

    if (kind != 0) {
      const xAxis = pair(xx + wide, xy + wide);
      const yAxis = pair(yx + wide, yy + wide);
      point = f64x2.add(transform(point, xAxis, yAxis), pair(originX + wide, originY + wide));
      slope = transform(slope, xAxis, yAxis);
      v128.store_lane<f64>(exactX + wide, point, 0);
      v128.store_lane<f64>(exactY + wide, point, 1);
    }
    storePair(x + (row << 2), y + (row << 2), point);
    storePair(dx + (row << 2), dy + (row << 2), f64x2.mul(slope, f64x2.splat(speed)));
  }
  return left;
}
