import { createRandom, type World } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { deltaOf, Facing, Position, type Loop, type Point } from '@kinema/movement-core';
import { autoDetectRenderer, Container, Graphics, Sprite, type Renderer, type Texture } from 'pixi.js';
import { HEIGHT, Look, shapes, WIDTH } from '../scenes/scene';
import { makeTextures, RADIUS } from './shapes';

const ICE = 0xcfefff;

/** Draws every entity that has a `Look`, with PixiJS. One is shared by all pages, since browsers ration WebGL contexts. */
export class Viewport {
  readonly canvas: HTMLCanvasElement;
  /** For a page's own drawing, behind the entities. */
  readonly backdrop = new Graphics();
  private readonly stage = new Container();
  private readonly sprites = new Container<Sprite>();
  private readonly textures: Texture[];

  constructor(private readonly renderer: Renderer) {
    this.canvas = Object.assign(renderer.canvas, { role: 'img', ariaLabel: 'The running scene' });
    this.textures = makeTextures(renderer);
    this.stage.addChild(this.backdrop, this.sprites);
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

  draw(world: World, loop: Loop): void {
    const { children } = this.sprites;
    const at: Point = { x: 0, y: 0 };
    let count = 0;
    world.view(Look, Position).each((entity, { shape, color, size }) => {
      const sprite = children[count++] ?? this.sprites.addChild(new Sprite({ anchor: 0.5 }));
      sprite.texture = this.textures[shapes.indexOf(shape)];
      sprite.position.copyFrom(loop.positionOf(entity, at)!);
      sprite.rotation = world.get(entity, Facing)?.angle ?? 0;
      sprite.scale.set(size / RADIUS);
      sprite.tint = world.tick > 0 && deltaOf(world, entity) === 0 ? ICE : color;
      sprite.visible = true;
    });
    for (let i = count; i < children.length; i++) children[i].visible = false;
    this.renderer.render(this.stage);
  }
}

let shared: Promise<Viewport> | undefined;

export function viewport(): Promise<Viewport> {
  const options = {
    preference: 'webgl',
    width: WIDTH,
    height: HEIGHT,
    background: 0x05070f,
    resolution: Math.min(devicePixelRatio, 2),
  } as const;
  return (shared ??= autoDetectRenderer(options).then((renderer) => new Viewport(renderer)));
}
