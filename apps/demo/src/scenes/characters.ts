import { createWorld, definePlugin, type Entity, type World } from '@kinema/ecs-core';
import { Bounds, bounds, hypot, Position, Stage, Velocity } from '@kinema/movement-core';
import {
  Contacts,
  Envelope,
  envelopeMovement,
  MoveInput,
  type EnvelopeValues,
} from '@kinema/movement-envelope';
import { sineMovement, Wave } from '@kinema/movement-sine';
import {
  defineMachine,
  inState,
  Invulnerable,
  machinePresets,
  send,
  StateMachine,
  stateMachines,
} from '@kinema/movement-states';
import { Look, WIDTH, type Color } from './scene';

export interface Controls {
  x: number;
  y: number;
  jump: boolean;
  run: boolean;
  attack: boolean;
}

/** The page's three strips, by their bottom edges. */
export const FLOOR = 236;
export const ARENA = { left: 16, top: 276, right: WIDTH - 16, bottom: 454 };
export const LANES = [510, 566];

const RADIUS = 14;
const plugins = [envelopeMovement(), stateMachines(), sineMovement(), bounds()];

/** The platformer preset, with its walk replaced. */
function platformerWith(walk: EnvelopeValues): ReturnType<typeof StateMachine> {
  const data = structuredClone(machinePresets.platformer);
  Object.assign(data.states!.motion.states!.ground.add!, { Envelope: walk });
  return StateMachine({ machine: defineMachine(data, { plugins }) });
}

/** A platformer, a top-down hero and two runners that compare envelopes. All four obey the same controls. */
export class Characters {
  readonly world: World;
  readonly jumper: Entity;
  readonly hero: Entity;
  readonly runners: Entity[];
  /** Each is a ledge's middle, and reaches `LEDGE` pixels either way. */
  readonly ledges: Entity[];
  static readonly LEDGE = 70;
  private readonly touchables: [Entity, string][];
  private attacking = false;

  constructor(envelopes: EnvelopeValues[]) {
    const rules = definePlugin({
      name: 'demo/collisions',
      systems: [{ name: 'collide', stage: Stage.resolve, run: () => this.collide() }],
    });
    const world = (this.world = [...plugins, rules].reduce(
      (made, plugin) => made.use(plugin),
      createWorld(),
    ));
    const spawn = (x: number, y: number, shape: 'saucer' | 'dot' | 'link', color: Color, dx = 0): Entity =>
      world.spawn(
        Position({ x, y }),
        Velocity({ dx }),
        Look({ shape, color, size: 12 }),
        Bounds({ left: 420, right: 930, mode: 'bounce' }),
      );
    this.ledges = [
      world.spawn(Position({ x: 300, y: 165 })),
      world.spawn(Position({ x: 600, y: 110 }), Wave({ amplitude: 130, frequency: 1, angle: Math.PI / 2 })),
    ];
    this.touchables = [
      [spawn(900, FLOOR - 12, 'saucer', 'rose', -70), 'HIT'],
      [spawn(450, 60, 'link', 'lime'), 'MUSHROOM'],
      [spawn(760, 60, 'link', 'amber'), 'FLOWER'],
      [spawn(600, 340, 'saucer', 'rose', 60), 'HIT'],
      [spawn(800, 400, 'saucer', 'rose', -90), 'HIT'],
    ];
    this.jumper = world.spawn(
      Position({ x: 100, y: FLOOR - RADIUS }),
      platformerWith(envelopes[0]),
      Look({ shape: 'link' }),
      Bounds({ left: RADIUS, right: WIDTH - RADIUS, mode: 'clamp' }),
    );
    const machine = defineMachine(machinePresets.topDown, { plugins });
    this.hero = world.spawn(
      Position({ x: 100, y: 365 }),
      StateMachine({ machine }),
      Look({ shape: 'turret', size: RADIUS }),
      Bounds({ ...ARENA, mode: 'clamp' }),
    );
    this.runners = LANES.map((y, i) =>
      world.spawn(
        Position({ x: 100, y }),
        Envelope({ ...envelopes[i], axes: 'x' }),
        Look({ color: i ? 'amber' : 'cyan' }),
        Bounds({ left: 0, right: WIDTH, mode: 'wrap' }),
      ),
    );
  }

  tune(runner: number, values: EnvelopeValues): void {
    this.world.add(this.runners[runner], Envelope({ ...values, axes: 'x' }));
    if (runner === 0) this.world.add(this.jumper, platformerWith(values));
  }

  control({ attack, ...input }: Controls): void {
    const { world, hero, jumper } = this;
    for (const entity of world.view(MoveInput)) world.set(entity, MoveInput, input);
    if (attack && !this.attacking) send(world, hero, 'ATTACK');
    if (attack && inState(world, jumper, 'power.dead'))
      world.add(jumper, StateMachine(world.get(jumper, StateMachine)!));
    this.attacking = attack;
    const tint = (entity: Entity, color: Color): Color =>
      world.has(entity, Invulnerable) && world.tick % 12 < 6 ? 'slate' : color;
    const power = ['dead', 'small', 'big', 'fire'].findIndex((state) =>
      inState(world, jumper, `power.${state}`),
    );
    world.set(jumper, Look, {
      size: power < 2 ? RADIUS : 19,
      color: tint(jumper, (['slate', 'cyan', 'cyan', 'amber'] as const)[power]),
    });
    world.set(hero, Look, {
      color: tint(hero, inState(world, hero, 'action.attacking') ? 'white' : 'lime'),
    });
  }

  /** Collision is the game's own: it moves the character out, and reports the contact. */
  private collide(): void {
    const { world, jumper } = this;
    const at = world.get(jumper, Position)!;
    const fall = world.get(jumper, Velocity)!.dy / 60;
    for (const platform of [0, ...this.ledges]) {
      const top = world.get(platform, Position) ?? { x: at.x, y: FLOOR };
      const depth = at.y + RADIUS - top.y;
      if (depth < 0 || (platform && depth > fall + 1) || Math.abs(at.x - top.x) > Characters.LEDGE + 6)
        continue;
      world.set(jumper, Position, { y: top.y - RADIUS });
      world.set(jumper, Contacts, { ground: true, platform });
    }
    for (const character of [jumper, this.hero]) {
      const { x, y } = world.get(character, Position)!;
      for (const [thing, event] of this.touchables) {
        const other = world.get(thing, Position)!;
        if (hypot(other.x - x, other.y - y) < 26) send(world, character, event);
      }
    }
  }
}
