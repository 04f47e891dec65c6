// An order is a tween, a spring or an impulse that waits in a track's queue. These are the places of its numbers there.

/** Its id, the id of the one that it comes after, and the seconds until it begins. */
export const [ID, AFTER, WAIT] = [0, 1, 2];
/** Those of a track. `FROM` is infinity where it is to begin at the field's value. */
export const [EASE, FLAGS, FROM, TO, MIN, MAX] = [3, 4, 5, 6, 7, 8];
export const [DURATION, REPEAT] = [9, 10];
/** A spring has these in their place. */
export const [FREQUENCY, DAMPING, TOLERANCE] = [9, 10, 11];
export const SIZE = 12;

/** More bits of `FLAGS`: `TO` is a change of speed; the order is of this tick, whose motions have already been; a script waits for it. */
export const [IMPULSE, LATE, AWAITED] = [16, 32, 64];
