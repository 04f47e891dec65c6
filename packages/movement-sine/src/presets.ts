/** Frequencies in radians a second and amplitudes in pixels, to spread into `SineWave` or `Wave`. */
export const sinePresets = {
  gentleFloat: { frequency: 1, amplitude: 20 },
  standardWave: { frequency: 2, amplitude: 40 },
  aggressive: { frequency: 4, amplitude: 60 },
  tightWobble: { frequency: 6, amplitude: 10 },
} as const;
