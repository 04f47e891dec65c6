import { createRandom, type Entity, type World } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { Position, type Loop, type Point } from '@kinema/movement-core';
import {
  autoDetectRenderer,
  CanvasSource,
  Container,
  Graphics,
  Sprite,
  Texture,
  type Renderer,
} from 'pixi.js';
import { HEIGHT, Look, WIDTH } from '../scenes/scene';
import { element } from '../ui/controls';
import { depthOf, pictureOf, REACH } from './art';
import { figureOf, type Figure } from './figures';

/** Draws every entity that has a `Look`, with PixiJS. One is shared by all pages, since browsers ration WebGL contexts. */
export class Viewport {
  /** Holds the canvas, which is replaced if the browser takes its graphics away. */
  readonly picture = element('div');
  /** For a page's own drawing, behind the entities. */
  readonly scenery = new Container();
  readonly backdrop = new Graphics();
  private readonly layers = [0, 1, 2].map(() => new Container<Sprite>());
  private stage = new Container({ children: [this.scenery, this.backdrop, ...this.layers] });
  private readonly textures = new Map<HTMLCanvasElement, Texture>();

  constructor(private renderer: Renderer) {
    this.show();
  }

  /** Takes off all that the last page has put on. */
  clear(): this {
    this.scenery.removeChildren();
    this.backdrop.clear();
    this.lookFrom({ x: 0, y: 0 });
    this.picture.style.removeProperty('touch-action');
    return this;
  }

  showSpace(guides: readonly Path[] = []): void {
    const { backdrop } = this;
    const random = createRandom(7);
    backdrop.clear();
    for (let i = 0; i < 110; i++) {
      backdrop
        .circle(random.range(0, WIDTH), random.range(0, HEIGHT), random.range(0.5, 1.4))
        .fill({ color: 0xaebfff, alpha: random.range(0.15, 0.6) });
    }
    for (const path of guides) {
      for (let along = 0; along < path.length; along += 12)
        backdrop.circle(path.pointAt(along).x, path.pointAt(along).y, 1.2);
      backdrop.fill({ color: 0x9df26b, alpha: 0.3 });
    }
  }

  /** Puts a world point at the top left corner. */
  lookFrom({ x, y }: Point): void {
    this.stage.position.set(-x, -y);
  }

  /** `dress` can change an entity's figure, or add more. */
  draw(world: World, loop: Loop, dress = (_: Entity, figure: Figure): Figure[] => [figure]): void {
    const counts = [0, 0, 0];
    for (const entity of world.view(Look, Position)) {
      for (const { shape, color, size, x, y, angle, alpha } of dress(
        entity,
        figureOf(world, entity, loop.positionOf(entity)!),
      )) {
        const layer = this.layers[depthOf(shape)];
        const sprite =
          layer.children[counts[depthOf(shape)]++] ?? layer.addChild(new Sprite({ anchor: 0.5 }));
        Object.assign(sprite, {
          texture: this.textureOf(pictureOf(shape, color)),
          x,
          y,
          rotation: angle,
          alpha,
          visible: true,
        });
        sprite.scale.set((2 * REACH * size) / sprite.texture.width);
      }
    }
    this.layers.forEach(({ children }, depth) => {
      for (let i = counts[depth]; i < children.length; i++) children[i].visible = false;
    });
    this.renderer.render(this.stage);
  }

  /** PixiJS draws on by itself when a lost WebGL context comes back. If it does not come back, the plain canvas takes over. */
  private show(): void {
    const { canvas } = this.renderer;
    let waiting = 0;
    const replace = async (): Promise<void> => {
      this.renderer = await createRenderer(['canvas']);
      // A root keeps the drawing instructions of its renderer.
      this.stage = new Container({ children: [...this.stage.children], position: this.stage.position });
      this.show();
    };
    canvas.addEventListener('webglcontextlost', () => (waiting = window.setTimeout(replace, 1500)));
    canvas.addEventListener('webglcontextrestored', () => clearTimeout(waiting));
    this.picture.replaceChildren(Object.assign(canvas, { role: 'img', ariaLabel: 'The running scene' }));
  }

  private textureOf(resource: HTMLCanvasElement): Texture {
    if (!this.textures.has(resource))
      this.textures.set(
        resource,
        new Texture({ source: new CanvasSource({ resource, autoGenerateMipmaps: true }) }),
      );
    return this.textures.get(resource)!;
  }
}

const createRenderer = (preference: ('webgl' | 'canvas')[]): Promise<Renderer> =>
  autoDetectRenderer({
    preference,
    width: WIDTH,
    height: HEIGHT,
    background: 0x05070f,
    resolution: Math.min(Math.max((devicePixelRatio * Math.min(innerWidth, 1100)) / WIDTH, 1), 2),
  });

let shared: Promise<Viewport> | undefined;

export async function viewport(): Promise<Viewport> {
  shared ??= createRenderer(['webgl', 'canvas']).then((renderer) => new Viewport(renderer));
  return (await shared).clear();
}
