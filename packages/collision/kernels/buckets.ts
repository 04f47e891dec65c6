// The SIMD form of src/search/buckets-kernel.ts. Most neighbouring rows are in one bucket, so it takes four at once where it can.

function areAll(bucket: usize, row: u32, count: u32, number: v128): bool {
  return row + 4 <= count && !v128.any_true(v128.xor(v128.load(bucket + (row << 2)), number));
}

export function countBuckets(count: u32, bucket: usize, counts: usize): void {
  for (let row: u32 = 0; row < count;) {
    const number = load<u32>(bucket + (row << 2));
    const same = i32x4.splat(number);
    const first = row++;
    while (areAll(bucket, row, count, same)) row += 4;
    store<u32>(counts + (number << 2), load<u32>(counts + (number << 2)) + row - first);
  }
}

export function listBuckets(count: u32, bucket: usize, next: usize, members: usize): void {
  for (let row: u32 = 0; row < count;) {
    const number = load<u32>(bucket + (row << 2));
    const same = i32x4.splat(number);
    let at = load<u32>(next + (number << 2));
    store<u32>(members + (at++ << 2), row++);
    for (; areAll(bucket, row, count, same); row += 4, at += 4)
      v128.store(members + (at << 2), i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3)));
    store<u32>(next + (number << 2), at);
  }
}
