// Most solids are in the open, or walk on a level floor with nothing else near. This finds those four at a time, with margins that
// err on the safe side, and gives them what the stride kernel would. It has no branch that waits for a tile, so the processor fetches
// the tiles of many solids at once, and a large map costs little more than a small one.
import { gatherFour, isRun, list } from '@kinema/movement-core/kernels/lib/rows';
import { floatAt, GROUND, isMarked, LEDGES, rounded, STRIP_BYTES, wordAt } from './cells';

/** The lists of a block. A solid that is in doubt has a width of 0. */
const CELL = 0,
  WIDTH = 1,
  DEPTH = 2,
  TOP = 3,
  REACH_X = 4,
  REACH_Y = 5,
  FLYING = 6,
  WALKING = 7;

function all(value: f64): v128 {
  return f32x4.splat(f32(value));
}

function whole(value: v128): v128 {
  return i32x4.sub(f32x4.add(value, all(12582912)), all(12582912));
}

function lineOf(place: v128, per: f64): v128 {
  return f32x4.floor(f32x4.mul(place, all(per)));
}

function is(column: usize, value: u32): v128 {
  return i32x4.eq(v128.load(column), i32x4.splat(value));
}

// prettier-ignore
/** It returns a bit for each of the `count` solids from `first` on that it has left. @noinline */
export function sift(
  first: u32, count: u32, grouped: u32, positionRow: usize, contactRow: usize, plainRow: usize, fromXs: usize, fromYs: usize, state: usize,
  dropped: usize, widths: usize, heights: usize, stepHeight: usize, mode: usize, topDown: usize, turnsAt: usize, xs: usize, ys: usize, dys: usize,
  carrier: usize, ground: usize, platform: usize, hasMarks: bool, marks: usize, cells: usize, outlines: usize,
  mapX: f64, mapY: f64, columns: i32, rows: i32, width: f64, height: f64,
): u64 {
  let rest = ~u64(0) >> u64(64 - count);
  count &= ~3;
  if (count == 0 || rows == 0 || load<f64>(outlines) != 0) return rest;
  const perX = 1 / width, perY = 1 / height, offset = abs(mapX) + abs(mapY);
  let k: usize = 0;
  do {
    const at = usize(first << 2) + k;
    const run = isRun(positionRow + at, 0x7fffffff);
    const fromX = v128.load(fromXs + at), fromY = v128.load(fromYs + at);
    const wayX = f32x4.sub(gatherFour(xs, positionRow + at, run), fromX);
    const wayY = f32x4.sub(gatherFour(ys, positionRow + at, run), fromY);
    const across = f32x4.abs(wayX), down = f32x4.abs(wayY);
    const halfX = f32x4.mul(v128.load(widths + at), all(0.5)), halfY = f32x4.mul(v128.load(heights + at), all(0.5));
    const far = f32x4.add(f32x4.pmax(f32x4.pmax(f32x4.abs(fromX), f32x4.abs(fromY)), all(4096)), f32x4.add(f32x4.add(halfX, halfY), all(offset)));
    // Eight times the kernel's skin, which covers that and the rounding of 32 bits.
    const margin = f32x4.mul(far, all(1.0 / 524288));
    const sideways = f32x4.add(halfX, margin), upright = f32x4.add(halfY, margin);
    const given = v128.load(stepHeight + at);
    const climb = f32x4.add(v128.bitselect(all(4), given, f32x4.eq(given, all(Infinity))), f32x4.add(across, across));
    v128.store(list(REACH_X) + k, f32x4.add(sideways, across));
    v128.store(list(REACH_Y) + k, f32x4.add(f32x4.add(upright, down), climb));
    let walks = v128.and(v128.and(is(state + at, GROUND), is(mode + at, 0)), v128.andnot(is(topDown + at, 0), is(turnsAt + at, LEDGES)));
    walks = v128.and(walks, v128.and(f32x4.lt(f32x4.add(across, margin), all(min(width, 8))), f32x4.lt(f32x4.add(climb, margin), all(height))));
    walks = v128.and(walks, v128.and(f32x4.ge(wayY, all(0)), f32x4.lt(wayY, all(15))));
    walks = v128.andnot(walks, i32x4.shr_s(v128.load(plainRow + at), 31));
    const x = f32x4.sub(fromX, all(mapX)), y = f32x4.sub(fromY, all(mapY));
    const left = lineOf(f32x4.sub(f32x4.add(x, f32x4.pmin(wayX, all(0))), sideways), perX);
    const right = lineOf(f32x4.add(f32x4.add(x, f32x4.pmax(wayX, all(0))), sideways), perX);
    const rise = v128.bitselect(f32x4.mul(across, all(-2)), f32x4.pmin(wayY, all(0)), walks);
    const top = lineOf(f32x4.sub(f32x4.add(y, rise), upright), perY);
    const bottom = lineOf(f32x4.add(f32x4.add(y, v128.andnot(f32x4.pmax(wayY, all(0)), walks)), upright), perY);
    let isPlain = v128.andnot(v128.or(walks, is(state + at, 0)), i32x4.shr_s(v128.load(positionRow + at), 31));
    isPlain = v128.and(isPlain, v128.and(f32x4.lt(f32x4.add(across, down), all(63)), f32x4.lt(far, all(1e7))));
    isPlain = v128.and(isPlain, v128.and(f32x4.gt(f32x4.pmin(halfX, halfY), margin), f32x4.ge(f32x4.pmin(left, top), all(0))));
    isPlain = v128.and(isPlain, v128.and(f32x4.lt(right, all(min(columns, 1 << 21))), f32x4.lt(bottom, all(min(rows, 1 << 21)))));
    // A walker's last row is its floor, and the others must be empty.
    const depth = i32x4.add(whole(f32x4.sub(bottom, top)), walks);
    isPlain = v128.and(isPlain, v128.and(f32x4.lt(f32x4.sub(right, left), all(4)), i32x4.lt_u(depth, i32x4.splat(4))));
    const column = whole(left), row = whole(top);
    const strip = i32x4.add(i32x4.mul(i32x4.shr_s(column, 4), i32x4.splat(rows)), row);
    v128.store(list(CELL) + k, v128.and(i32x4.add(i32x4.mul(strip, i32x4.splat(STRIP_BYTES)), v128.and(column, i32x4.splat(15))), isPlain));
    v128.store(list(WIDTH) + k, v128.and(whole(f32x4.add(f32x4.sub(right, left), all(1))), isPlain));
    v128.store(list(DEPTH) + k, v128.and(depth, isPlain));
    v128.store(list(TOP) + k, row);
  } while ((k += 16) < count << 2);

  let flying = list(FLYING), walking = list(WALKING);
  for (let n: u32 = 0; n < count; n++) {
    const cell = cells + wordAt(list(CELL), n), depth = wordAt(list(DEPTH), n), span = wordAt(list(WIDTH), n);
    const seen = load<u32>(cell) | load<u32>(cell + u32(depth > 0) * STRIP_BYTES) | load<u32>(cell + (depth - u32(depth > 0)) * STRIP_BYTES) | load<u32>(cell + depth * STRIP_BYTES);
    const isOpen = u32(span != 0) & u32(seen << (32 - 8 * span) == 0);
    const known = wordAt(state, first + n);
    store<u32>(flying, n);
    store<u32>(walking, n);
    flying += (isOpen & ~known) << 2;
    walking += (isOpen & known) << 2;
  }

  for (let at = list(FLYING); at < flying; at += 4) {
    const n = load<u32>(at), i = first + n;
    if (isSpecial(i, n, dropped, contactRow, carrier, hasMarks, marks, fromXs, fromYs)) continue;
    const row = wordAt(positionRow, i);
    store<u32>(fromXs + (i << 2), wordAt(xs, row));
    store<u32>(fromYs + (i << 2), wordAt(ys, row));
    rest &= ~(u64(1) << u64(n));
  }

  for (let at = list(WALKING); at < walking; at += 4) {
    const n = load<u32>(at), i = first + n, row = wordAt(positionRow, i), depth = wordAt(list(DEPTH), n) + 1;
    const floor = load<u32>(cells + wordAt(list(CELL), n) + depth * STRIP_BYTES);
    const outline = outlines + (floor & 255) * 48;
    const y = floatAt(fromYs, i) - mapY;
    const isLevel =
      u32((floor ^ ((floor & 255) * 0x01010101)) << (32 - 8 * wordAt(list(WIDTH), n)) == 0) &
      u32(load<f64>(outline) == 1) & u32(load<f64>(outline, 8) == 0) & u32(load<f64>(outline, 32) == 0) &
      u32(f64(i32(wordAt(list(TOP), n) + depth)) * height - floatAt(heights, i) * 0.5 == y) & u32(rounded(y + mapY) == y + mapY);
    if (!isLevel || row >= grouped || !(floatAt(dys, row) > 0)) continue;
    if (isSpecial(i, n, dropped, contactRow, carrier, hasMarks, marks, fromXs, fromYs)) continue;
    const fromX = floatAt(fromXs, i);
    const x = f32(fromX - mapX + (floatAt(xs, row) - fromX) + mapX);
    store<f32>(fromXs + (i << 2), x);
    store<f32>(xs + (row << 2), x);
    store<f32>(fromYs + (i << 2), f32(y + mapY));
    store<f32>(ys + (row << 2), f32(y + mapY));
    store<f32>(dys + (row << 2), 0);
    rest &= ~(u64(1) << u64(n));
    const contact = wordAt(contactRow, i);
    if (i32(contact) < 0) continue;
    store<u32>(ground + (contact << 2), 1);
    store<f64>(platform + (contact << 3), 0);
  }
  return rest;
}

/** Whether a solid drops through a floor, is carried, or is near other terrain. `n` is its place in the block. */
// prettier-ignore
function isSpecial(i: u32, n: u32, dropped: usize, contactRow: usize, carrier: usize, hasMarks: bool, marks: usize, fromXs: usize, fromYs: usize): bool {
  const contact = wordAt(contactRow, i);
  if (load<u64>(dropped + (i << 3)) != 0 || (i32(contact) >= 0 && load<u64>(carrier + (contact << 3)) != 0)) return true;
  return hasMarks && isMarked(marks, floatAt(fromXs, i), floatAt(fromYs, i), floatAt(list(REACH_X), n), floatAt(list(REACH_Y), n));
}
