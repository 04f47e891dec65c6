import type { Point } from '@kinema/movement-core';
import { element } from '../ui/controls';
import { Camera } from './camera';
import type { Handle, Handles } from './handles';
import { paintColliders, paintGrid, paintHandles, paintMovers, paintTracks } from './paint';
import type { Mover, Track } from './protocol';

/** The editor's canvas: what it shows, and what lies under a point of it. */
export class Board {
  readonly canvas = element('canvas', {
    tabIndex: 0,
    role: 'application',
    ariaLabel:
      'The scene. Brackets choose a point, arrows move it, Enter and Delete add and delete one. Comma and full stop choose an entity.',
  });
  readonly camera = new Camera();
  handles: Handles = { all: [], chains: [] };
  movers: readonly Mover[] = [];
  /** The key of a handle, and an entity. */
  selectedKey = '';
  selectedEntity = 0;
  private tracks: readonly Track[] = [];
  /** The grid and the trajectories, which stay the same while the scene plays. */
  private readonly still = element('canvas');
  private stillFor = '';
  private requested = false;

  constructor(signal: AbortSignal) {
    const observer = new ResizeObserver(() => this.refresh());
    observer.observe(this.canvas);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  get selected(): Handle | undefined {
    return this.handles.all.find(({ key }) => key === this.selectedKey);
  }

  showTracks(tracks: readonly Track[]): void {
    this.tracks = tracks;
    this.stillFor = '';
    this.refresh();
  }

  /** Shows all the handles. Entities and their trajectories can run on for ever, so they count only where there is little else. */
  fit(): void {
    const few = this.handles.all.length < 4;
    const points: Point[] = [...this.handles.all, ...(few ? this.movers : [])];
    for (const track of few ? this.tracks : []) {
      for (let i = 0; i < track.points.length; i += 2)
        points.push({ x: track.points[i], y: track.points[i + 1] });
    }
    this.camera.fit(
      points.filter(({ x, y }) => Number.isFinite(x + y)),
      this.canvas.clientWidth,
      this.canvas.clientHeight,
    );
    this.refresh();
  }

  zoom(
    factor: number,
    about: Point = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 },
  ): void {
    this.camera.zoom(factor, about);
    this.refresh();
  }

  pan(x: number, y: number): void {
    this.camera.x += x;
    this.camera.y += y;
    this.refresh();
  }

  /** The nearest of some things to a point of the canvas, if it is within `reach` CSS pixels of that thing's edge. */
  nearest<T extends Point & { size?: number }>(
    things: readonly T[],
    at: Point,
    reach: number,
  ): T | undefined {
    let best: T | undefined;
    let least = Infinity;
    for (const thing of things) {
      const { x, y } = this.camera.toScreen(thing);
      const distance = Math.hypot(x - at.x, y - at.y);
      if (distance < least && distance <= reach + (thing.size ?? 0) * this.camera.scale)
        [best, least] = [thing, distance];
    }
    return best;
  }

  /** Paints at the next frame. */
  refresh(): void {
    if (!this.requested) requestAnimationFrame(() => this.paint());
    this.requested = true;
  }

  private paint(): void {
    const { canvas, camera, still } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    this.requested = false;
    if (width * height === 0) return;
    const prepare = (target: HTMLCanvasElement): CanvasRenderingContext2D => {
      const context = Object.assign(target, {
        width: width * devicePixelRatio,
        height: height * devicePixelRatio,
      }).getContext('2d')!;
      context.scale(devicePixelRatio, devicePixelRatio);
      return context;
    };
    const view = [width, height, devicePixelRatio, camera.scale, camera.x, camera.y].join();
    if (this.stillFor !== view) {
      const context = prepare(still);
      paintGrid(context, camera, width, height);
      paintTracks(context, camera, this.tracks);
      this.stillFor = view;
    }
    const context = prepare(canvas);
    context.drawImage(still, 0, 0, width, height);
    paintMovers(context, camera, this.movers, this.selectedEntity);
    paintColliders(context, camera, this.movers);
    paintHandles(context, camera, this.handles, this.selected);
  }
}
