import { Collider, collisions, eachTouch } from '@kinema/collision';
import { createWorld, definePlugin, type Entity, type World } from '@kinema/ecs-core';
import { Bounds, bounds, Phase, Position, Velocity } from '@kinema/movement-core';
import { Envelope, envelopeMovement, MoveInput, type EnvelopeValues } from '@kinema/movement-envelope';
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
import { defineTileMap, Platform, Solid, terrain, TileMap } from '@kinema/terrain';
import { Look, WIDTH, type Color } from './scene';

export interface Controls {
  x: number;
  y: number;
  jump: boolean;
  run: boolean;
  attack: boolean;
}

/** The y of the platformer's floor, and of the runners. */
const FLOOR = 236;
export const LANES = [510, 566];

const RADIUS = 14;
const plugins = [envelopeMovement(), stateMachines(), sineMovement(), bounds(), terrain(), collisions()];

const dungeon = defineTileMap({
  tileSize: 32,
  rows: [
    '##############################',
    '#......#.......#.............#',
    '#......#...##..#.............#',
    '#..........##................#',
    '#......#.......#.............#',
    '#......#.......#......##.....#',
    '##############################',
  ],
});

/** How many times as fast as its walk the platformer runs. */
const RUN = 5 / 3;

/** The platformer preset, with its walk, its run and its moves in the air all from one envelope. */
function platformerWith(walk: EnvelopeValues): ReturnType<typeof StateMachine> {
  const data = structuredClone(machinePresets.platformer);
  const { ground, air } = data.states!.motion.states!;
  const { attackPeak, sustain } = walk;
  Object.assign(ground.add!, { Envelope: walk });
  Object.assign(ground.states!.running.add!, {
    Envelope: { ...walk, attackPeak: RUN * attackPeak, sustain: sustain && RUN * sustain },
  });
  Object.assign(air.add!, { Envelope: { ...walk, decayRate: sustain === undefined ? 0 : walk.decayRate } });
  return StateMachine({ machine: defineMachine(data, { plugins }) });
}

/** A platformer, a top-down hero and two runners that compare envelopes. All four obey the same controls. */
export class Characters {
  readonly world: World;
  readonly jumper: Entity;
  readonly hero: Entity;
  readonly runners: Entity[];
  /** What each thing does to a character who touches it. */
  private readonly events: Map<Entity, string>;
  private attacking = false;

  constructor(envelopes: EnvelopeValues[]) {
    const rules = definePlugin({
      name: 'demo/meetings',
      systems: [{ name: 'meet', stage: Phase.hits, run: () => this.meet() }],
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
        Solid({ width: 24, height: 24, mode: 'bounce' }),
        Collider({ radius: 12, layer: 'thing' }),
      );
    const ledge = Platform({ width: 140, height: 10, oneWay: true });
    world.spawn(Position({ x: WIDTH / 2, y: FLOOR + 6 }), Platform({ width: WIDTH, height: 12 }));
    world.spawn(Position({ x: 300, y: 170 }), ledge);
    world.spawn(
      Position({ x: 600, y: 115 }),
      ledge,
      Wave({ amplitude: 130, frequency: 1, angle: Math.PI / 2 }),
    );
    world.spawn(Position({ y: 256 }), TileMap({ map: dungeon }));
    this.events = new Map([
      [spawn(900, FLOOR - 12, 'saucer', 'rose', -70), 'HIT'],
      [spawn(450, 60, 'link', 'lime'), 'MUSHROOM'],
      [spawn(760, 60, 'link', 'amber'), 'FLOWER'],
      [spawn(600, 340, 'saucer', 'rose', 60), 'HIT'],
      [spawn(800, 400, 'saucer', 'rose', -90), 'HIT'],
    ]);
    const body = (topDown: boolean) => [
      Solid({ width: 2 * RADIUS, height: 2 * RADIUS, topDown, slip: 8 }),
      Collider({ radius: RADIUS, hits: 'thing' }),
    ];
    this.jumper = world.spawn(
      Position({ x: 100, y: FLOOR - RADIUS }),
      platformerWith(envelopes[0]),
      ...body(false),
      Look({ shape: 'link' }),
      Bounds({ left: RADIUS, right: WIDTH - RADIUS, mode: 'clamp' }),
    );
    const machine = defineMachine(machinePresets.topDown, { plugins });
    this.hero = world.spawn(
      Position({ x: 100, y: 368 }),
      StateMachine({ machine }),
      Look({ shape: 'turret', size: RADIUS }),
      ...body(true),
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

  private meet(): void {
    const { world } = this;
    eachTouch(world, (character, thing) => send(world, character, this.events.get(thing)!));
  }
}
