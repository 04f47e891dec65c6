import { createWorld, type World } from '@kinema/ecs-core';
import { createLoop, movementCore, type Loop } from '@kinema/movement-core';
import type { Viewport } from '../draw/viewport';
import { freezeAll, type Scene } from '../scenes/scene';
import { button, buttons, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { Transport } from '../ui/transport';
import { expose } from './page';

/** Runs a scene in a viewport, with the controls that every scene has. */
export class Player {
  readonly controls: HTMLElement[];
  private world?: World;
  private loop?: Loop;
  /** The world's time at which the last freeze ends. */
  private thawsAt = 0;
  /** The world's time at which the scene has run its length. */
  private endsAt = Infinity;

  constructor(
    private readonly scene: Scene,
    view: Viewport,
    signal: AbortSignal,
    private readonly onBuilt?: (world: World) => void,
  ) {
    const readout = status();
    const transport = new Transport(() => this.rebuild());
    this.controls = [transport.element, buttons(button('Freeze for 3 s', () => this.freeze(3))), readout];
    this.rebuild();
    view.showSpace(scene.guides);
    everyFrame(signal, (elapsed) => {
      if (this.world!.time >= this.endsAt) this.rebuild();
      const { world, loop } = this;
      loop!.advance(transport.seconds(elapsed));
      view.draw(world!, loop!);
      readout.textContent = `backend: ${world!.backend}\nentities: ${world!.view().size}\ntime: ${world!.time.toFixed(1)} s`;
    });
    signal.addEventListener('abort', () => this.world!.dispose());
  }

  private rebuild(): void {
    this.world?.dispose();
    const world = (this.world = createWorld().use(movementCore()));
    for (const plugin of this.scene.plugins) world.use(plugin);
    this.scene.populate(world);
    this.loop = createLoop(world);
    [this.endsAt, this.thawsAt] = [this.scene.length ?? Infinity, 0];
    this.onBuilt?.(world);
    expose(world);
  }

  private freeze(duration: number): void {
    const { time } = this.world!;
    freezeAll(this.world!, duration);
    // A freeze takes the place of what is left of the last.
    this.endsAt += time + duration - Math.max(this.thawsAt, time);
    this.thawsAt = time + duration;
  }
}
