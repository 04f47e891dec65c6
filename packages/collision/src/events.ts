import { defineEvent, type Entity } from '@kinema/ecs-core';

/** What `Touched` and `Parted` carry. */
export interface Touch {
  /** The one whose `hits` names the other's layer. */
  readonly entity: Entity;
  readonly other: Entity;
  /** Where they meet, in pixels: a point that both shapes cover, or that lies between them once they are apart. */
  readonly x: number;
  readonly y: number;
  /** A direction of length 1, out of `other` and toward `entity`. Both parts are 0 if either has died or lost its shape. */
  readonly normalX: number;
  readonly normalY: number;
  /** When in the tick, from 0 to 1. It is 1 unless either is `swept`, and 0 for a death. */
  readonly moment: number;
}

/** Two colliders have begun to touch. An earlier handler may have destroyed either. */
export const Touched = defineEvent<Touch>('kinema/Touched');

/** A touch has ended: the two have moved apart, or either has died. Every `Touched` has one. */
export const Parted = defineEvent<Touch>('kinema/Parted');

/** This tick had more than `limit` touches. Some of the most crowded colliders have reported none. */
export const TooManyTouches = defineEvent<{ limit: number }>('kinema/TooManyTouches');
