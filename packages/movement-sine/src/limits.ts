// Within these, every angle that a kernel forms is one that the 32-bit sine can reduce, so no result is NaN.
export const MAX_FREQUENCY = 1e6;
export const MAX_PHASE = 1e7;
export const LONGEST_STEP = 1e20;
