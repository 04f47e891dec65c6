// The game: two ships that fly and shoot at each other. It knows nothing of the network.
import { createWorld, defineComponent, definePlugin, definePrefab, u32 } from '@kinema/ecs-core';
import { emitters, Shootable, Shot } from '@kinema/emitter';
import { Bounds, bounds, hypot, Position, Stage } from '@kinema/movement-core';
import { Envelope, envelopeMovement, envelopePresets, MoveInput } from '@kinema/movement-envelope';

/**
 * @typedef {import('@kinema/ecs-core').World} World
 * @typedef {{ x: number, y: number, fire: boolean }} Input
 */

/** @type {Input} */
export const idle = { x: 0, y: 0, fire: false };

const Ship = defineComponent('Ship', { player: u32(), hits: u32() });
const field = { left: 0, top: 0, right: 400, bottom: 300 };
const bullet = definePrefab('bullet', Bounds(field));

/** @param {World} world */
function collide(world) {
  world.view(Ship, Position).each((ship, state, at) => {
    world.view(Shot, Position).each((shot, { emitter }, { x, y }) => {
      // Math.hypot differs between engines in its last bit, and that would be enough to part the peers.
      if (emitter === ship || hypot(x - at.x, y - at.y) > 16) return;
      state.hits++;
      world.destroy(shot);
    });
  });
}

const duel = definePlugin({
  name: 'duel',
  requires: [envelopeMovement(), emitters(), bounds()],
  components: [Ship],
  systems: [{ name: 'collide', stage: Stage.resolve, run: collide }],
});

/** @param {import('@kinema/ecs-core').Backend} backend */
export function createGame(backend) {
  const world = createWorld({ seed: 7, backend }).use(duel);
  const ships = [0, 1].map((player) =>
    world.spawn(
      Ship({ player }),
      Position({ x: 100 + 200 * player, y: 150 }),
      Envelope(envelopePresets.walk),
      MoveInput(),
      Bounds({ ...field, mode: 'clamp' }),
    ),
  );
  ships.forEach((ship, player) => {
    const target = ships[1 - player];
    world.add(ship, Shootable({ prefab: bullet, target, interval: 0.2, speed: 300, pattern: 'random' }));
  });
  world.flush();
  return world;
}

/**
 * One tick. It depends on nothing but the world and both players' inputs.
 * @param {World} world
 * @param {Input[]} inputs
 */
export function advance(world, inputs) {
  world.view(Ship, MoveInput, Shootable).each((_, { player }, move, gun) => {
    ({ x: move.x, y: move.y, fire: gun.active } = inputs[player]);
  });
  world.step(1 / 60);
}

/** @param {World} world */
export const hitsIn = (world) => [...world.view(Ship)].map((ship) => world.get(ship, Ship)?.hits);
