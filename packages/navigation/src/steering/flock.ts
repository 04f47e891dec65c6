import { defineComponent, f64, i32, required, scratch, u32 } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** Flies with the others of its flock that are near, as birds do. */
export const Flock = defineComponent(
  'kinema/Flock',
  {
    /** Pixels within which it heeds another. For two that differ, it is their mean. */
    radius: f64(50, { above: 0, max: 1e6 }),
    /** Pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared. */
    acceleration: f64(300, { above: 0 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
    /** How much it makes for the middle of those. */
    cohesion: f64(1, { min: 0, max: 1e6 }),
    /** How much it takes their direction. */
    alignment: f64(1, { min: 0, max: 1e6 }),
    /** How much it shies from the nearest. */
    separation: f64(1, { min: 0, max: 1e6 }),
    /** Only those with the same number flock together. */
    team: u32(),
    positionRow: scratch(i32()),
    /** What its neighbours add to its direction in this tick. */
    pullX: scratch(f64()),
    pullY: scratch(f64()),
  },
  { plugin },
);
