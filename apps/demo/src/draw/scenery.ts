import { createRandom, type Random } from '@kinema/ecs-core';
import { Container, Graphics, Sprite, Texture } from 'pixi.js';
import { HEIGHT, WIDTH } from '../scenes/scene';

/** Makes one screen's width of a layer. Only the nebula is a picture: a small machine cannot fill the screen six times. */
type Painter = (random: Random) => Container;

const nebula: Painter = (random) => {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d')!;
  Object.assign(context, { fillStyle: '#05070f' }).fillRect(0, 0, WIDTH, HEIGHT);
  for (let i = 0; i < 26; i++) {
    const [x, radius] = [random.range(0, WIDTH), random.range(90, 260)];
    const y = 300 + 130 * Math.sin((2 * Math.PI * x) / WIDTH) + random.range(-90, 90);
    for (const middle of [x - WIDTH, x, x + WIDTH]) {
      const gradient = context.createRadialGradient(middle, y, 0, middle, y, radius);
      gradient.addColorStop(0, ['#3b2a9c2c', '#15559a28', '#8a2a7a1c'][i % 3]);
      gradient.addColorStop(1, ['#3b2a9c00', '#15559a00', '#8a2a7a00'][i % 3]);
      Object.assign(context, { fillStyle: gradient }).fillRect(
        middle - radius,
        y - radius,
        2 * radius,
        2 * radius,
      );
    }
  }
  return new Sprite({ texture: Texture.from(canvas, true), blendMode: 'none' });
};

const stars =
  (count: number, size: number, streak: number): Painter =>
  (random) => {
    const graphics = new Graphics();
    for (let i = 0; i < count; i++) {
      graphics
        .rect(random.range(0, WIDTH - 20), random.range(0, HEIGHT), size * streak, size)
        .fill({ color: i % 3 ? 0xcfe0ff : 0xffe6c8, alpha: random.range(0.2, 0.75) });
    }
    return graphics;
  };

/** Machinery along the floor and the roof, up to `height` pixels deep. */
const girders =
  (height: number, fill: number, edge: number, lamps: boolean): Painter =>
  (random) => {
    const strip = (): Graphics => {
      const graphics = new Graphics();
      for (let x = 0; x < WIDTH; x += 80) {
        const top = height - (lamps ? random.integer(0, 1) * 9 : random.range(0, 55));
        graphics
          .poly([x, -2, x, top - 14, x + 14, top, x + 66, top, x + 80, top - 14, x + 80, -2])
          .fill(fill)
          .stroke({ color: edge, width: 2 });
        for (let vent = random.integer(0, 4); vent > 0; vent--)
          graphics.rect(x + 8 + vent * 7, 8, 3, 14).fill(edge);
        if (lamps && random.next() < 0.6)
          graphics.rect(x + 50, top - 12, 12, 3).fill(random.next() < 0.7 ? 0x58d6ff : 0xffb43d);
      }
      return graphics;
    };
    return new Container({
      children: [strip(), new Container({ children: [strip()], y: HEIGHT, scale: { x: 1, y: -1 } })],
    });
  };

/** Each layer, its speed as a share of the ground's, and its share of the camera's lean. */
const layers: [Painter, number, number?][] = [
  [nebula, 0.06],
  [stars(150, 1, 1), 0.15, 0.04],
  [stars(45, 2, 1), 0.4, 0.1],
  [girders(100, 0x0b1024, 0x151d3c, false), 0.55],
  [stars(12, 1, 16), 4, 0.25],
  [girders(46, 0x182142, 0x34447c, true), 1],
];

/** The stage's backdrop: layers that scroll at their own speeds, each two copies side by side. */
export class Scenery extends Container {
  constructor() {
    super({
      children: layers.map(
        ([paint], seed) =>
          new Container({ children: [0, WIDTH].map((x) => Object.assign(paint(createRandom(seed)), { x })) }),
      ),
    });
  }

  /** `x` is where the ground has come to, and `lean` how far the camera is below the middle. */
  scrollTo(x: number, lean: number): void {
    this.children.forEach((layer, i) =>
      layer.position.set((x * layers[i][1]) % WIDTH, -lean * (layers[i][2] ?? 0)),
    );
  }
}
