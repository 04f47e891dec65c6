import { createWorld, type Entity, type World, type WorldOptions } from '@kinema/ecs-core';
import { readScene, spawnScene } from '@kinema/formats';
import { MoveInput } from '@kinema/movement-envelope';
import { MovementScript, type Script } from '@kinema/movement-script';
import { Fade, Look } from '../scene';
import { rules } from './rules';
import { Weapon } from './rules/shooting';
import text from './stage.json?raw';

/** What a pilot does in one tick. */
export interface Input {
  /** From −1 to 1. */
  x: number;
  y: number;
  fire: boolean;
  launchPod: boolean;
}

export const HZ = 60;

/** The stage, with no renderer. All its state is in the world, so restoring a snapshot rewinds it. */
export class Game {
  readonly world: World;
  readonly player: Entity;
  readonly pod: Entity;
  /** What the terrain and its turrets ride on. */
  readonly ground: Entity;
  readonly camera: Entity;

  constructor(options: WorldOptions = {}) {
    this.world = createWorld(options);
    const ids = spawnScene(
      this.world,
      readScene(text, { file: 'stage.json', plugins: rules, components: [Look, Fade] }),
    );
    [this.player, this.pod, this.ground, this.camera] = ['player', 'pod', 'ground', 'camera'].map((id) =>
      ids.get(id)!,
    );
    this.world.flush();
  }

  /** Call before each step. */
  control({ x, y, fire, launchPod }: Input): void {
    const { world, player, pod } = this;
    if (!world.isAlive(player)) return;
    world.set(player, MoveInput, { x, y });
    for (const entity of [player, pod])
      if (world.has(entity, Weapon)) world.set(entity, Weapon, { trigger: fire });
    // The script overrides the pod's orbit, which takes it back by itself afterwards.
    if (launchPod && world.has(pod, Weapon) && !world.has(pod, MovementScript))
      world.add(pod, MovementScript({ script: world.asset('launch') as Script }));
  }
}
