import { collisions, Touched } from '@kinema/collision';
import {
  createWorld,
  definePrefab,
  defineResource,
  type Entity,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { readLevels, spawnLevel } from '@kinema/formats';
import { Lifetime, lifetimes, Position, teleport, Velocity } from '@kinema/movement-core';
import { Dash, envelopeMovement, MoveInput, startJump } from '@kinema/movement-envelope';
import { Acceleration } from '@kinema/movement-linear';
import { Follow, impulse, Shake, spring, tween, tweens } from '@kinema/movement-tween';
import { waypointMovement } from '@kinema/movement-waypoint';
import { Crushed, dropThrough, gridOf, Impact, setTile, tileAt } from '@kinema/terrain';
import { type Color, Fade, HEIGHT, Look, WIDTH } from '../scene';
import { prefabs, Role } from './cast';
import text from './cavern.tmx?raw';

/** What a player does in one tick. `x` and `y` are from −1 to 1. */
export interface Input {
  x: number;
  y: number;
  jump: boolean;
  dash: boolean;
}

/** `x` and `y` are where the hero comes back. `wonAt` is the world's time at the goal, or -1. */
export const Progress = defineResource('Progress', {
  coins: 0,
  falls: 0,
  x: 0,
  y: 0,
  wonAt: -1,
  isDropping: false,
});

const [level] = readLevels(text, { file: 'cavern.tmx' });

const chip = definePrefab(
  'chip',
  Acceleration({ ay: 1400 }),
  Lifetime({ duration: 0.6 }),
  Fade({ over: 0.4 }),
);

/** The platformer, with no renderer. All its state is in the world, so restoring a snapshot rewinds it. */
export class Platformer {
  readonly world: World;
  readonly hero: Entity;
  readonly map: Entity;
  readonly camera: Entity;

  constructor(options: WorldOptions = {}) {
    const world = createWorld(options)
      .use(envelopeMovement())
      .use(collisions())
      .use(waypointMovement())
      .use(tweens())
      .use(lifetimes());
    const { maps, byType } = spawnLevel(world, level, { prefabs });
    [this.world, this.hero, this.map] = [world, byType.hero[0], maps.Solid];
    const room = { left: 0, top: 0, right: level.width, bottom: level.height, width: WIDTH, height: HEIGHT };
    this.camera = world.spawn(
      Follow({ target: this.hero, halfLife: 0.2, deadWidth: 80, lookAheadX: 0.6, ...room }),
    );
    Object.assign(world.resource(Progress), world.get(this.hero, Position));
    world.on(Touched, ({ other }) => this.meet(other));
    world.on(Crushed, ({ entity }) => entity === this.hero && this.fall());
    world.on(Impact, ({ entity, other, column, row, normalY, speed }) => {
      if (entity === this.hero && normalY < 0)
        impulse(world, entity, Look, { size: -speed / 6 }, { frequency: 25, damping: 0.4 });
      // A head breaks a brick from below, and a dash from the side.
      if (entity !== this.hero || other !== this.map || normalY < 0 || (normalY === 0 && speed < 400)) return;
      for (const each of normalY === 0 ? [row - 1, row, row + 1] : [row]) this.smash(column, each);
    });
  }

  /** Call before each step. Down and jump together drop through a plank. */
  control(input: Input): void {
    const { world, hero } = this;
    const progress = world.resource(Progress);
    const isAsked = input.jump && input.y > 0.5 && !world.get(hero, MoveInput)!.jump;
    progress.isDropping = input.jump && (progress.isDropping || (isAsked && dropThrough(world, hero)));
    world.set(hero, MoveInput, { ...input, jump: input.jump && !progress.isDropping });
    if (tileAt(world, world.get(hero, Position)!)?.kind === 'spikes') this.fall();
  }

  private meet(thing: Entity): void {
    const { world, hero } = this;
    const progress = world.resource(Progress);
    const [role, at] = [world.get(thing, Role)?.is, world.get(thing, Position)!];
    if (role === 'walker' && world.get(hero, Position)!.y > at.y - 10) return this.fall();
    if (role === 'walker') {
      startJump(world, hero, { height: 120, needsButton: true });
      world.set(hero, Dash, { used: 0 });
    }
    if (role === 'coin') progress.coins++;
    if (role === 'goal' && progress.wonAt < 0) progress.wonAt = world.time;
    if (role === 'checkpoint' && world.get(thing, Look)!.color !== 'cyan')
      spring(world, thing, Look, { size: 18 }, { frequency: 20, damping: 0.25 });
    if (role === 'goal') tween(world, thing, Look, { size: 34 }, { duration: 0.8, ease: 'easeOutBack' });
    if (role === 'checkpoint') {
      Object.assign(progress, at);
      world.set(thing, Look, { color: 'cyan' });
    }
    if (role !== 'coin' && role !== 'walker') return;
    this.scatter(at.x, at.y, world.get(thing, Look)!.color);
    world.destroy(thing);
  }

  private fall(): void {
    const { world, hero } = this;
    const { x, y } = world.get(hero, Position)!;
    this.scatter(x, y, 'cyan');
    world.resource(Progress).falls++;
    world.add(this.camera, Shake({ amplitude: 8, duration: 0.4 }));
    teleport(world, hero, world.resource(Progress));
    world.set(hero, Velocity, { dx: 0, dy: 0 });
  }

  private smash(column: number, row: number): void {
    const { map, cells } = gridOf(this.world, this.map);
    if (map.tiles[cells[row * map.columns + column]]?.kind !== 'brick') return;
    setTile(this.world, this.map, column, row, '.');
    this.world.add(this.camera, Shake({ amplitude: 2 }));
    this.scatter((column + 0.5) * map.tileWidth, (row + 0.5) * map.tileHeight, 'amber');
  }

  private scatter(x: number, y: number, color: Color): void {
    const dice = this.world.random('chips');
    for (let i = 0; i < 6; i++)
      this.world.spawn(
        chip,
        Position({ x, y }),
        Velocity({ dx: dice.range(-160, 160), dy: dice.range(-380, -80) }),
        Look({ color, size: 3 }),
      );
  }
}
