// Runs the further moves, in two parts: before `Jump`, and after the envelope.
import {
  defineExtension,
  type Columns,
  type ComponentType,
  type Entity,
  type Fields,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from '@kinema/movement-core';
import { Characters, type Character } from './character';
import { AirJumps, Dash, Momentum, WallJump, WallSlide } from './components';
import { dash, endDash, notePress } from './dashing';
import { jumpInAir, jumpOffWall, keepKick, slideDownWall } from './jumps';
import { addDrift, leavePlatform } from './momentum';

export const moves = [AirJumps, WallSlide, WallJump, Dash, Momentum];

/** For every entity that has a move or, given one and its seconds, for that one. */
type Part = (world: World, entity?: Entity, dt?: number) => void;

/** The moves of other plugins in this package, for an entity that is advanced alone. */
export const OuterMoves = defineExtension<{ first: Part; last: Part }>('kinema/outer-moves');

export function part<F extends Fields>(
  type: ComponentType<unknown, F>,
  run: (character: Character, columns: Columns<F>, row: number) => void,
  { needsJump = true, evenFrozen = false } = {},
): Part {
  return (world, entity, dt) => {
    const storage = world.storage(type);
    const first = entity === undefined ? 0 : storage.rowOf(entity);
    if (storage.size === 0 || first < 0) return;
    const [character, clocks] = [world.cache(Characters), clocksOf(world)];
    for (let row = first, end = entity === undefined ? storage.size : first + 1; row < end; row++) {
      // With `??`, the engine would make an object of each row's seconds.
      if (dt === undefined) character.dt = clocks.deltaAt(storage, row);
      else character.dt = dt;
      if (character.dt === 0 && !evenFrozen) continue;
      if (character.select(storage.slots[row]) && (character.jump >= 0 || !needsJump))
        run(character, storage.columns, row);
    }
  };
}

const inTurn =
  (...parts: Part[]): Part =>
  (world, entity, dt) => {
    for (const each of parts) each(world, entity, dt);
  };

export const beforeJump = inTurn(
  part(Momentum, leavePlatform),
  part(
    Dash,
    (character, own, row) => {
      notePress(character, own, row, character.dt || clocksOf(character.world).dt);
      if (character.dt > 0) endDash(character, own, row);
    },
    { needsJump: false, evenFrozen: true },
  ),
  part(WallJump, jumpOffWall),
  part(AirJumps, jumpInAir),
);

export const afterEnvelope = inTurn(
  part(WallSlide, slideDownWall),
  part(WallJump, keepKick),
  part(Momentum, addDrift),
  part(Dash, dash, { needsJump: false }),
);
