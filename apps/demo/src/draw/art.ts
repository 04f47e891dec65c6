// Every sprite of the demo. Those that turn with `Facing` point right.
import type { Color, Shape } from '../scenes/scene';
import { Brush } from './brush';

/** A picture reaches this many radii from its middle, which leaves room for glows and flames. */
export const REACH = 2;

const capsule = (b: Brush): Brush => b.glow(0, 0, 2).disc(-0.7, 0, 0, 1).ring(0.94, 0.13, 0.3);

const drawings: Record<Shape, (b: Brush) => void> = {
  dot: (b) => b.glow(0, 0, 2, 2, b.color, 0.48),
  dart: (b) => b.glow(0, 0, 2, 0.85, b.color, 0.52),
  blast: (b) => b.glow(0, 0, 1.7, 1.7, b.color, 0.3).ring(1.35, 0.07, 0.4, 0.7),
  bubble: (b) => b.glow(0, 0, 1.5).ring(1, 0.16, 0, 0.35).ring(1, 0.05, 0.6),
  hero: (b) =>
    b
      .glow(-1.2, 0, 0.8, 0.3, 'cyan', 0.35)
      .pair(-0.15, [0.15, -0.2, -0.55, -0.82, -0.98, -0.86, -0.68, -0.2])
      .pair(0.2, [0.15, -0.74, -0.2, -0.86, -1.05, -0.9, -0.95, -0.72], 'white')
      .whole(0.1, [-0.6, -0.2, -1.02, -0.17], 'slate')
      .whole(0, [1.3, 0, 0.55, -0.24, -0.15, -0.36, -0.78, -0.27], 'white')
      .line(0.07, 0, [-0.62, -0.12, -0.2, -0.17], 'amber')
      .line(0.07, -0.2, [-0.62, 0.12, -0.2, 0.17], 'amber')
      .disc(-0.1, 0.38, 0, 0.38, 0.14),
  pod: (b) =>
    b
      .glow(0, 0, 2)
      .around(3, () => b.plate(0, [0.5, -0.45, 1.15, -0.3, 1.3, 0.25, 0.85, 0.05, 0.5, 0.35], 'white'))
      .disc(-0.2, 0, 0, 0.72)
      .glow(0, 0, 0.75, 0.75, b.color, 0.5),
  ship: (b) =>
    b
      .glow(-1.05, 0, 0.7, 0.32, b.color, 0.3)
      .pair(-0.2, [-0.1, -0.2, 0.75, -0.82, 0.1, -0.98, -0.85, -0.62, -0.6, -0.2])
      .pair(0.2, [-0.2, -0.55, 0.45, -0.8, -0.55, -0.62], 'slate')
      .whole(0.15, [1.15, 0, 0.3, -0.32, -0.6, -0.3, -0.9, -0.12])
      .disc(-0.5, 0.25, 0, 0.3, 0.13, 'slate'),
  saucer(b) {
    b.glow(0, 0.45, 1.3, 0.7)
      .disc(0.1, 0, -0.2, 0.55, 0.52, 'ice')
      .disc(0.1, 0, 0.32, 0.6, 0.26, 'slate')
      .disc(0, 0, 0.1, 1.15, 0.33);
    for (const x of [-0.68, -0.24, 0.24, 0.68]) b.glow(x, 0.2 - x * x * 0.2, 0.2, 0.2, 'white', 0.45);
  },
  turret: (b) =>
    b
      .pair(0.3, [0.2, -0.08, 1.45, -0.08, 1.45, -0.27, 0.2, -0.34], 'slate')
      .disc(0.1, 0, 0, 0.92, 0.92, 'slate')
      .whole(0, [0.68, -0.3, 0.25, -0.62, -0.5, -0.55, -0.72, -0.2])
      .disc(-0.8, 0, 0, 0.28)
      .glow(0, 0, 0.34, 0.34, b.color, 0.45),
  robot: (brush) =>
    brush
      .plate(-0.5, [-0.55, 0.4, -0.15, 0.4, -0.15, 0.95, -0.62, 0.95], 'slate')
      .plate(-0.5, [0.55, 0.4, 0.15, 0.4, 0.15, 0.95, 0.62, 0.95], 'slate')
      .plate(
        0.1,
        [-0.45, -0.95, 0.45, -0.95, 0.7, -0.65, 0.7, 0.35, 0.5, 0.58, -0.5, 0.58, -0.7, 0.35, -0.7, -0.65],
      )
      .plate(-0.8, [-0.5, -0.6, 0.5, -0.6, 0.5, -0.1, -0.5, -0.1], 'slate')
      .glow(-0.22, -0.35, 0.25, 0.3, 'white', 0.4)
      .glow(0.22, -0.35, 0.25, 0.3, 'white', 0.4),
  link: (b) =>
    b
      .pair(0.3, [0.3, -0.6, -0.6, -1.25, -0.4, -0.6], 'slate')
      .whole(0, [1, -0.3, 0.4, -0.85, -0.5, -0.8, -0.95, -0.3])
      .line(0.06, -0.6, [-0.45, -0.65, -0.7, 0, -0.45, 0.65])
      .disc(-0.8, 0.1, 0, 0.36)
      .glow(0.1, 0, 0.45, 0.45, b.color, 0.4),
  head: (b) =>
    b
      .pair(0.3, [0, -0.5, -1.15, -1.15, -0.6, -0.4], 'slate')
      .pair(0.3, [0.5, -0.6, 1.2, -0.52, 1.5, -0.1, 1.05, -0.3, 0.5, -0.2], 'white')
      .whole(0, [0.95, -0.2, 0.4, -0.72, -0.45, -0.75, -0.95, -0.3])
      .whole(-0.4, [0.5, 0, -0.1, -0.2, -0.8, -0.12])
      .glow(0.42, -0.36, 0.34, 0.2, 'amber', 0.5)
      .glow(0.42, 0.36, 0.34, 0.2, 'amber', 0.5),
  missile: (b) =>
    b
      .glow(-1.25, 0, 0.75, 0.36, 'amber', 0.4)
      .pair(0, [-0.2, -0.2, -0.85, -0.62, -0.8, -0.2], 'rose')
      .whole(0, [0.6, -0.25, -0.85, -0.25])
      .whole(0, [1.25, 0, 0.95, -0.2, 0.6, -0.25], 'rose'),
  carrier(b) {
    for (const y of [-0.22, 0.22]) b.glow(1.2, y, 0.55, 0.2, 'amber', 0.35);
    b.pair(0.1, [-0.55, -0.4, -0.4, -0.78, 0.7, -0.78, 0.95, -0.4], 'slate')
      .whole(0.2, [-1.25, -0.12, -0.8, -0.45, 1.05, -0.42, 1.1, -0.1], 'slate')
      .pair(-0.1, [-1.05, -0.14, -0.72, -0.52, 0.35, -0.52, 0.55, -0.14])
      .disc(-0.6, -0.35, 0, 0.3, 0.17)
      .glow(-0.35, 0, 0.4, 0.24, 'rose', 0.4);
    for (const x of [-0.2, 0.1, 0.4]) for (const y of [-0.65, 0.65]) b.disc(0, x, y, 0.07, 0.07, 'rose');
  },
  boss(b) {
    for (const y of [-0.62, -0.2, 0.2, 0.62]) b.glow(1.1, y, 0.55, 0.15, b.color, 0.3);
    b.pair(-0.15, [0.2, -0.5, 0.5, -1.2, 1.15, -1.3, 0.85, -0.95, 0.95, -0.5], 'slate')
      .pair(
        0.15,
        [-0.2, -0.35, -1.4, -0.42, -0.85, -0.8, -0.2, -1.02, 0.7, -0.92, 1, -0.7, 0.9, -0.35],
        'slate',
      )
      .pair(-0.05, [-1.3, -0.47, -0.82, -0.75, -0.25, -0.94, -0.35, -0.55])
      .pair(-0.25, [0.4, -0.6, 0.42, -0.88, 0.68, -0.85, 0.9, -0.66])
      .whole(0.25, [-0.72, -0.2, -0.35, -0.55, 0.55, -0.55, 1, -0.3], 'slate')
      .pair(0, [-0.95, -0.1, -0.7, -0.3, -0.3, -0.5, 0.3, -0.48, 0.05, -0.3, -0.5, -0.12])
      .disc(-0.6, -0.05, 0, 0.36, 0.36, 'slate');
    for (const x of [0.48, 0.6, 0.72, 0.84]) b.line(0.035, 0.3, [x, -0.22, x, 0.22]);
    for (const side of [-1, 1]) b.line(0.02, 0.6, [-1.25, 0.44 * side, -0.45, 0.42 * side]);
    b.glow(-0.05, 0, 0.62, 0.62, b.color, 0.38);
  },
  shield: (b) => capsule(b).plate(0.4, [0, -0.58, 0.46, -0.38, 0.42, 0.2, 0, 0.6, -0.42, 0.2, -0.46, -0.38]),
  snowflake: (b) =>
    capsule(b).around(6, () =>
      b.line(0.11, 0.6, [0, 0, 0.62, 0]).line(0.08, 0.6, [0.55, -0.2, 0.36, 0, 0.55, 0.2]),
    ),
  chevrons: (b) =>
    [-0.42, 0.04].reduce((made, x) => made.line(0.17, 0.5, [x, -0.42, x + 0.42, 0, x, 0.42]), capsule(b)),
};

const pictures = new Map<string, HTMLCanvasElement>();

/** A shape in a colour, drawn once. It is `2 * REACH` radii across. */
export function pictureOf(shape: Shape, color: Color): HTMLCanvasElement {
  let canvas = pictures.get(`${shape} ${color}`);
  if (!canvas) {
    const size = shape === 'boss' ? 768 : shape === 'carrier' || shape === 'blast' ? 384 : 192;
    pictures.set(
      `${shape} ${color}`,
      (canvas = Object.assign(document.createElement('canvas'), { width: size, height: size })),
    );
    const context = canvas.getContext('2d')!;
    context.setTransform(size / 2 / REACH, 0, 0, size / 2 / REACH, size / 2, size / 2);
    drawings[shape](new Brush(context, color));
  }
  return canvas;
}

/** What is drawn over what: bodies, then what rides on them, then shots and light. */
export const depthOf = (shape: Shape): number =>
  ['boss', 'carrier', 'link'].includes(shape)
    ? 0
    : ['dot', 'dart', 'blast', 'bubble'].includes(shape)
      ? 2
      : 1;
