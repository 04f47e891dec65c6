// A box among terrain: how far it can go, and what it touches. It uses only arithmetic, which every engine rounds alike.
//
// Each piece has a skin, which is thicker than the rounding of a position. A way that enters no piece deeper than that meets
// nothing, so seams snag nothing. One that does is stopped on the very outline.
import type { TerrainPoint } from '../events';
import type { Block, WorldBlocks } from './blocks';
import { Piece, Pieces } from './pieces';

/** Pixels. A ray's skin is outside the pieces, so that it cannot pass along a seam. */
const RAY_SKIN = -1e-7;

export class Probe {
  x = 0.5;
  y = 0.5;
  skin = 0.5;
  /** The move that `cast` tries. */
  wayX = 0.5;
  wayY = 0.5;
  /** What it has met: after what share of the way, the outward normal there, and a copy of the piece. */
  share = 0.5;
  normalX = 0.5;
  normalY = 0.5;
  readonly met: Piece;
  /** If set, `cast` meets only the one block, or all but the other. */
  only: Block | undefined = undefined;
  except: Block | undefined = undefined;
  readonly pieces;
  /** The share of the way at which it is through the skin of `met`. */
  private entry = 0.5;

  constructor(readonly blocks: WorldBlocks) {
    this.pieces = new Pieces(blocks);
    this.met = new Piece(blocks.all[0]);
  }

  /** Call it when `x`, `y` and the pieces' half sides are set. A box of no size is a ray. */
  begin(): void {
    const { pieces } = this;
    const far = Math.max(Math.abs(this.x), Math.abs(this.y));
    this.skin = pieces.halfX === 0 ? RAY_SKIN : far > 4096 ? far / 4_194_304 : 1 / 1024;
    if (pieces.halfX < 2 * this.skin) pieces.halfX = 2 * this.skin;
    if (pieces.halfY < 2 * this.skin) pieces.halfY = 2 * this.skin;
    this.only = this.except = undefined;
    pieces.forget();
  }

  /** Whether the way is short enough for its pieces to be listed all at once. */
  get isShort(): boolean {
    const { pieces } = this;
    return (
      Math.abs(this.wayX) + Math.abs(this.wayY) <=
      4 * Math.max(this.blocks.finest, pieces.halfX, pieces.halfY)
    );
  }

  /** Sets the region that the pieces must cover to a part of the way, and `margin` skins round it. */
  want(from: number, to: number, margin: number): void {
    const { x, y, wayX, wayY } = this;
    const { wanted } = this.pieces;
    const room = margin * Math.abs(this.skin);
    wanted.left = x + wayX * (wayX < 0 ? to : from) - room;
    wanted.right = x + wayX * (wayX < 0 ? from : to) + room;
    wanted.top = y + wayY * (wayY < 0 ? to : from) - room;
    wanted.bottom = y + wayY * (wayY < 0 ? from : to) + room;
  }

  /** Lists the pieces round the box where it is. */
  coverHere(): void {
    this.want(0, 0, 1);
    if (!this.pieces.isCovered) this.pieces.cover();
  }

  /** Whether terrain stops the way. It passes over a piece that the box is inside. */
  cast(): boolean {
    this.entry = Infinity;
    this.search(0, 1);
    return this.entry < Infinity;
  }

  /** Goes along a way as far as it can, and returns true if it was stopped. */
  go(wayX: number, wayY: number): boolean {
    this.wayX = wayX;
    this.wayY = wayY;
    return this.advance();
  }

  /** Where the last `cast` has met terrain, once the box has gone there. Of several tiles, it is the nearest to the box's middle. */
  describe(): TerrainPoint {
    const { x, y, normalX, normalY, pieces } = this;
    const { halfX, halfY } = pieces;
    const isSlope = normalX !== 0 && normalY !== 0;
    const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
    const awayOf = ({ left, top, right, bottom }: Piece): number =>
      normalX === 0
        ? Math.abs(x - clamp(x, left + halfX, right - halfX))
        : Math.abs(y - clamp(y, top + halfY, bottom - halfY));
    const faceOf = ({ left, top, right, bottom }: Piece): number =>
      normalX < 0 ? left : normalX > 0 ? right : normalY < 0 ? top : bottom;
    let { met } = this;
    this.coverHere();
    for (let i = 0; i < pieces.count && !isSlope; i++) {
      const piece = pieces.all[i];
      const isAlike =
        piece.block === met.block &&
        piece.isOneWay === met.isOneWay &&
        piece.normalY === 0 &&
        faceOf(piece) === faceOf(met);
      if (isAlike && awayOf(piece) < awayOf(met)) met = piece;
    }
    const { block } = met;
    const point = {
      x: clamp(x - Math.sign(normalX) * halfX, met.left + halfX, met.right - halfX),
      y: clamp(y - Math.sign(normalY) * halfY, met.top + halfY, met.bottom - halfY),
    };
    const { tileWidth = 0, tileHeight = 0 } = block.grid?.map ?? {};
    const within = clamp(point.x, met.left + halfX + tileWidth / 2, met.right - halfX - tileWidth / 2);
    const column = block.grid ? Math.floor((within - block.left) / tileWidth) : -1;
    const row = block.grid ? Math.floor(((met.top + met.bottom) / 2 - block.top) / tileHeight) : -1;
    const { grid } = block;
    const kind = grid?.map.tiles[grid.cells[row * grid.map.columns + column]]?.kind ?? '';
    return { other: block.entity, ...point, normalX, normalY, column, row, kind };
  }

  private advance(): boolean {
    const isStopped = this.cast();
    if (!isStopped) this.share = 1;
    // One that has all but arrived goes on to the outline, unless it comes at so flat an angle that this is far.
    const isFar = (this.share - 1) * (Math.abs(this.wayX) + Math.abs(this.wayY)) > 2 * Math.abs(this.skin);
    this.x += this.wayX * (isFar ? 1 : this.share);
    this.y += this.wayY * (isFar ? 1 : this.share);
    if (this.share > 1) this.share = 1;
    if (!isStopped || isFar || this.share === 0) return isStopped;
    if (this.normalY === 0) this.x = this.normalX < 0 ? this.met.left : this.met.right;
    if (this.normalX === 0) this.y = this.normalY < 0 ? this.met.top : this.met.bottom;
    return true;
  }

  /** A long way over tiles is halved, so that it looks only at those along it, and no further than it gets. */
  private search(from: number, to: number): void {
    const { pieces, only, except } = this;
    this.want(from, to, 1);
    if (!pieces.isCovered) {
      const length = (Math.abs(this.wayX) + Math.abs(this.wayY)) * (to - from);
      if (
        length > 4 * Math.max(this.blocks.finest, pieces.halfX, pieces.halfY) &&
        to - from > 1e-15 &&
        pieces.isOverTiles
      ) {
        this.search(from, (from + to) / 2);
        if (this.entry > (from + to) / 2) this.search((from + to) / 2, to);
        return;
      }
      pieces.cover();
    }
    for (let i = 0; i < pieces.count; i++) {
      const piece = pieces.all[i];
      if (piece.block !== except && (only === undefined || piece.block === only)) this.test(piece);
    }
  }

  /** The way is inside a piece from when it is past the last of its sides until it leaves by the first. */
  private test(piece: Piece): void {
    const { x, y, wayX, wayY, skin } = this;
    let entry = -Infinity;
    let exit = Infinity;
    /** How fast it closes on the side that it enters by: 0 is the left or right, 1 the top or bottom, and 2 the slope. */
    let rate = 0;
    let side = 0;
    if (wayX !== 0) {
      entry = ((wayX > 0 ? piece.left + skin : piece.right - skin) - x) / wayX;
      exit = ((wayX > 0 ? piece.right - skin : piece.left + skin) - x) / wayX;
      rate = Math.abs(wayX);
    } else if (x <= piece.left + skin || x >= piece.right - skin) return;
    if (wayY !== 0) {
      const near = ((wayY > 0 ? piece.top + skin : piece.bottom - skin) - y) / wayY;
      const far = ((wayY > 0 ? piece.bottom - skin : piece.top + skin) - y) / wayY;
      if (far < exit) exit = far;
      if (near >= entry) {
        entry = near;
        rate = Math.abs(wayY);
        side = 1;
      }
    } else if (y <= piece.top + skin || y >= piece.bottom - skin) return;
    if (piece.normalY !== 0) {
      const closing = -(piece.normalX * wayX + piece.normalY * wayY);
      const out = piece.normalX * x + piece.normalY * y - piece.along + skin;
      if (closing === 0 && out >= 0) return;
      if (closing < 0 && out / closing < exit) exit = out / closing;
      if (closing > 0 && out / closing >= entry) {
        entry = out / closing;
        rate = closing;
        side = 2;
      }
    }
    if (!(entry < exit && entry < this.entry)) return;
    // A ray that begins inside is stopped there, unless it begins on the outline and leaves.
    if (entry < 0 && (skin > 0 || exit * (Math.abs(wayX) + Math.abs(wayY)) < 1e-4)) return;
    if (piece.isOneWay && !(entry >= -1e-6 && (side === 2 || (side === 1 && wayY > 0)))) return;
    const share = entry - skin / rate;
    // A box that ends within the skin has arrived, since it will be found to touch.
    if (skin > 0 ? share - skin / rate > 1 : share > 1 - 1e-12) return;
    const length = side === 2 ? Math.sqrt(piece.normalX * piece.normalX + piece.normalY * piece.normalY) : 1;
    this.entry = entry;
    this.share = share > 0 ? share : 0;
    this.normalX = side === 0 ? (wayX > 0 ? -1 : 1) : side === 1 ? 0 : piece.normalX / length;
    this.normalY = side === 1 ? (wayY > 0 ? -1 : 1) : side === 0 ? 0 : piece.normalY / length;
    const { met } = this;
    met.left = piece.left;
    met.top = piece.top;
    met.right = piece.right;
    met.bottom = piece.bottom;
    met.normalY = piece.normalY;
    met.isOneWay = piece.isOneWay;
    if (met.block !== piece.block) met.block = piece.block;
  }
}
