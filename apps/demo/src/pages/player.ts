import { createWorld, type Plugin, type World } from '@kinema/ecs-core';
import { createLoop, movementCore, type Loop } from '@kinema/movement-core';
import type { Viewport } from '../draw/viewport';
import { freezeAll, type Scene } from '../scenes/scene';
import { button, buttons, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { expose } from './page';

/** Runs a scene in a viewport, with the controls that every scene has. */
export class Player {
  readonly controls: HTMLElement[];
  private world?: World;
  private loop?: Loop;
  private plugins: readonly Plugin[];
  /** The world's time at which the scene has run its length. */
  private endsAt = Infinity;

  constructor(
    private readonly scene: Scene,
    view: Viewport,
    signal: AbortSignal,
  ) {
    const readout = status();
    this.plugins = scene.plugins;
    this.controls = [
      buttons(
        button('Freeze for 3 s', () => this.freeze(3)),
        button('Restart', () => this.rebuild()),
      ),
      readout,
    ];
    this.rebuild();
    view.showSpace(scene.guides);
    everyFrame(signal, (elapsed) => {
      if (this.world!.time >= this.endsAt) this.rebuild();
      const { world, loop } = this;
      loop!.advance(elapsed);
      view.draw(world!, loop!);
      readout.textContent = `backend: ${world!.backend}\nentities: ${world!.view().size}\ntime: ${world!.time.toFixed(1)} s`;
    });
    signal.addEventListener('abort', () => this.world!.dispose());
  }

  rebuild(plugins = this.plugins): void {
    this.world?.dispose();
    const world = (this.world = createWorld().use(movementCore()));
    for (const plugin of (this.plugins = plugins)) world.use(plugin);
    this.scene.populate(world);
    this.loop = createLoop(world);
    this.endsAt = this.scene.length ?? Infinity;
    expose(world);
  }

  private freeze(duration: number): void {
    freezeAll(this.world!, duration);
    this.endsAt += duration;
  }
}
