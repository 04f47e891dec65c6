import type { Point } from '@kinema/movement-core';
import { element } from '../../ui/controls';
import { HEIGHT, WIDTH } from '../../scenes/scene';
import type { SceneDocument } from '../model/document';
import { handlesOf, type Handle, type Handles } from '../model/handles';
import { earlyPlaces, tracksToDraw } from '../model/sights';
import { covers, mapsOf, type Maps, type PlacedMap } from '../model/tiles';
import type { Frame, Mover, Track } from '../run/protocol';
import { Camera } from './camera';
import { paintGrid, paintHandles, paintMovers, paintShapes, paintTracks } from './paint';
import { paintMap } from './paint-terrain';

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
  /** The key of a handle, an entity, and the source of what the inspector edits. */
  selectedKey = '';
  selectedEntity = 0;
  selectedSource = '';
  private tick = 0;
  private maps: Maps = new Map();
  private tracks: readonly Track[] = [];
  /** The grid, the maps and the trajectories, which stay the same for many frames, and what they were painted from. */
  private readonly still = element('canvas');
  private stillFor: unknown[] = [];
  private requested = false;

  constructor(signal: AbortSignal) {
    let hasSize = false;
    const observer = new ResizeObserver(() => {
      if (hasSize) this.refresh();
      else this.fit();
      hasSize = this.canvas.clientWidth > 0;
    });
    observer.observe(this.canvas);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  get selected(): Handle | undefined {
    return this.handles.all.find(({ key }) => key === this.selectedKey);
  }

  get placedMaps(): PlacedMap[] {
    return this.movers.flatMap(({ x, y, map: name }) => {
      const map = name === undefined ? undefined : this.maps.get(name)?.map;
      return map ? { x, y, name: name!, map } : [];
    });
  }

  get drawnTracks(): Track[] {
    return tracksToDraw(this.tracks, this.tick, this.selectedEntity, this.selectedSource);
  }

  showDocument(document: SceneDocument): void {
    [this.handles, this.maps] = [handlesOf(document), mapsOf(document, this.maps)];
    this.refresh();
  }

  showFrame({ tick, movers }: Frame): void {
    [this.tick, this.movers] = [tick, movers];
    this.refresh();
  }

  showTracks(tracks: readonly Track[]): void {
    this.tracks = tracks;
    this.refresh();
  }

  /** A point near the middle of the view that has no handle on it. */
  freePlace(): Point {
    const { canvas, camera } = this;
    const at = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
    for (let tries = 0; tries < 8 && this.nearest(this.handles.all, at, 24); tries++)
      [at.x, at.y] = [at.x + 12, at.y - 18];
    const { x, y } = camera.toScene(at);
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** The entity at a point of the canvas: the nearest, or else one whose box or map is there. */
  moverAt(at: Point, reach: number): Mover | undefined {
    const { x, y } = this.camera.toScene(at);
    const placed = this.placedMaps.filter((each) => covers(each, { x, y })).at(-1);
    return (
      this.nearest(this.movers, at, reach) ??
      this.movers.find(
        ({ box }) => box && Math.abs(x - box.x) < box.width / 2 && Math.abs(y - box.y) < box.height / 2,
      ) ??
      (placed && this.movers.find(({ map }) => map === placed.name))
    );
  }

  /** Shows all the handles and maps. Entities can fly on for ever, so they count only where there is little else, and only at first. */
  fit(): void {
    const corners = this.placedMaps.flatMap(({ x, y, map }) => [
      { x, y },
      { x: x + map.columns * map.tileWidth, y: y + map.rows * map.tileHeight },
    ]);
    const few = this.handles.all.length < 4 && corners.length === 0;
    const points: Point[] = [...this.handles.all, ...corners, ...(few ? earlyPlaces(this.tracks) : [])];
    if (points.length === 0) points.push({ x: 0, y: 0 }, { x: WIDTH, y: HEIGHT }, ...this.movers);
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
      if (distance < least - 0.01 && distance <= reach + (thing.size ?? 0) * this.camera.scale)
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
    const [tracks, maps] = [this.drawnTracks, this.placedMaps];
    const view = [
      width,
      height,
      devicePixelRatio,
      camera.scale,
      camera.x,
      camera.y,
      ...maps.flatMap(({ x, y, map }) => [x, y, map]),
      ...tracks,
    ];
    if (view.length !== this.stillFor.length || view.some((each, i) => each !== this.stillFor[i])) {
      const context = prepare(still);
      paintGrid(context, camera, width, height);
      for (const placed of maps) paintMap(context, camera, placed, { x: width, y: height });
      paintTracks(context, camera, tracks);
      this.stillFor = view;
    }
    const context = prepare(canvas);
    context.drawImage(still, 0, 0, width, height);
    const isSelected = ({ entity, source }: Mover): boolean =>
      this.selectedEntity ? entity === this.selectedEntity : source !== '' && source === this.selectedSource;
    paintShapes(context, camera, this.movers, 'box');
    paintMovers(context, camera, this.movers, isSelected);
    paintShapes(context, camera, this.movers, 'outline');
    paintHandles(context, camera, this.handles, this.selected);
  }
}
