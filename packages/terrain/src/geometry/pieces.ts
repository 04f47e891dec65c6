// Terrain near a box, as convex pieces that are widened by the box's half sides. The box is then a point among them.
import { NOTHING, ONE_WAY, OUTLINE } from '../maps/tiles';
import type { Block, WorldBlocks } from './blocks';
import type { Region } from './buckets';

/** A box, which one slope may cut. Inside it, a point's place along the slope's normal is below `along`. */
export class Piece {
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  /** Both are 0 if it has no slope. Their sizes add up to 1, so that a pixel along this normal is a pixel off each side of the box. */
  normalX = 0.5;
  normalY = 0.5;
  along = 0.5;
  isOneWay = false;

  constructor(public block: Block) {}
}

const newRegion = (): Region => ({ left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 });

export class Pieces {
  /** The first `count` of these. */
  readonly all: Piece[] = [];
  count = 0;
  halfX = 0.5;
  halfY = 0.5;
  meetsOneWay = true;
  /** The caller sets this to where the box's centre may be, before `cover`. */
  readonly wanted = newRegion();
  private readonly covered = newRegion();
  private readonly area = newRegion();

  constructor(readonly blocks: WorldBlocks) {}

  forget(): void {
    this.covered.left = Infinity;
  }

  get isCovered(): boolean {
    const { wanted, covered } = this;
    return (
      wanted.left >= covered.left &&
      wanted.right <= covered.right &&
      wanted.top >= covered.top &&
      wanted.bottom <= covered.bottom
    );
  }

  /** Lists the blocks that the box may meet, as `Blocks.near` does. */
  findBlocks(): number {
    const { wanted, area } = this;
    area.left = wanted.left - this.halfX;
    area.top = wanted.top - this.halfY;
    area.right = wanted.right + this.halfX;
    area.bottom = wanted.bottom + this.halfY;
    return this.blocks.near(area);
  }

  /** Whether any map reaches into the wanted region. */
  get isOverTiles(): boolean {
    const { blocks } = this;
    for (let i = this.findBlocks(); i-- > 0;) {
      const block = blocks.all[blocks.nearby[i]];
      if (block.grid && this.reaches(block)) return true;
    }
    return false;
  }

  cover(): void {
    const { wanted, covered, blocks } = this;
    covered.left = wanted.left;
    covered.top = wanted.top;
    covered.right = wanted.right;
    covered.bottom = wanted.bottom;
    this.count = 0;
    for (let i = 0, count = this.findBlocks(); i < count; i++) {
      const block = blocks.all[blocks.nearby[i]];
      if (!this.reaches(block)) continue;
      if (block.grid) this.addTiles(block);
      else if (this.meetsOneWay || !block.isOneWay) this.addPlatform(block);
    }
  }

  private reaches(block: Block): boolean {
    const { area } = this;
    return (
      !block.isHidden &&
      block.left <= area.right &&
      block.right >= area.left &&
      block.top <= area.bottom &&
      block.bottom >= area.top
    );
  }

  private next(block: Block): Piece {
    if (this.count === this.all.length) this.all.push(new Piece(block));
    const piece = this.all[this.count++];
    if (piece.block !== block) piece.block = block;
    return piece;
  }

  private addPlatform(block: Block): void {
    const piece = this.next(block);
    piece.left = block.left - this.halfX;
    piece.top = block.top - this.halfY;
    piece.right = block.right + this.halfX;
    piece.bottom = block.bottom + this.halfY;
    piece.normalX = piece.normalY = 0;
    piece.isOneWay = block.isOneWay;
  }

  /** A run of one level tile along a row is one piece. */
  private addTiles(block: Block): void {
    const { area, halfX, halfY } = this;
    const { cells, map } = block.grid!;
    const { columns, rows, tileWidth, tileHeight, outlines } = map;
    const first = area.left <= block.left ? 0 : ((area.left - block.left) / tileWidth) | 0;
    const last =
      area.right >= block.right
        ? columns - 1
        : Math.min(((area.right - block.left) / tileWidth) | 0, columns - 1);
    const lowest =
      area.bottom >= block.bottom
        ? rows - 1
        : Math.min(((area.bottom - block.top) / tileHeight) | 0, rows - 1);
    for (
      let row = area.top <= block.top ? 0 : ((area.top - block.top) / tileHeight) | 0;
      row <= lowest;
      row++
    ) {
      for (let column = first; column <= last; column++) {
        const tile = cells[row * columns + column];
        const at = tile * OUTLINE;
        const form = outlines[at];
        if (form === NOTHING || (form === ONE_WAY && !this.meetsOneWay)) continue;
        const piece = this.next(block);
        const x = block.left + column * tileWidth;
        const y = block.top + row * tileHeight;
        const normalX = (piece.normalX = outlines[at + 3]);
        const normalY = (piece.normalY = outlines[at + 4]);
        if (normalY === 0) while (column < last && cells[row * columns + column + 1] === tile) column++;
        else
          piece.along =
            normalX * x +
            normalY * y +
            outlines[at + 5] +
            Math.abs(normalX) * halfX +
            Math.abs(normalY) * halfY;
        piece.left = x - halfX;
        piece.right = block.left + (column + 1) * tileWidth + halfX;
        piece.top = y + outlines[at + 1] - halfY;
        piece.bottom = y + outlines[at + 2] + halfY;
        piece.isOneWay = form === ONE_WAY;
      }
    }
  }
}
