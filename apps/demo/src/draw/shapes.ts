import { Graphics, Rectangle, type Renderer, type Texture } from 'pixi.js';
import { shapes } from '../scenes/scene';

/** Shapes are drawn in greys, pointing right, at this radius. A sprite tints and scales them. */
export const RADIUS = 48;

const [BRIGHT, MID, DARK] = [0xffffff, 0xa8a8a8, 0x383838];

/** A polygon from its upper half, in units of the radius. */
function mirrored(...half: number[]): number[] {
  const lower = half.flatMap((value, i) => (i % 2 ? [] : [[value, -half[i + 1]]])).reverse();
  return [...half, ...lower.flat()].map((value) => value * RADIUS);
}

const drawings: Record<(typeof shapes)[number], (g: Graphics) => void> = {
  dot: (g) => g.circle(0, 0, RADIUS).fill(BRIGHT),
  dart: (g) => g.poly(mirrored(1.3, 0, 0.4, -0.45, -1.3, -0.15)).fill(BRIGHT),
  ship: (g) =>
    g
      .poly(mirrored(0.1, -0.2, -0.7, -0.95, -1, -0.95, -0.7, -0.2))
      .fill(MID)
      .poly(mirrored(1.2, 0, 0.2, -0.34, -0.9, -0.28, -0.7, 0))
      .fill(BRIGHT)
      .ellipse(14, 0, 14, 6)
      .fill(DARK),
  saucer: (g) =>
    g
      .circle(0, -10, 24)
      .fill(MID)
      .ellipse(0, 6, RADIUS * 1.15, 20)
      .fill(BRIGHT)
      .circle(-28, 7, 5)
      .circle(0, 11, 5)
      .circle(28, 7, 5)
      .fill(DARK),
  boss: (g) =>
    g
      .poly(mirrored(-0.3, -0.3, -1.2, -0.55, -0.2, -1.05, 0.9, -0.9, 0.6, -0.4, 1.1, -0.2))
      .fill(MID)
      .poly(mirrored(-0.75, -0.14, -0.3, -0.55, 0.45, -0.55, 0.8, -0.14))
      .fill(BRIGHT)
      .circle(0, 0, 17)
      .fill(DARK)
      .circle(-3, 0, 8)
      .fill(BRIGHT),
  turret: (g) =>
    g
      .rect(0, -11, RADIUS * 1.4, 22)
      .fill(MID)
      .circle(0, 0, 38)
      .fill(BRIGHT)
      .circle(0, 0, 16)
      .fill(DARK),
  link: (g) => g.regularPoly(0, 0, RADIUS, 6).fill(BRIGHT).circle(0, 0, 20).fill(DARK),
};

/** One texture for each shape, in the order of the `Look.shape` column. */
export function makeTextures(renderer: Renderer): Texture[] {
  return shapes.map((shape) => {
    const target = new Graphics();
    for (let ring = 1; ring <= 6; ring++)
      target.circle(0, 0, RADIUS * (0.8 + ring * 0.18)).fill({ color: BRIGHT, alpha: 0.022 });
    drawings[shape](target);
    const frame = new Rectangle(-2 * RADIUS, -2 * RADIUS, 4 * RADIUS, 4 * RADIUS);
    const texture = renderer.generateTexture({
      target,
      frame,
      resolution: 1,
      antialias: true,
      textureSourceOptions: { autoGenerateMipmaps: true },
    });
    texture.source.updateMipmaps();
    target.destroy();
    return texture;
  });
}
