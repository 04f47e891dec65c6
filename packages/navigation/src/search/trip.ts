// One body's wish to go from a point of a map to another: where it can begin and end, and the way between.
import { scratchPoint, type Point } from '@kinema/movement-core';
import type { Floor } from './floor';
import type { Ground } from './ground';
import { Regions } from './regions';
import { Search } from './search';

export class Trip {
  ground!: Ground;
  floor!: Floor;
  radius = 0.5;
  readonly from = scratchPoint();
  readonly to = scratchPoint();
  /** After `locate`: the nodes at its ends, and whether it ends short of where it was to go. */
  start = 0;
  goal = 0;
  isShort = false;

  begin(ground: Ground, radius: number): void {
    this.ground = ground;
    this.floor = ground.floorFor(radius);
    this.radius = radius;
  }

  /**
   * Whether there is a way. With `nearest`, it moves `to` to where there is one. A body that is `pressed` may begin in a wall, and ends as near
   * to one as it has room to.
   */
  locate(nearest: boolean, pressed: boolean): boolean {
    const { floor, from, to } = this;
    const regions = floor.part(Regions);
    this.start = this.nodeNear(from, pressed || this.ground.costAt(from.x, from.y) < Infinity);
    this.goal = this.nodeNear(to, pressed && this.ground.costAt(to.x, to.y) < Infinity);
    const region = regions.of(this.start);
    this.isShort = region !== regions.of(this.goal);
    if (region === 0 || (this.isShort && !nearest)) return false;
    if (this.isShort) this.goal = regions.nearest(to.x, to.y, region, Infinity);
    if (this.isShort || pressed) floor.fit(to, this.goal, this.radius);
    return true;
  }

  /** Whether no way could be cheaper than the straight one. */
  get isStraight(): boolean {
    const { from, to } = this;
    return this.ground.isClear(from.x, from.y, to.x, to.y, this.radius, 1);
  }

  /** From `from` to `to`, through the middle of every node on the way. */
  steps(): Point[] {
    const { floor, from, to } = this;
    const { tileWidth, tileHeight } = this.ground.map;
    const turns = this.search();
    const points = [{ x: floor.xOf(this.start), y: floor.yOf(this.start) }];
    for (let k = 1; k < turns.length; k++) {
      const { x, y } = points[points.length - 1];
      const wayX = floor.xOf(turns[k]) - x;
      const wayY = floor.yOf(turns[k]) - y;
      const count = Math.round(Math.max(Math.abs(wayX) / tileWidth, Math.abs(wayY) / tileHeight));
      for (let step = 1; step <= count; step++)
        points.push({ x: x + (wayX / count) * step, y: y + (wayY / count) * step });
    }
    const isAt = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1e-9;
    points.splice(0, isAt(points[0], from) ? 1 : 0, { x: from.x, y: from.y });
    points.splice(isAt(points[points.length - 1], to) ? -1 : points.length, 1, { x: to.x, y: to.y });
    return points;
  }

  /** From `from` to `to`, with every turn left out that the body can see past, over ground that is no dearer. */
  corners(): Point[] {
    const { floor, ground, from, to, radius } = this;
    const ends = [
      { x: from.x, y: from.y },
      { x: to.x, y: to.y },
    ];
    if (this.isStraight) return ends;
    let points = [
      ends[0],
      ...this.search().map((node) => ({ x: floor.xOf(node), y: floor.yOf(node) })),
      ends[1],
    ];
    // Bodies side by side would all make for the middle of the node that they share, so the way begins a step further on.
    const next = points.length > 3 && this.stepToward(points[2]);
    if (next && ground.isClear(from.x, from.y, next.x, next.y, radius, this.costOf(from))) points[1] = next;
    // The second pass goes back, and takes out the turns that the first kept only on its way to a corner.
    for (let pass = 0; pass < (ground.costly > 0 ? 1 : 2); pass++) {
      const kept = [points[0]];
      let least = this.costOf(points[0]);
      for (let k = 1; k < points.length - 1; k++) {
        const { x, y } = kept[kept.length - 1];
        const next = points[k + 1];
        least = Math.min(least, this.costOf(points[k]), this.costOf(next));
        if (ground.isClear(x, y, next.x, next.y, radius, least)) continue;
        kept.push(points[k]);
        least = this.costOf(points[k]);
      }
      kept.push(points[points.length - 1]);
      points = kept.reverse();
    }
    return points[0] === ends[0] ? points : points.reverse();
  }

  private stepToward({ x, y }: Point): Point {
    const { tileWidth, tileHeight } = this.ground.map;
    const [fromX, fromY] = [this.floor.xOf(this.start), this.floor.yOf(this.start)];
    return { x: fromX + Math.sign(x - fromX) * tileWidth, y: fromY + Math.sign(y - fromY) * tileHeight };
  }

  private costOf({ x, y }: Point): number {
    return this.ground.costly > 0 ? this.floor.costs[this.floor.nodeAt(x, y)] * 1.000001 : 1;
  }

  private search(): number[] {
    return this.floor.part(Search).run(this.start, this.goal, this.ground.costly === 0);
  }

  private nodeNear({ x, y }: Point, mayMove: boolean): number {
    const { floor } = this;
    const node = floor.nodeAt(x, y);
    if (floor.costs[node] > 0 || !mayMove) return node;
    return floor.part(Regions).nearest(x, y, 0, Math.ceil(Math.max(floor.across, floor.down) / 2));
  }
}
