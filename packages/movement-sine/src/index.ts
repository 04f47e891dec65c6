export { waveDisplacement, wavePosition, waveVelocity, waveVelocityToward, type WaveFlight } from './flight';
export { sineMovement } from './plugin';
export { sinePresets } from './presets';
export { SineWave } from './sine-wave';
export { Wave, waveSum } from './wave';
export { waveHeight, waveSlope, type Waveform, type WaveShape, type WaveTerm } from './waveforms';
