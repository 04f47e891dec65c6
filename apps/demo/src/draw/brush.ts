import type { Color } from '../scenes/scene';
import { shade } from './palette';

const INK = '#060813';

/** The strokes that the art is made of. Coordinates are in radii, about the middle. */
export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly color: Color,
  ) {
    context.lineJoin = context.lineCap = 'round';
  }

  /** A plate of hull, from x, y pairs. `light` runs from −1 to 1. */
  plate(light: number, points: number[], color = this.color): this {
    this.trace(points);
    this.context.closePath();
    return this.finish(
      light,
      color,
      Math.min(...points.filter((_, i) => i % 2)),
      Math.max(...points.filter((_, i) => i % 2)),
    );
  }

  /** The same plate above and below the axis. */
  pair(light: number, points: number[], color = this.color): this {
    return this.plate(light, points, color).plate(
      light - 0.12,
      points.map((value, i) => (i % 2 ? -value : value)),
      color,
    );
  }

  /** One plate, from its upper half. */
  whole(light: number, half: number[], color = this.color): this {
    const lower = half.flatMap((value, i) => (i % 2 ? [] : [[value, -half[i + 1]]])).reverse();
    return this.plate(light, [...half, ...lower.flat()], color);
  }

  disc(light: number, x: number, y: number, width: number, height = width, color = this.color): this {
    this.context.beginPath();
    this.context.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
    return this.finish(light, color, y - height, y + height);
  }

  /** Light that fades outward. With `core`, that share of it is white hot. */
  glow(x: number, y: number, width: number, height = width, color = this.color, core = 0): this {
    const { context } = this;
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    if (core > 0) gradient.addColorStop(core * 0.6, '#fff');
    gradient.addColorStop(core, shade(color, 0, core > 0 ? 1 : 0.55));
    gradient.addColorStop(core + (1 - core) * 0.35, shade(color, 0, 0.26));
    gradient.addColorStop(1, shade(color, 0, 0));
    context.save();
    context.transform(width, 0, 0, height, x, y);
    context.fillStyle = gradient;
    context.fillRect(-1, -1, 2, 2);
    context.restore();
    return this;
  }

  line(width: number, light: number, points: number[], color = this.color): this {
    this.trace(points);
    return this.stroke(width, shade(color, light));
  }

  ring(radius: number, width: number, light: number, alpha = 1): this {
    this.context.beginPath();
    this.context.arc(0, 0, radius, 0, 2 * Math.PI);
    return this.stroke(width, shade(this.color, light, alpha));
  }

  /** Draws something `count` times round the middle. */
  around(count: number, draw: () => void): this {
    for (let i = 0; i < count; i++) {
      draw();
      this.context.rotate((2 * Math.PI) / count);
    }
    return this;
  }

  private trace(points: number[]): void {
    this.context.beginPath();
    for (let i = 0; i < points.length; i += 2) this.context.lineTo(points[i], points[i + 1]);
  }

  private stroke(width: number, style: string): this {
    Object.assign(this.context, { lineWidth: width, strokeStyle: style }).stroke();
    return this;
  }

  private finish(light: number, color: Color, top: number, bottom: number): this {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    gradient.addColorStop(0, shade(color, Math.min(light + 0.25, 1)));
    gradient.addColorStop(1, shade(color, Math.max(light - 0.35, -1)));
    Object.assign(this.context, { fillStyle: gradient }).fill();
    // The outline is as wide in pixels on a large sprite as on a small one.
    return this.stroke(2.4 / this.context.getTransform().a ** 0.8 / 2.2, INK);
  }
}
