/** Envelopes to spread into `Envelope`. The first two are the tutorials' own, at 60 frames a second. */
export const envelopePresets = {
  smooth: { attackInitial: 0, attackRate: 36, attackPeak: 30, releaseRate: 18 },
  snappy: { attackInitial: 30, attackRate: 0, attackPeak: 30, releaseRate: 1800 },
  /** A platform hero's walk. */
  walk: { attackInitial: 40, attackRate: 900, attackPeak: 180, releaseRate: 1200, reverseRate: 2400 },
  /** A burst that settles into a run. */
  dash: {
    attackInitial: 420,
    attackRate: 900,
    attackPeak: 420,
    decayRate: 600,
    sustain: 200,
    releaseRate: 900,
    reverseRate: 3000,
    retrigger: 'sustain',
  },
  ice: { attackInitial: 0, attackRate: 220, attackPeak: 260, releaseRate: 90, reverseRate: 220 },
} as const;
