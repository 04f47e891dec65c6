// The SIMD form of src/follow-kernel.ts. Rows are on different pieces of different paths, so the two lanes of a vector
// are one row's x and y. Four plain rows in a row share their checks and their stores.
import {
  doubleAt,
  doubles,
  integerAt,
  joined,
  minus,
  plus,
  scatterFloats,
  setDoubles,
  times,
} from '@kinema/movement-core/kernels/lib/lanes';
import { isRun, scatter } from '@kinema/movement-core/kernels/lib/rows';
import { pieceAt } from './lib/table';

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

/** x, y, dx and dy of a row whose progress has been stored, on a path that lies as it was drawn. */
function evaluate(tables: usize, table: usize, hint: usize, progress: usize, pace: usize): v128 {
  const piece = pieceAt(tables, table, hint, load<f64>(progress));
  const v = f64x2.sub(v128.load64_splat(progress), v128.load64_splat(piece));
  const cubic = f64x2.mul(v128.load(piece, 16), v);
  const square = f64x2.add(cubic, v128.load(piece, 32));
  const linear = f64x2.add(f64x2.mul(square, v), v128.load(piece, 48));
  const point = f64x2.add(f64x2.mul(linear, v), v128.load(piece, 64));
  const velocity = f64x2.mul(
    f64x2.add(f64x2.mul(f64x2.add(cubic, square), v), linear),
    v128.load64_splat(pace),
  );
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(point), f32x4.demote_f64x2_zero(velocity), 0, 2);
}

/** Moves two rows whose progress has been stored, on paths that are transformed. */
// prettier-ignore
function placePair(
  i: u32, tables: usize, table: usize, hint: usize, progress: usize, pace: usize,
  xx: usize, xy: usize, yx: usize, yy: usize, originX: usize, originY: usize, exactX: usize, exactY: usize,
  rows: usize, x: usize, y: usize, dx: usize, dy: usize,
): void {
  const first = pieceAt(tables, table + (i << 2), hint + (i << 2), doubleAt(progress, i));
  const second = pieceAt(tables, table + (i << 2) + 4, hint + (i << 2) + 4, doubleAt(progress, i + 1));
  const v = minus(doubles(progress, i), pair(first, second));
  const cubicX = times(pair(first + 16, second + 16), v), cubicY = times(pair(first + 24, second + 24), v);
  const squareX = plus(cubicX, pair(first + 32, second + 32)), squareY = plus(cubicY, pair(first + 40, second + 40));
  const linearX = plus(times(squareX, v), pair(first + 48, second + 48)), linearY = plus(times(squareY, v), pair(first + 56, second + 56));
  const pointX = plus(times(linearX, v), pair(first + 64, second + 64)), pointY = plus(times(linearY, v), pair(first + 72, second + 72));
  const slopeX = plus(times(plus(cubicX, squareX), v), linearX), slopeY = plus(times(plus(cubicY, squareY), v), linearY);
  const a = integerAt(rows, i), b = integerAt(rows, i + 1);
  const atX = plus(plus(times(doubles(xx, i), pointX), times(doubles(yx, i), pointY)), doubles(originX, i));
  scatterFloats(dx, a, b, times(plus(times(doubles(xx, i), slopeX), times(doubles(yx, i), slopeY)), doubles(pace, i)));
  const atY = plus(plus(times(doubles(xy, i), pointX), times(doubles(yy, i), pointY)), doubles(originY, i));
  scatterFloats(dy, a, b, times(plus(times(doubles(xy, i), slopeX), times(doubles(yy, i), slopeY)), doubles(pace, i)));
  setDoubles(exactX, i, atX);
  setDoubles(exactY, i, atY);
  scatterFloats(x, a, b, atX);
  scatterFloats(y, a, b, atY);
}

function isClear(u: v128, speed: v128, limit: v128): v128 {
  const ahead = f64x2.mul(f64x2.sub(limit, f64x2.add(u, f64x2.mul(speed, f64x2.splat(1e-9)))), speed);
  return v128.and(
    f64x2.gt(ahead, f64x2.splat(0)),
    v128.and(f64x2.ge(u, f64x2.splat(0)), f64x2.le(u, f64x2.splat(1))),
  );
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
  hint: usize,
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
  const step = f64x2.splat(dt);
  let left: u32 = 0;
  for (let first: u32 = 0; first < count; first += 4) {
    const at: usize = first << 2;
    const wide: usize = first << 3;
    const lowPace = v128.load(pace + wide);
    const highPace = v128.load(pace + wide, 16);
    const low = f64x2.add(
      v128.load(progress + wide),
      f64x2.mul(lowPace, scaled ? f64x2.mul(step, v128.load(rate + wide)) : step),
    );
    const high = f64x2.add(
      v128.load(progress + wide, 16),
      f64x2.mul(highPace, scaled ? f64x2.mul(step, v128.load(rate + wide, 16)) : step),
    );
    const clear = v128.shuffle<i32>(
      isClear(low, lowPace, v128.load(limit + wide)),
      isClear(high, highPace, v128.load(limit + wide, 16)),
      0,
      2,
      4,
      6,
    );
    // Rows past the count have -1 for their row in Position, so they are never ready.
    const ready = v128.and(
      clear,
      v128.and(
        i32x4.eq(v128.load(status + at), i32x4.splat(1)),
        i32x4.lt_u(v128.load(rows + at), i32x4.splat(grouped)),
      ),
    );
    const lanes = i32x4.bitmask(ready);
    if (lanes == 0 && first + 4 <= count) {
      v128.store(todo + (left << 2), i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3)));
      left += 4;
      continue;
    }
    if (lanes == 15 && !v128.any_true(v128.load(placing + at))) {
      v128.store(progress + wide, low);
      v128.store(progress + wide, high, 16);
      const a = evaluate(tables, table + at, hint + at, progress + wide, pace + wide);
      const b = evaluate(tables, table + at + 4, hint + at + 4, progress + wide + 8, pace + wide + 8);
      const places = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const speeds = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const c = evaluate(tables, table + at + 8, hint + at + 8, progress + wide + 16, pace + wide + 16);
      const d = evaluate(tables, table + at + 12, hint + at + 12, progress + wide + 24, pace + wide + 24);
      const morePlaces = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const moreSpeeds = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      const run = isRun(rows + at, grouped);
      scatter(x, rows + at, grouped, run, v128.shuffle<f64>(places, morePlaces, 0, 2));
      scatter(y, rows + at, grouped, run, v128.shuffle<f64>(places, morePlaces, 1, 3));
      scatter(dx, rows + at, grouped, run, v128.shuffle<f64>(speeds, moreSpeeds, 0, 2));
      scatter(dy, rows + at, grouped, run, v128.shuffle<f64>(speeds, moreSpeeds, 1, 3));
      continue;
    }
    const kinds = v128.load(placing + at);
    if (lanes == 15 && i32x4.all_true(kinds)) {
      const relative = i32x4.eq(kinds, i32x4.splat(2));
      const keptX = f32x4.eq(
        joined(doubles(exactX, first), doubles(exactX, first + 2)),
        v128.load(startX + at),
      );
      const keptY = f32x4.eq(
        joined(doubles(exactY, first), doubles(exactY, first + 2)),
        v128.load(startY + at),
      );
      if (!v128.any_true(v128.andnot(relative, v128.and(keptX, keptY)))) {
        v128.store(progress + wide, low);
        v128.store(progress + wide, high, 16);
        for (let i = first; i < first + 4; i += 2)
          placePair(
            i,
            tables,
            table,
            hint,
            progress,
            pace,
            xx,
            xy,
            yx,
            yy,
            originX,
            originY,
            exactX,
            exactY,
            rows,
            x,
            y,
            dx,
            dy,
          );
        continue;
      }
    }

    for (let i = first; i < min(first + 4, count); i++) {
      const at: usize = i << 2;
      const wide: usize = i << 3;
      const kind = load<u32>(placing + at);
      const teleported =
        kind == 2 &&
        (f32(load<f64>(exactX + wide)) != load<f32>(startX + at) ||
          f32(load<f64>(exactY + wide)) != load<f32>(startY + at));
      if (teleported || !((lanes >> (i - first)) & 1)) {
        store<u32>(todo + (left++ << 2), i);
        continue;
      }
      const speed = load<f64>(pace + wide);
      const u = load<f64>(progress + wide) + speed * (scaled ? dt * load<f64>(rate + wide) : dt);
      store<f64>(progress + wide, u);
      const piece = pieceAt(tables, table + at, hint + at, u);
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
      const row = load<u32>(rows + at) << 2;
      storePair(x + row, y + row, point);
      storePair(dx + row, dy + row, f64x2.mul(slope, f64x2.splat(speed)));
    }
  }
  return left;
}
