const soaking = import.meta.env.MODE === 'soak';

/** True under `.ci/run` and `pnpm soak`, which run the slow tests too. */
export const thorough = soaking || Boolean(process.env.KINEMA_THOROUGH);

/** Picks a test's size: for `npm test`, for `.ci/run`, or for `pnpm soak`. */
export const sized = (quick, full, long = full) => (soaking ? long : thorough ? full : quick);

export const seeds = (...counts) => Array.from({ length: sized(...counts) }, (_, i) => i + 1);
