// The SIMD form of src/steering/flock-kernel.ts. A vector holds an x and a y.
const BIRD = 80;
const SHYNESS: f64 = 16;

function addTo(address: usize, more: v128): void {
  v128.store(address, f64x2.add(v128.load(address), more));
}

function scaled(address: usize, by: f64): v128 {
  return f64x2.mul(v128.load(address), f64x2.splat(by));
}

// prettier-ignore
export function pull(
  count: i32, length: i32, discs: usize, owners: usize, pairs: usize, birds: usize,
  own_positionRow: usize, own_team: usize, own_speed: usize, own_radius: usize, own_cohesion: usize, own_alignment: usize,
  own_separation: usize, own_pullX: usize, own_pullY: usize, speed_dx: usize, speed_dy: usize,
): void {
  memory.fill(birds, 0, BIRD * count);
  for (let disc = 0, at = birds; disc < count; disc++, at += BIRD) {
    const row = load<i32>(owners + (disc << 2)) << 2;
    const position = load<i32>(own_positionRow + row) << 2;
    store<f64>(at, load<f32>(speed_dx + position));
    store<f64>(at, load<f32>(speed_dy + position), 8);
    store<f64>(at, f64(load<u32>(own_team + row)), 64);
  }
  for (let k = 0; k < length; ) {
    const first = load<i32>(pairs + (k << 2));
    const a = birds + BIRD * first;
    const place = v128.load(discs + 24 * first), half = load<f64>(discs + 24 * first, 16);
    const velocity = v128.load(a), team = load<f64>(a, 64);
    let to = v128.load(a, 16), along = v128.load(a, 32), from = v128.load(a, 48), met = load<f64>(a, 72);
    for (; k < length && load<i32>(pairs + (k << 2)) == first; k += 2) {
      const second = load<i32>(pairs + (k << 2), 4);
      const b = birds + BIRD * second;
      if (load<f64>(b, 64) != team) continue;
      const way = f64x2.sub(v128.load(discs + 24 * second), place);
      const squares = f64x2.mul(way, way);
      const near = (half + load<f64>(discs + 24 * second, 16)) * 0.5;
      const square = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
      const depth = near * near - square;
      const shying = f64x2.mul(way, f64x2.splat((depth + abs(depth)) / (near * (40 * square + near * near))));
      to = f64x2.add(to, way);
      along = f64x2.add(along, v128.load(b));
      from = f64x2.sub(from, shying);
      met++;
      v128.store(b, f64x2.sub(v128.load(b, 16), way), 16);
      addTo(b + 32, velocity);
      addTo(b + 48, shying);
      store<f64>(b, load<f64>(b, 72) + 1, 72);
    }
    v128.store(a, to, 16);
    v128.store(a, along, 32);
    v128.store(a, from, 48);
    store<f64>(a, met, 72);
  }
  for (let disc = 0, at = birds; disc < count; disc++, at += BIRD) {
    const row = load<i32>(owners + (disc << 2)) << 3;
    const met = load<f64>(at, 72), speed = load<f64>(own_speed + row);
    if (met == 0 || speed == 0) continue;
    const cohesion = scaled(at + 16, load<f64>(own_cohesion + row) / (met * load<f64>(own_radius + row)));
    const alignment = scaled(at + 32, load<f64>(own_alignment + row) / (met * speed));
    const sum = f64x2.add(f64x2.add(cohesion, alignment), scaled(at + 48, load<f64>(own_separation + row) * SHYNESS));
    store<f64>(own_pullX + row, f64x2.extract_lane(sum, 0));
    store<f64>(own_pullY + row, f64x2.extract_lane(sum, 1));
  }
}
