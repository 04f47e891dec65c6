// The SIMD form of src/hierarchy/children-kernel.ts.
import {
  all,
  both,
  doubleAt,
  floatAt,
  gatherDoubles,
  high,
  integerAt,
  joined,
  lanesOf,
  low,
  minus,
  plus,
  setDouble,
  setFloat,
  setInteger,
  times,
} from './lib/lanes';
import { gatherFour, isRun, runAt, scatterFour } from './lib/rows';

const INNER: u32 = -2;
const ANY: u32 = 0x7fffffff;

// prettier-ignore
export function anyMoved(
  count: u32, turned: bool, own_positionRow: usize, own_beneathRow: usize, own_rotate: usize, own_seenRotate: usize,
  at_x: usize, at_y: usize, beneath_shownX: usize, beneath_shownY: usize,
): bool {
  const end: usize = count << 2;
  let found = i32x4.splat(0);
  for (let at: usize = 0; turned && at < end; at += 16)
    found = v128.or(found, v128.xor(v128.load(own_rotate + at), v128.load(own_seenRotate + at)));
  for (let at: usize = 0; at < end; ) {
    const rows = own_positionRow + at;
    const owns = own_beneathRow + at;
    let run = runAt(rows, end - at, ANY);
    if (run) run = runAt(owns, run, ANY);
    if (run) {
      let row: usize = load<u32>(rows) << 2;
      let own = load<u32>(owns) << 2;
      const stop = row + run;
      do {
        found = v128.or(found, v128.xor(v128.load(at_x + row), v128.load(beneath_shownX + own)));
        found = v128.or(found, v128.xor(v128.load(at_y + row), v128.load(beneath_shownY + own)));
        own += 16;
      } while ((row += 16) < stop);
      at += run;
      continue;
    }
    const ordered = isRun(owns, ANY);
    const x = v128.xor(gatherFour(at_x, rows, false), gatherFour(beneath_shownX, owns, ordered));
    const y = v128.xor(gatherFour(at_y, rows, false), gatherFour(beneath_shownY, owns, ordered));
    found = v128.or(found, v128.and(v128.or(x, y), i32x4.ge_s(v128.load(rows), i32x4.splat(0))));
    at += 16;
  }
  return v128.any_true(found);
}

/** Writes a 32-bit float, and returns the bits that this changed. */
function replace(column: usize, row: u32, value: f64): u32 {
  const was = integerAt(column, row);
  setFloat(column, row, value);
  return was ^ reinterpret<u32>(f32(value));
}

// prettier-ignore
export function carry(
  count: u32, own_positionRow: usize, own_beneathRow: usize, own_head: usize, own_rotate: usize,
  own_frameAngle: usize, own_originX: usize, own_originY: usize, own_todo: usize,
  head_x: usize, head_y: usize, head_angle: usize,
  at_x: usize, at_y: usize, beneath_shownX: usize, beneath_shownY: usize,
): i32 {
  let left: u32 = 0;
  let changed: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const row = integerAt(own_positionRow, i);
    if (row == INNER) continue;
    const own = integerAt(own_beneathRow, i);
    const head = integerAt(own_head, i);
    const shownX = floatAt(beneath_shownX, own);
    const shownY = floatAt(beneath_shownY, own);
    const parentX = floatAt(head_x, head);
    const parentY = floatAt(head_y, head);
    const angle = integerAt(own_rotate, i) ? doubleAt(head_angle, head) : 0;
    if (i32(row | own | head) < 0 || !(parentX < Infinity) || angle != doubleAt(own_frameAngle, i) || shownX != floatAt(at_x, row) || shownY != floatAt(at_y, row)) {
      setInteger(own_todo, left++, i);
      continue;
    }
    const x = shownX - floatAt(own_originX, i) + parentX;
    const y = shownY - floatAt(own_originY, i) + parentY;
    changed |= replace(beneath_shownX, own, x) | replace(own_originX, i, parentX);
    changed |= replace(beneath_shownY, own, y) | replace(own_originY, i, parentY);
    setFloat(at_x, row, x);
    setFloat(at_y, row, y);
  }
  return left == 0 && changed == 0 ? -1 : left;
}

function allTurned(angles: usize, heads: usize): bool {
  const first = f64x2.ne(gatherDoubles(angles, load<u32>(heads), load<u32>(heads, 4)), all(0));
  return (
    lanesOf(
      both(first, f64x2.ne(gatherDoubles(angles, load<u32>(heads, 8), load<u32>(heads, 12)), all(0))),
    ) == 3
  );
}

function isTiny(shown: v128, parent: v128): v128 {
  return f32x4.lt(f32x4.abs(shown), f32x4.mul(f32x4.abs(parent), f32x4.splat(2e-7)));
}

// prettier-ignore
export function place(
  count: u32, turned: bool,
  own_positionRow: usize, own_beneathRow: usize, own_head: usize, own_rotate: usize,
  own_x: usize, own_y: usize, own_offsetX: usize, own_offsetY: usize, own_originX: usize, own_originY: usize, own_todo: usize,
  head_x: usize, head_y: usize, head_angle: usize, head_cos: usize, head_sin: usize,
  at_x: usize, at_y: usize, beneath_x: usize, beneath_y: usize, beneath_shownX: usize, beneath_shownY: usize,
): i32 {
  const minusZero = i32x4.splat(0x80000000);
  let left: u32 = 0;
  let odd = i32x4.splat(0);
  for (let first: u32 = 0; first < count; first += 4) {
    const at: usize = first << 2;
    const rows = own_positionRow + at;
    const owns = own_beneathRow + at;
    const heads = own_head + at;
    const lacking = i32x4.bitmask(v128.or(v128.or(v128.load(rows), v128.load(owns)), v128.load(heads)));
    const turning = turned ? i32x4.bitmask(i32x4.ne(v128.load(own_rotate + at), i32x4.splat(0))) : 0;
    if (!lacking && (turning == 0 || (turning == 15 && allTurned(head_angle, heads)))) {
      const parentX = gatherFour(head_x, heads, false);
      const parentY = gatherFour(head_y, heads, false);
      if (i32x4.bitmask(f32x4.lt(parentX, f32x4.splat(Infinity))) == 15) {
        const run = isRun(rows, ANY);
        const ordered = isRun(owns, ANY);
        const x = gatherFour(at_x, rows, run);
        const y = gatherFour(at_y, rows, run);
        const beneathX = gatherFour(beneath_x, owns, ordered);
        const beneathY = gatherFour(beneath_y, owns, ordered);
        let shownX = f32x4.add(x, parentX);
        let shownY = f32x4.add(y, parentY);
        if (turning) {
          const c = gatherDoubles(head_cos, load<u32>(heads), load<u32>(heads, 4));
          const s = gatherDoubles(head_sin, load<u32>(heads), load<u32>(heads, 4));
          const moreC = gatherDoubles(head_cos, load<u32>(heads, 8), load<u32>(heads, 12));
          const moreS = gatherDoubles(head_sin, load<u32>(heads, 8), load<u32>(heads, 12));
          shownX = joined(
            plus(minus(times(low(x), c), times(low(y), s)), low(parentX)),
            plus(minus(times(high(x), moreC), times(high(y), moreS)), high(parentX)),
          );
          shownY = joined(
            plus(plus(times(low(x), s), times(low(y), c)), low(parentY)),
            plus(plus(times(high(x), moreS), times(high(y), moreC)), high(parentY)),
          );
          odd = v128.or(odd, v128.or(isTiny(shownX, parentX), isTiny(shownY, parentY)));
        }
        v128.store(own_x + at, beneathX);
        v128.store(own_y + at, beneathY);
        v128.store(own_offsetX + at, f32x4.sub(x, beneathX));
        v128.store(own_offsetY + at, f32x4.sub(y, beneathY));
        v128.store(own_originX + at, parentX);
        v128.store(own_originY + at, parentY);
        scatterFour(at_x, rows, run, shownX);
        scatterFour(at_y, rows, run, shownY);
        scatterFour(beneath_shownX, owns, ordered, shownX);
        scatterFour(beneath_shownY, owns, ordered, shownY);
        odd = v128.or(odd, v128.or(i32x4.eq(shownX, minusZero), i32x4.eq(shownY, minusZero)));
        continue;
      }
    }
    for (let i = first; i < min(first + 4, count); i++) {
      const row = integerAt(own_positionRow, i);
      if (row == INNER) continue;
      const own = integerAt(own_beneathRow, i);
      const head = integerAt(own_head, i);
      if (i32(row | own | head) < 0 || !(floatAt(head_x, head) < Infinity)) {
        setInteger(own_todo, left++, i);
        continue;
      }
      let x = floatAt(at_x, row);
      let y = floatAt(at_y, row);
      setFloat(own_x, i, floatAt(beneath_x, own));
      setFloat(own_y, i, floatAt(beneath_y, own));
      setFloat(own_offsetX, i, x - floatAt(beneath_x, own));
      setFloat(own_offsetY, i, y - floatAt(beneath_y, own));
      const turns = integerAt(own_rotate, i) != 0 && doubleAt(head_angle, head) != 0;
      if (turns) {
        const along = x;
        x = along * doubleAt(head_cos, head) - y * doubleAt(head_sin, head);
        y = along * doubleAt(head_sin, head) + y * doubleAt(head_cos, head);
      }
      x += floatAt(head_x, head);
      y += floatAt(head_y, head);
      setFloat(own_originX, i, floatAt(head_x, head));
      setFloat(own_originY, i, floatAt(head_y, head));
      setFloat(at_x, row, x);
      setFloat(at_y, row, y);
      setFloat(beneath_shownX, own, x);
      setFloat(beneath_shownY, own, y);
      if (reinterpret<i32>(f32(x)) == i32.MIN_VALUE || reinterpret<i32>(f32(y)) == i32.MIN_VALUE) odd = minusZero;
      if (turns && (abs(x) < 2e-7 * abs(floatAt(head_x, head)) || abs(y) < 2e-7 * abs(floatAt(head_y, head)))) odd = minusZero;
    }
  }
  return left == 0 && !v128.any_true(odd) ? -1 : left;
}

// prettier-ignore
export function turnFrames(
  count: u32, faced: bool,
  own_positionRow: usize, own_facingRow: usize, own_head: usize, own_rotate: usize, own_frameAngle: usize,
  head_angle: usize, facing_angle: usize,
): void {
  for (let i: u32 = 0; i < count; i++) {
    if (integerAt(own_positionRow, i) == INNER) continue;
    const head = integerAt(own_head, i);
    const angle = integerAt(own_rotate, i) && i32(head) >= 0 ? doubleAt(head_angle, head) : 0;
    const facing = integerAt(own_facingRow, i);
    if (faced && i32(facing) >= 0)
      setDouble(facing_angle, facing, doubleAt(facing_angle, facing) + (angle - doubleAt(own_frameAngle, i)));
    setDouble(own_frameAngle, i, angle);
  }
}
