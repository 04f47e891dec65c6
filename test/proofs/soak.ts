/** Picks the quick size of a proof, or under `pnpm soak` the long one. */
export const sized = (quick, long) => (import.meta.env.MODE === 'soak' ? long : quick);

export const seeds = (quick, long) => Array.from({ length: sized(quick, long) }, (_, i) => i + 1);
