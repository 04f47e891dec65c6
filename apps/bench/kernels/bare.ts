// The least that linear movement can be: the yardstick for what the library adds to it.

export function move(count: u32, x: usize, y: usize, dx: usize, dy: usize, dt: f32): void {
  const step = f32x4.splat(dt);
  for (let at: usize = 0; at < count << 2; at += 16) {
    v128.store(x + at, f32x4.add(v128.load(x + at), f32x4.mul(v128.load(dx + at), step)));
    v128.store(y + at, f32x4.add(v128.load(y + at), f32x4.mul(v128.load(dy + at), step)));
  }
}
