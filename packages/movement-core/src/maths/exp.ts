// Like the trigonometry, these give the same bits on every engine. Each is within 1e-14, relative to the true value.

/** ln 2 in two parts. The first has few enough bits that its multiples are exact. */
const LN2_HEAD = 0.693145751953125;
const LN2_REST = 1.4286068203094173e-6;

/** e to the power of x. */
export function exp(x: number): number {
  if (!(Math.abs(x) < 746)) return x < 0 ? 0 : x * Infinity;
  const twos = Math.round(x * Math.LOG2E);
  const rest = x - twos * LN2_HEAD - twos * LN2_REST;
  let sum = 1;
  for (let n = 13; n > 0; n--) sum = 1 + (sum * rest) / n;
  for (let n = Math.abs(twos); n > 0; n -= 30) {
    const power = 1 << Math.min(n, 30);
    sum = twos < 0 ? sum / power : sum * power;
  }
  return sum;
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  let twos = 0;
  for (; x > Math.SQRT2; x /= 2) twos++;
  for (; x < Math.SQRT1_2; x *= 2) twos--;
  const z = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n + sum * z * z;
  return twos * LN2_HEAD + (twos * LN2_REST + 2 * z * sum);
}
