// Ladders. They are a plugin of their own, so that a game without tile maps does not carry terrain.
import {
  bool,
  defineComponent,
  definePlugin,
  f64,
  optional,
  required,
  text,
  type Columns,
  type Plugin,
} from '@kinema/ecs-core';
import { Phase, provideGuard, provideToData, worldPositionOf } from '@kinema/movement-core';
import { dropThrough, Solid, terrain, tileAt, type PlacedTile } from '@kinema/terrain';
import { envelopeMovement } from '../plugin';
import type { Character } from './character';
import { Dash } from './components';
import { OuterMoves, part } from './moving';

const plugin = 'kinema/climbing';

/** Lets an entity with `Jump` and `Solid` climb ladders, by `MoveInput.y`. It needs the plugin `climbing()`. */
export const Climb = defineComponent(
  'kinema/Climb',
  {
    /** Pixels a second, up and down. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second to either side while it climbs. Left out, its `speed`. */
    acrossSpeed: optional(f64(0, { min: 0, max: 1e9 })),
    /** The `kind` of the tiles that it can climb. */
    kind: text('ladder'),
    /** Whether it is on a ladder. Set it to false to knock the entity off. */
    climbing: bool(),
  },
  { plugin },
);

type Climbs = Columns<typeof Climb.fields>;

/** Pixels. Feet that stand on a tile are not in it. */
const HAIR = 0.01;
/** A stick that is less far up or down than this takes hold of no ladder. */
const LEAST_INPUT = 0.5;

/** The ladder at some pixels below the entity's feet, if there is one. */
function ladderAt({ world, entity }: Character, kind: string, below: number): PlacedTile | undefined {
  const { x, y } = worldPositionOf(world, entity);
  const feet = y + (world.get(entity, Solid)?.height ?? 0) / 2;
  const tile = Number.isFinite(x + feet + below) ? tileAt(world, { x, y: feet + below }) : undefined;
  return tile?.kind === kind ? tile : undefined;
}

/** Its middle counts too, so that it can take hold of a ladder that ends above the ground. */
const isAtLadder = (character: Character, kind: string): boolean =>
  Boolean(
    ladderAt(character, kind, -HAIR) ??
    ladderAt(character, kind, -(character.world.get(character.entity, Solid)?.height ?? 0) / 2),
  );

/** Before any jump: takes hold of a ladder, or leaves it. */
function grip(character: Character, { kind, climbing }: Climbs, row: number): void {
  const { world, entity, inputY } = character;
  const isRising = character.parts.jumps.columns.rising[character.jump] === 1;
  if (!climbing[row] && (Math.abs(inputY) < LEAST_INPUT || isRising)) return;
  const goesOnDown = inputY > 0 && ladderAt(character, kind[row], HAIR) !== undefined;
  const stands =
    character.isGrounded &&
    inputY >= 0 &&
    !(goesOnDown && world.has(entity, Solid) && dropThrough(world, entity));
  const wasClimbing = climbing[row] === 1;
  climbing[row] = !stands && !isRising && (goesOnDown || isAtLadder(character, kind[row])) ? 1 : 0;
  // It steps off the top without a hop.
  if (wasClimbing && !climbing[row] && !isRising) character.fall = Math.max(character.fall, 0);
  if (!climbing[row] || !character.hasJustPressed) return;
  climbing[row] = 0;
  character.launch(Infinity, 'ladder');
}

/** After every other move: sets the velocity. */
function climb(character: Character, { speed, acrossSpeed, kind, climbing }: Climbs, row: number): void {
  const { world, jump, slot } = character;
  const [jumps, dashes] = [character.parts.jumps.columns, world.storage(Dash)];
  if (jumps.rising[jump] || (dashes.rowOfSlot(slot) >= 0 && dashes.columns.dashing[dashes.rowOfSlot(slot)]))
    climbing[row] = 0;
  if (!climbing[row]) return;
  const way = character.inputY * speed[row];
  // It could not stand on an open top, and so stays just below that.
  const isAtOpenTop =
    way < 0 &&
    ladderAt(character, kind[row], -HAIR)?.shape === 'empty' &&
    !ladderAt(character, kind[row], way * character.dt - HAIR);
  character.fall = isAtOpenTop ? 0 : way;
  character.velocities.columns.dx[character.velocity] =
    character.inputX * (acrossSpeed[row] < Infinity ? acrossSpeed[row] : speed[row]);
  jumps.airborne[jump] = 0;
  character.refillAirJumps();
}

const [gripAll, climbAll] = [part(Climb, grip), part(Climb, climb)];

/** Makes `Climb` work, and gives state machines the guard `climbing`. It brings `envelopeMovement()` and `terrain()`. */
export const climbing = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [envelopeMovement(), terrain()],
    components: [Climb],
    systems: [
      {
        name: 'kinema/grip',
        stage: Phase.control,
        before: ['kinema/jump-moves', 'kinema/jump'],
        onlyWith: [Climb],
        run: (world) => gripAll(world),
      },
      {
        name: 'kinema/climb',
        stage: Phase.control,
        after: ['kinema/envelope', 'kinema/envelope-moves', 'kinema/jump'],
        onlyWith: [Climb],
        run: (world) => climbAll(world),
      },
    ],
    provides: [
      provideToData(Climb),
      provideGuard('kinema/climbing', (world, entity) => world.get(entity, Climb)?.climbing ?? false),
      OuterMoves.provide({ first: gripAll, last: climbAll }),
    ],
  });
