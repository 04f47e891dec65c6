// The WebAssembly form of src/solids/stride-kernel.ts. It is all branches and look-ups, so it takes one row at a time, after `sift` has done the plain ones.
import { BLOCK, SCRATCH } from '@kinema/movement-core/kernels/lib/rows';
import {
  below,
  cellAt,
  floatAt,
  GROUND,
  isMarked,
  LEDGES,
  rounded,
  STRIP_BYTES,
  wordAt,
} from './parts/cells';
import { sift } from './parts/sift';

const CEILING: u32 = 2;
const LEFT: u32 = 4;
const RIGHT: u32 = 8;
const SIDES: u32 = 15;
const ONE_WAY: f64 = 2;
const STRIDE: f64 = 8;
const LEAP: f64 = 64;
const STEP: f64 = 0.75 / 8388608;

/** What `survey` has found. */
const FLOOR: usize = SCRATCH;
const ROOF: usize = SCRATCH + 8;
const STEEPEST: usize = SCRATCH + 16;
const FLOORS: usize = SCRATCH + 24;
const ROOFS: usize = SCRATCH + 28;

// prettier-ignore
function countIn(
  left: i32, top: i32, right: i32, bottom: i32, skipsOneWay: bool, cells: usize, outlines: usize, columns: i32, rows: i32, height: f64,
): i32 {
  let count = 0;
  for (let row = max(top, 0); row <= bottom && row < rows; row++) {
    for (let column = max(left, 0); column <= right && column < columns; column++) {
      const at = outlines + usize(load<u8>(cellAt(cells, rows, column, row))) * 48;
      const form = load<f64>(at);
      if (form == 0 || (skipsOneWay && form == ONE_WAY)) continue;
      if (form == ONE_WAY || load<f64>(at, 32) != 0 || load<f64>(at, 16) - load<f64>(at, 8) != height) return -1;
      count++;
    }
  }
  return count;
}

/** A bit for each of four by four cells, row by row, that does not hold the first kind of tile. */
function tilesAt(cell: usize): i32 {
  const upper = v128.load32_lane(cell + STRIP_BYTES, v128.load32_zero(cell), 1);
  const all = v128.load32_lane(cell + 3 * STRIP_BYTES, v128.load32_lane(cell + 2 * STRIP_BYTES, upper, 2), 3);
  return i8x16.bitmask(i8x16.ne(all, i32x4.splat(0)));
}

// prettier-ignore
function survey(
  left: i32, top: i32, right: i32, bottom: i32, meetsOneWay: bool, cells: usize, outlines: usize, columns: i32, rows: i32,
  width: f64, height: f64, halfX: f64, halfY: f64, x: f64, y: f64, skin: f64,
): bool {
  let floors = 0, roofs = 0;
  let highest: f64 = Infinity, lowest: f64 = -Infinity, steepest: f64 = 0;
  left = max(left, 0);
  right = min(right, columns - 1);
  bottom = min(bottom, rows - 1);
  // Mostly four rows are taken at once, and a mask tells which of their tiles are worth a look.
  const isNarrow = u32(right - left) < 4 && load<f64>(outlines) == 0;
  for (let first = max(top, 0); first <= bottom; first += isNarrow ? 4 : 1) {
    let found = isNarrow ? tilesAt(cellAt(cells, rows, left, first)) & (((2 << (right - left)) - 1) * 0x1111) & ((16 << (4 * min(bottom - first, 3))) - 1) : 0;
    for (let next = left; isNarrow ? found != 0 : next <= right; next++, found &= found - 1) {
      const row = isNarrow ? first + (ctz(found) >> 2) : first;
      const column = isNarrow ? left + (ctz(found) & 3) : next;
      const at = outlines + usize(load<u8>(cellAt(cells, rows, column, row))) * 48;
      const form = load<f64>(at);
      if (form == 0 || (form == ONE_WAY && !meetsOneWay)) continue;
      const normalX = load<f64>(at, 24);
      const normalY = load<f64>(at, 32);
      if (normalY > 0 || (normalY < 0 && form == ONE_WAY)) return false;
      let ground = f64(row) * height + load<f64>(at, 8) - halfY;
      const roof = f64(row) * height + load<f64>(at, 16) + halfY;
      if (form == ONE_WAY && ground < y - skin) continue;
      if (roof <= y + skin) {
        roofs = roof > lowest ? 1 : roof == lowest ? roofs + 1 : roofs;
        if (roof > lowest) lowest = roof;
        continue;
      }
      if (normalY < 0) {
        const corner = (normalX < 0 ? x + halfX : x - halfX) - f64(column) * width;
        const onSlope = f64(row) * height + (load<f64>(at, 40) - normalX * corner) / normalY - halfY;
        const gradient = abs(normalX / normalY);
        if (onSlope > ground) ground = onSlope;
        if (gradient > steepest) steepest = gradient;
      }
      floors = ground < highest ? 1 : ground == highest ? floors + 1 : floors;
      if (ground < highest) highest = ground;
    }
  }
  store<f64>(FLOOR, highest);
  store<f64>(ROOF, lowest);
  store<f64>(STEEPEST, steepest);
  store<i32>(FLOORS, floors);
  store<i32>(ROOFS, roofs);
  return true;
}

// prettier-ignore
export function stride(
  count: u32, grouped: u32,
  own_positionRow: usize, own_contactRow: usize, own_plainRow: usize, own_fromX: usize, own_fromY: usize, own_state: usize,
  own_todo: usize, own_dropped: usize, own_width: usize, own_height: usize, own_stepHeight: usize, own_mode: usize,
  own_topDown: usize, own_turnsAt: usize, own_landsOnOneWay: usize, own_maxSlope: usize, own_linkRow: usize,
  at_x: usize, at_y: usize, speed_dx: usize, speed_dy: usize,
  contacts_carrier: usize, contacts_ceiling: usize, contacts_left: usize, contacts_right: usize, contacts_ground: usize, contacts_platform: usize,
  hasMarks: bool, marks: usize, cells: usize, outlines: usize,
  mapX: f64, mapY: f64, columns: i32, rows: i32, width: f64, height: f64,
): u32 {
  const perX = 1 / width, perY = 1 / height;
  let left: u32 = 0;
  let block: u32 = 0, next: u32 = 0;
  /** A bit for each row from `block` up to `next` that is still to do. */
  let rest: u64 = 0;
  while (rest != 0 || next < count) {
    if (rest == 0) {
      block = next;
      next = min(block + BLOCK, count);
      rest = sift(
        block, next - block, grouped, own_positionRow, own_contactRow, own_plainRow, own_fromX, own_fromY, own_state, own_dropped,
        own_width, own_height, own_stepHeight, own_mode, own_topDown, own_turnsAt, at_x, at_y, speed_dy,
        contacts_carrier, contacts_ground, contacts_platform, hasMarks, marks, cells, outlines, mapX, mapY, columns, rows, width, height,
      );
      continue;
    }
    const i = block + u32(ctz(rest));
    rest &= rest - 1;
    const row = wordAt(own_positionRow, i);
    if (i32(row) < 0) continue;
    store<u32>(own_todo + (left++ << 2), i);
    const contact = wordAt(own_contactRow, i);
    const known = wordAt(own_state, i);
    const fromX = floatAt(own_fromX, i), fromY = floatAt(own_fromY, i);
    const wantedX = floatAt(at_x, row), wantedY = floatAt(at_y, row);
    const wayX = wantedX - fromX, wayY = wantedY - fromY;
    const x = fromX - mapX, y = fromY - mapY;
    if (!(abs(wayX) <= LEAP && abs(wayY) <= LEAP && abs(x) * perX < 1e8 && abs(y) * perY < 1e8)) continue;
    if (known > SIDES || load<f64>(own_dropped + (i << 3)) != 0) continue;
    if (i32(contact) >= 0 && load<f64>(contacts_carrier + (contact << 3)) != 0) continue;
    let far = abs(fromX) > abs(fromY) ? abs(fromX) : abs(fromY);
    if (far < 4096) far = 4096;
    const skin = far * (1.0 / 4194304);
    const halfX = floatAt(own_width, i) * 0.5, halfY = floatAt(own_height, i) * 0.5;
    if (halfX < 2 * skin || halfY < 2 * skin || far > 1e9) continue;
    let step = floatAt(own_stepHeight, i);
    if (step == Infinity) step = halfY < 6 ? floatAt(own_height, i) / 3 : 4;
    if (hasMarks) {
      const reachX = halfX + abs(wayX) + 2 * skin;
      const reachY = halfY + abs(wayY) + 2 * abs(wayX) + step + 2 * skin;
      if (isMarked(marks, fromX, fromY, reachX, reachY)) continue;
    }
    let toX = x + wayX, toY = y + wayY;
    const leftmost = below((select<f64>(toX, x, wayX < 0) - halfX - skin) * perX);
    const rightmost = below((select<f64>(x, toX, wayX < 0) + halfX + skin) * perX);
    const highest = wayY < 0 ? toY : y;
    const lowest = wayY < 0 ? y : toY;
    if (known == 0 && countIn(
      leftmost, below((highest - halfY - skin) * perY), rightmost, below((lowest + halfY + skin) * perY), false,
      cells, outlines, columns, rows, height,
    ) == 0) {
      store<f32>(own_fromX + (i << 2), f32(wantedX));
      store<f32>(own_fromY + (i << 2), f32(wantedY));
      left--;
      continue;
    }
    if (wordAt(own_mode, i) != 0 || abs(wayX) > STRIDE || abs(wayX) + 2 * skin >= width || abs(wayY) > 2 * STRIDE) continue;
    if (i32(wordAt(own_plainRow, i)) < 0 && i32(wordAt(own_linkRow, i)) >= 0) continue;
    let dx: f64 = row < grouped ? floatAt(speed_dx, row) : 0;
    let dy: f64 = row < grouped ? floatAt(speed_dy, row) : 0;
    const sticks = (known & GROUND) != 0 && wordAt(own_topDown, i) == 0 && (wayY > skin || (wayY > -skin && dy > 0));

    const top = below(((sticks ? y : highest) - halfY + skin) * perY);
    const bottom = below(((sticks ? y : lowest) + halfY - skin) * perY);
    const first = below((x - halfX + skin) * perX);
    const last = below((x + halfX - skin) * perX);
    let before = 0, after = 0;
    if (leftmost < first && toX - halfX - skin <= f64(first) * width)
      before = countIn(first - 1, top, first - 1, bottom, true, cells, outlines, columns, rows, height);
    if (rightmost > last && toX + halfX + skin >= f64(last + 1) * width)
      after = countIn(last + 1, top, last + 1, bottom, true, cells, outlines, columns, rows, height);
    let sides: u32 = (before > bottom - top ? LEFT : 0) | (after > bottom - top ? RIGHT : 0);
    if (sides & (wayX < 0 ? LEFT : wayX > 0 ? RIGHT : 0)) {
      if (!(known & (wayX < 0 ? LEFT : RIGHT)) || wordAt(own_turnsAt, i) != 0) continue;
      toX = wayX < 0 ? f64(first) * width + halfX : f64(last + 1) * width - halfX;
      if (rounded(toX + mapX) != toX + mapX) continue;
      if (dx * wayX > 0) dx = 0;
    }
    const from = below((toX - halfX + skin) * perX);
    const to = below((toX + halfX - skin) * perX);
    if (before != 0 && !(sides & LEFT) && (!sticks || from >= first)) continue;
    if (after != 0 && !(sides & RIGHT) && (!sticks || to <= last)) continue;

    const reach: f64 = sticks ? step + 2 * abs(wayX) : 0;
    const above = below(((sticks ? y - 2 * abs(wayX) : highest) - halfY - skin) * perY);
    if (!survey(
      from, above, to, below(((sticks ? y : lowest) + halfY + reach + skin) * perY), wordAt(own_landsOnOneWay, i) == 1,
      cells, outlines, columns, rows, width, height, halfX, halfY, toX, y, skin,
    )) continue;
    const ground = load<f64>(FLOOR), roof = load<f64>(ROOF), steepest = load<f64>(STEEPEST);
    if (steepest > 0 && (!sticks || steepest > floatAt(own_maxSlope, i) || steepest > 2 || sides != 0)) continue;
    const climb = abs(wayX) * steepest + skin;
    if (ground < y - climb || (sticks && ground > y + step + climb)) continue;
    if (sticks || toY >= ground - skin) {
      if (!(known & GROUND) || (!sticks && wayY > 0 && load<i32>(FLOORS) != to - from + 1)) continue;
      if (sticks || wayY > 0) toY = ground;
      if ((sticks || wayY > 0) && dy > 0) dy = 0;
      sides |= GROUND;
    }
    if (toY <= roof + skin) {
      if (toY < y && (sticks || !(known & CEILING) || load<i32>(ROOFS) != to - from + 1)) continue;
      if (toY < y && dy < 0) dy = 0;
      if (toY < y) toY = roof;
      sides |= CEILING;
    }
    if (wordAt(own_turnsAt, i) == LEDGES && (sides & GROUND) != 0 && dx != 0) {
      const front = below((toX + (dx < 0 ? -halfX - 4 * skin : halfX + 4 * skin)) * perX);
      const under = below((toY + halfY + 2 * skin) * perY);
      if (countIn(front, under, front, under, false, cells, outlines, columns, rows, height) != 1) continue;
    }
    const endX = rounded(toX + mapX);
    let endY = rounded(toY + mapY);
    if ((sides & GROUND) != 0 && endY > toY + mapY + skin * 1e-5) endY = rounded(endY - abs(endY) * STEP);
    else if ((sides & CEILING) != 0 && endY < toY + mapY - skin * 1e-5) continue;

    left--;
    store<f32>(own_fromX + (i << 2), f32(endX));
    store<f32>(own_fromY + (i << 2), f32(endY));
    if (i32(wordAt(own_plainRow, i)) >= 0) {
      store<f32>(at_x + (row << 2), f32(endX));
      store<f32>(at_y + (row << 2), f32(endY));
    } else if (endX != wantedX || endY != wantedY) store<u32>(own_todo + (left++ << 2), ~i);
    if (row < grouped) {
      store<f32>(speed_dx + (row << 2), f32(dx));
      store<f32>(speed_dy + (row << 2), f32(dy));
    }
    store<u32>(own_state + (i << 2), sides);
    const changed: u32 = i32(contact) < 0 ? 0 : known | sides;
    if (changed & CEILING) store<u32>(contacts_ceiling + (contact << 2), u32((sides & CEILING) != 0));
    if (changed & LEFT) store<u32>(contacts_left + (contact << 2), u32((sides & LEFT) != 0));
    if (changed & RIGHT) store<u32>(contacts_right + (contact << 2), u32((sides & RIGHT) != 0));
    if (changed & GROUND) {
      store<u32>(contacts_ground + (contact << 2), sides & GROUND);
      store<f64>(contacts_platform + (contact << 3), 0);
    }
  }
  return left;
}
