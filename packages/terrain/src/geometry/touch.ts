import type { Block } from './blocks';
import type { Piece } from './pieces';
import type { Probe } from './probe';

/** The sides of a box, as bits. */
export const GROUND = 1;
export const CEILING = 2;
export const LEFT = 4;
export const RIGHT = 8;
export const SIDES = 15;
/** With the sides: it touches a slope that is none of them. */
export const SLANT = 128;

/** One step of a 32-bit float is from 0.67 to 1.33 times this share of it. */
export const STEP = 0.75 / 8_388_608;

/** What a box touches where it is. */
export class Touch {
  /** The steepest slope that is ground, or -1 if no slope is any side. */
  maxSlope = 0.5;
  sides = 0;
  /** What it stands on, and how steep that is. */
  ground: Block | undefined = undefined;
  gradient = 0.5;
  /** A block that it is inside: a map, if it is inside any. */
  inside: Block | undefined = undefined;
  /** The move that takes it out of the pieces' skins, and the pixels down for each to the right of a slope that it touches. */
  private fixX = 0.5;
  private fixY = 0.5;
  private fall = 0.5;
  /** The sides that rounding must keep away from. */
  private near = 0;
  private nearest = 0.5;
  /** A slope that it touches, and that is too steep to stand on. */
  private steep: Piece | undefined = undefined;

  constructor(private readonly probe: Probe) {}

  find(except?: Block): void {
    const { probe } = this;
    const { x, y, skin, pieces } = probe;
    probe.coverHere();
    this.sides = this.near = this.gradient = this.fixX = this.fixY = this.fall = 0;
    this.ground = this.inside = this.steep = undefined;
    for (let i = 0; i < pieces.count; i++) {
      const piece = pieces.all[i];
      // How far outside it the box is: across, up or down, and beyond its slope.
      const isLeft = piece.left - x > x - piece.right;
      const isAbove = piece.top - y > y - piece.bottom;
      const across = isLeft ? piece.left - x : x - piece.right;
      const along = isAbove ? piece.top - y : y - piece.bottom;
      const beyond = piece.normalY === 0 ? -Infinity : piece.normalX * x + piece.normalY * y - piece.along;
      if (across > skin || along > skin || beyond > skin) continue;
      if (across >= -skin) {
        if (along < -skin && beyond >= -skin && piece.normalX < 0 === isLeft) this.atFoot(piece);
        if (along >= -skin || beyond >= -skin || piece.isOneWay) continue;
        this.sides |= isLeft ? RIGHT : LEFT;
        this.near |= isLeft ? RIGHT : LEFT;
        if (across < 0) this.fixX = isLeft ? across : -across;
      } else if (beyond >= -skin) {
        if (beyond < 0 && along < beyond) this.fixY = -beyond / piece.normalY;
        this.onSlope(piece, along < -skin);
      } else if (along >= -skin) {
        if (!isAbove && piece.isOneWay) continue;
        if (along < 0) this.fixY = isAbove ? along : -along;
        this.near |= isAbove ? GROUND : CEILING;
        if (isAbove) this.standOn(piece);
        else this.sides |= CEILING;
      } else if (!piece.isOneWay && !this.inside?.grid && piece.block !== except) this.inside = piece.block;
    }
    // Wedged, it cannot slide down.
    if (this.steep && (this.sides & (LEFT | RIGHT | GROUND)) === (LEFT | RIGHT)) this.standOn(this.steep);
  }

  /** After `find`: puts the box on the 32-bit floats that are nearest, and not inside anything. */
  round(): void {
    const { probe, near } = this;
    const hair = probe.skin * 1e-5;
    // Where it is wedged, coming out of one skin would take it through another.
    const isWedged = (near & (GROUND | CEILING)) === (GROUND | CEILING);
    const x = probe.x + (isWedged || this.fall !== 0 ? 0 : this.fixX);
    let rounded = Math.fround(x);
    if (near & RIGHT && rounded > x + hair) rounded = Math.fround(rounded - Math.abs(rounded) * STEP);
    else if (near & LEFT && rounded < x - hair) rounded = Math.fround(rounded + Math.abs(rounded) * STEP);
    const y = isWedged ? probe.y : probe.y + this.fixY + this.fall * (rounded - probe.x);
    probe.x = rounded;
    rounded = Math.fround(y);
    if (near & GROUND && rounded > y + hair) rounded = Math.fround(rounded - Math.abs(rounded) * STEP);
    else if (near & CEILING && rounded < y - hair) rounded = Math.fround(rounded + Math.abs(rounded) * STEP);
    probe.y = rounded;
  }

  private onSlope(piece: Piece, isOnFace: boolean): void {
    const { normalX, normalY } = piece;
    const gradient = Math.abs(normalX / normalY);
    this.near |= normalY < 0 ? GROUND : CEILING;
    if (isOnFace) this.fall = -normalX / normalY;
    if (this.maxSlope < 0) this.sides |= SLANT;
    else if (normalY > 0) this.sides |= CEILING;
    else if (gradient > this.maxSlope + 1e-6 && isOnFace) {
      this.sides |= normalX < 0 ? RIGHT : LEFT;
      this.steep = piece;
    } else {
      this.standOn(piece);
      if (gradient > this.gradient) this.gradient = gradient;
    }
  }

  /** The box's corner is where a slope begins. */
  private atFoot({ normalX, normalY }: Piece): void {
    if (this.maxSlope < 0 || normalY > 0) this.sides |= SLANT;
    else if (Math.abs(normalX / normalY) > this.maxSlope + 1e-6) this.sides |= normalX < 0 ? RIGHT : LEFT;
  }

  /** Of several, it stands on the one that is nearest to being under its middle. */
  private standOn(piece: Piece): void {
    const { x, pieces } = this.probe;
    const away = Math.max(piece.left + pieces.halfX - x, x - piece.right + pieces.halfX, 0);
    this.sides |= GROUND;
    if (this.ground && (away > this.nearest || (away === this.nearest && !piece.block.carries))) return;
    this.ground = piece.block;
    this.nearest = away;
  }
}
