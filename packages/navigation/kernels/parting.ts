// The WebAssembly form of src/crowds/parting-kernel.ts. A body's numbers are at these bytes.
import {
  doubleAt,
  floatAt,
  integerAt,
  setDouble,
  setFloat,
  setInteger,
} from '@kinema/movement-core/kernels/lib/lanes';

const DX = 0,
  DY = 8,
  BY_X = 16,
  BY_Y = 24,
  GIVE = 32,
  TEAM = 40,
  SLIPS = 48,
  ERRAND = 56,
  SELF = 64,
  RANK = 72,
  MET = 80,
  AHEAD = 88,
  HELD = 96,
  SIZE = 112;
const PUSHED = 16,
  RUNNING = 1;

function get(body: usize, part: usize): f64 {
  return load<f64>(body + part);
}

function put(body: usize, part: usize, value: f64): void {
  store<f64>(body + part, value);
}

function rowAt(column: usize, i: u32): i32 {
  return load<i32>(column + (i << 2));
}

// prettier-ignore
export function gather(
  count: u32, grouped: i32, scaled: bool, draw: i32, owners: usize, slots: usize, bodies: usize,
  own_rate: usize, own_navigateRow: usize, own_fixed: usize, own_mass: usize, own_team: usize, own_plainRow: usize, own_slips: usize, own_positionRow: usize,
  goal_target: usize, goal_x: usize, goal_y: usize, speed_dx: usize, speed_dy: usize,
): void {
  for (let disc: u32 = 0, at = bodies; disc < count; disc++, at += SIZE) {
    const row = integerAt(owners, disc);
    const rate = scaled ? doubleAt(own_rate, row) : 1;
    const navigator = rowAt(own_navigateRow, row);
    const slot = rowAt(slots, row);
    const position = rowAt(own_positionRow, row);
    const moves = position < grouped && rate != 0;
    put(at, DX, moves ? floatAt(speed_dx, position) : 0);
    put(at, DY, moves ? floatAt(speed_dy, position) : 0);
    v128.store(at + BY_X, f64x2.splat(0));
    put(at, GIVE, integerAt(own_fixed, row) ? 0 : (rate < 1 ? rate : 1) / floatAt(own_mass, row));
    put(at, TEAM, integerAt(own_team, row));
    v128.store(at + SLIPS, f64x2.splat(0));
    put(at, SELF, slot);
    put(at, RANK, rowAt(own_plainRow, row) < 0 ? 1 + f64(u32((slot + 1) * draw)) : 0);
    v128.store(at + MET, f64x2.splat(0));
    put(at, HELD, 0);
    if (navigator < 0) continue;
    const target = i32(i64(doubleAt(goal_target, navigator))) & 0x3fffff;
    put(at, SLIPS, integerAt(own_slips, row));
    put(at, ERRAND, target ? f64(target) : floatAt(goal_x, navigator) * 65537.3 + floatAt(goal_y, navigator) + 0.1);
  }
}

/** What `Dice` draws when it has come to a seed, less a half. */
function drawn(seed: u32): f64 {
  const mixed = (seed ^ (seed >> 16)) * 0x21f0aaad;
  const again = (mixed ^ (mixed >> 15)) * 0x735a2d97;
  return f64(again ^ (again >> 15)) / 4294967296 - 0.5;
}

function press(at: usize, other: usize, force: f64): void {
  put(at, AHEAD, get(at, AHEAD) + force);
  if (get(other, DX) == 0 && get(other, DY) == 0)
    put(at, HELD, max(get(at, HELD), get(other, GIVE) == 0 ? 2 : 1));
}

export function weigh(length: u32, pairs: usize, discs: usize, bodies: usize): void {
  for (let k: u32 = 0; k < length; k += 2) {
    const first = discs + 24 * integerAt(pairs, k);
    const second = discs + 24 * integerAt(pairs, k + 1);
    const a = bodies + SIZE * integerAt(pairs, k);
    const b = bodies + SIZE * integerAt(pairs, k + 1);
    if (get(a, TEAM) != get(b, TEAM)) continue;
    if (
      get(a, SLIPS) + get(b, SLIPS) > 0 &&
      get(a, DX) * get(b, DX) + get(a, DY) * get(b, DY) < 0 &&
      get(a, ERRAND) != get(b, ERRAND)
    )
      continue;
    let x = get(second, 0) - get(first, 0);
    let y = get(second, 8) - get(first, 8);
    let distance = sqrt(x * x + y * y);
    const reach = get(first, 16) + get(second, 16);
    const depth = reach - distance;
    if (depth < 0.004 * reach) continue;
    if (distance == 0) {
      const seed = u32(get(a, SELF)) * 0x85ebca6b + u32(get(b, SELF)) + 0x9e3779b9;
      x = drawn(seed);
      if (x == 0) x = 1;
      y = drawn(seed + 0x9e3779b9);
      distance = sqrt(x * x + y * y);
    }
    x /= distance;
    y /= distance;
    const toward = get(a, DX) * x + get(a, DY) * y;
    const away = get(b, DX) * x + get(b, DY) * y;
    const isChased = get(b, ERRAND) == get(a, SELF);
    const chases = get(a, ERRAND) == get(b, SELF);
    let yields: f64 = isChased && !chases ? 0 : 1;
    let otherYields: f64 = chases && !isChased ? 0 : 1;
    if (toward > 0 && away < 0 && get(a, RANK) * get(b, RANK) > 0) {
      if (get(a, RANK) > get(b, RANK)) yields *= 0.25;
      else otherYields *= 0.25;
    }
    const give = yields * get(a, GIVE) + otherYields * get(b, GIVE);
    if (give == 0) continue;
    const across = (get(a, DY) - get(b, DY)) * x - (get(a, DX) - get(b, DX)) * y;
    const aside: f64 = toward - away > 2 * abs(across) ? (across < 0 ? 0.5 : -0.5) : 0;
    const way = f64x2.replace_lane(f64x2.splat(x - y * aside), 1, y + x * aside);
    const by = f64x2.div(f64x2.mul(way, f64x2.splat(depth)), f64x2.splat(give));
    v128.store(a + BY_X, f64x2.sub(v128.load(a + BY_X), f64x2.mul(f64x2.splat(yields), by)));
    v128.store(b + BY_X, f64x2.add(v128.load(b + BY_X), f64x2.mul(f64x2.splat(otherYields), by)));
    put(a, MET, get(a, MET) + 1);
    put(b, MET, get(b, MET) + 1);
    if (toward > 0) press(a, b, depth * toward);
    if (away < 0) press(b, a, -depth * away);
  }
}

// prettier-ignore
export function move(
  count: u32, hasMaps: bool, owners: usize, bodies: usize,
  own_radius: usize, own_squeeze: usize, own_held: usize, own_navigateRow: usize, own_solidRow: usize, own_plainRow: usize, own_positionRow: usize, own_todo: usize,
  goer_status: usize, goer_flags: usize, goer_exactX: usize, goer_exactY: usize, at_x: usize, at_y: usize,
): u32 {
  let left: u32 = 0;
  for (let disc: u32 = 0, at = bodies; disc < count; disc++, at += SIZE) {
    if (get(at, GIVE) == 0) continue;
    const row = integerAt(owners, disc);
    const met = get(at, MET);
    const ahead = get(at, AHEAD);
    const radius = floatAt(own_radius, row);
    setFloat(own_squeeze, row, ahead == 0 ? 0 : ahead / (radius * sqrt(get(at, DX) * get(at, DX) + get(at, DY) * get(at, DY))));
    setInteger(own_held, row, u32(get(at, HELD)));
    if (met == 0) continue;
    const length = sqrt(get(at, BY_X) * get(at, BY_X) + get(at, BY_Y) * get(at, BY_Y));
    const share = min(get(at, GIVE) * (met > 2.5 ? 2.5 / met : 1), (radius < 16 ? radius : 16) / length);
    const byX = get(at, BY_X) * share;
    const byY = get(at, BY_Y) * share;
    const navigator = rowAt(own_navigateRow, row);
    const isNavigating = navigator >= 0 && integerAt(goer_status, navigator) == RUNNING;
    if ((hasMaps && rowAt(own_solidRow, row) < 0) || (!isNavigating && rowAt(own_plainRow, row) < 0)) {
      put(at, BY_X, byX);
      put(at, BY_Y, byY);
      setInteger(own_todo, left++, disc);
      continue;
    }
    const position = integerAt(own_positionRow, row);
    const fromX = floatAt(at_x, position);
    const fromY = floatAt(at_y, position);
    setFloat(at_x, position, fromX + byX);
    setFloat(at_y, position, fromY + byY);
    if (!isNavigating) continue;
    setInteger(goer_flags, navigator, integerAt(goer_flags, navigator) | PUSHED);
    if (f32(doubleAt(goer_exactX, navigator)) == f32(fromX)) setDouble(goer_exactX, navigator, floatAt(at_x, position));
    if (f32(doubleAt(goer_exactY, navigator)) == f32(fromY)) setDouble(goer_exactY, navigator, floatAt(at_y, position));
  }
  return left;
}
