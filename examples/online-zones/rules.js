// What the server and its clients both know.
import { defineComponent, defineTag, f32, u32 } from '@kinema/ecs-core';
import { Bounds, hypot, Position, Velocity } from '@kinema/movement-core';

/**
 * @typedef {import('@kinema/ecs-core').World} World
 * @typedef {{ x: number, y: number }} Input
 */

/** From west to east. */
export const ZONES = ['harbour', 'market'];
export const [WIDTH, HEIGHT] = [1600, 900];
/** Ticks a second, and ticks from one packet to the next. */
export const [HZ, TICKS_PER_PACKET] = [60, 3];
/** Pixels that a client sees to each side. */
export const RANGE = 400;
/** Pixels a second. */
const SPEED = 240;

export const Avatar = defineComponent('Avatar', { hue: f32(), crossings: u32() });
export const Npc = defineTag('Npc');

/** What a client is sent. A `Patrol` is not among them, so no client learns where an NPC will go. */
export const components = [Position, Velocity, Bounds, Avatar, Npc];

/** @param {Input} input */
export const accepts = (input) =>
  [input.x, input.y].every((axis) => typeof axis === 'number' && Math.abs(axis) <= 1);

/**
 * @param {World} world
 * @param {number} player
 * @param {Input} input
 */
export function steer(world, player, { x, y }) {
  const scale = SPEED / Math.max(hypot(x, y), 1);
  world.set(player, Velocity, { dx: x * scale, dy: y * scale });
}
