/** Seconds that count as none. It absorbs the rounding in a sum of steps, so that a timer ends on the right tick. */
export const TIME_EPSILON = 1e-9;
