// How one solid moves through terrain. It knows nothing of components.
import type { WorldBlocks } from '../geometry/blocks';
import { Probe } from '../geometry/probe';
import { CEILING, GROUND, LEFT, RIGHT, SLANT, Touch } from '../geometry/touch';
import { BOUNCE, DESTROY, SLIDE, STOP } from './solid';

/** A move meets at most this many surfaces, or the second number if it bounces. */
const [MOST_SLIDES, MOST_BOUNCES] = [8, 64];
/** A walk is cut into at most this many strides. */
const MOST_STRIDES = 256;

/** The numbers begin as fractions, so that the engine keeps them as doubles. */
export class Mover {
  readonly probe;
  readonly touch;
  mode = SLIDE;
  restitution = 0.5;
  stepHeight = 0.5;
  slipX = 0.5;
  slipY = 0.5;
  turns = false;
  /** Its velocity in the world, which it changes, and its acceleration. */
  dx = 0.5;
  dy = 0.5;
  ax = 0.5;
  ay = 0.5;
  /** The move that it has still to make. */
  wayX = 0.5;
  wayY = 0.5;
  /** The whole of its own move in this tick, and that of a block which is moving it just now. */
  ownX = 0.5;
  ownY = 0.5;
  driftX = 0.5;
  driftY = 0.5;
  /** The sides that it touched before, or has hit since. */
  known = 0;
  /** Whether it has stopped dead, or is to be destroyed. */
  isHalted = false;
  /** After a hit: the pixels a second at which it came, or 0 if its velocity does not tell. */
  speed = 0.5;
  private isBlocked = false;

  /** `onHit` is called with the probe at each surface that it meets on its way, and is told whether that is an impact. */
  constructor(
    blocks: WorldBlocks,
    private readonly onHit: (isImpact: boolean) => void,
  ) {
    this.probe = new Probe(blocks);
    this.touch = new Touch(this.probe);
  }

  /** Makes its own move. `touch` must be fresh, and is again afterwards. */
  walk(): void {
    const { touch, probe, wayX, wayY } = this;
    const presses = wayY > probe.skin || (wayY > -probe.skin && this.dy > 0);
    let sticks = presses && touch.sides & GROUND && touch.maxSlope >= 0 && this.mode === SLIDE;
    // No stride is so long that it could pass over a whole slope.
    const strides = sticks
      ? Math.min(Math.floor((2 * Math.abs(wayX)) / probe.blocks.finest), MOST_STRIDES) + 1
      : 1;
    this.isBlocked = false;
    for (let stride = 0; stride < strides && !this.isBlocked; stride++) {
      const { gradient } = touch;
      this.wayX = wayX / strides;
      this.wayY = wayY / strides;
      this.slide(true);
      touch.find();
      if (!sticks || touch.sides & GROUND) continue;
      const { y } = probe;
      const across = Math.abs(wayX) / strides;
      const isFloor = probe.go(0, this.stepHeight + across * touch.maxSlope + 2 * probe.skin) && this.isFloor;
      const steepest = isFloor ? Math.max(gradient, Math.abs(probe.normalX / probe.normalY)) : 0;
      sticks = isFloor && probe.y - y <= this.stepHeight + across * steepest + 2 * probe.skin;
      if (!sticks) probe.y = y;
      else if (this.dy > 0) this.dy = 0;
      touch.find();
    }
  }

  /** Goes along the way, and along what it meets. A move that is not its `own` is a push, which neither bounces nor dodges. */
  slide(own: boolean): void {
    const { probe, wayX, wayY } = this;
    let lastX = 0;
    let lastY = 0;
    for (let left = this.mode === BOUNCE ? MOST_BOUNCES : MOST_SLIDES; left > 0 && !this.isHalted; left--) {
      if ((this.wayX === 0 && this.wayY === 0) || !probe.go(this.wayX, this.wayY)) return;
      this.wayX *= 1 - probe.share;
      this.wayY *= 1 - probe.share;
      if (own && this.mode === SLIDE && this.dodge()) continue;
      const { normalX, normalY } = probe;
      this.speed = Math.max(-(this.dx * normalX + this.dy * normalY), 0);
      const hasBounced = own && this.mode === BOUNCE && this.speed > 0 && this.bounce();
      this.report(hasBounced || this.mode === DESTROY);
      if (this.mode === DESTROY || (own && this.mode === STOP)) {
        this.isHalted = true;
        this.dx = this.dy = 0;
      } else if (hasBounced) lastX = lastY = 0;
      else {
        this.deflect();
        // Back into the surface before, it is in a crease. Seen from above, so is one that would slide against its will.
        const isBack =
          this.touch.maxSlope < 0 && this.mode !== BOUNCE && this.wayX * wayX + this.wayY * wayY < 0;
        if (isBack || this.wayX * lastX + this.wayY * lastY < -1e-9) {
          if (this.dx * normalX < 0 || this.dx * lastX < 0) this.block();
          if (this.dy * normalY < 0 || this.dy * lastY < 0) this.dy = 0;
          return;
        }
        lastX = normalX;
        lastY = normalY;
      }
    }
  }

  /** Tells of the surface that the probe has met. */
  report(isSure: boolean): void {
    const { normalX, normalY } = this.probe;
    const isWall = normalY === 0 || (normalY < 0 && !this.isFloor);
    const side = isWall ? (normalX < 0 ? RIGHT : LEFT) : normalY < 0 ? GROUND : CEILING;
    const slant = normalX !== 0 && normalY !== 0 ? SLANT : 0;
    const own = slant && this.touch.maxSlope < 0 ? SLANT : side;
    const isImpact = isSure || (this.known & (own | slant)) === 0;
    this.known |= own;
    if (isImpact || this.probe.share > 0) this.onHit(isImpact);
  }

  /** Whether the probe has met something to stand on. */
  private get isFloor(): boolean {
    const { normalX, normalY } = this.probe;
    return normalY < 0 && (normalX === 0 || Math.abs(normalX) <= -normalY * (this.touch.maxSlope + 1e-6));
  }

  private block(): void {
    this.dx = this.turns ? -this.dx : 0;
    this.isBlocked = true;
  }

  /** Turns the way and the velocity along a surface. On a floor it keeps its pace across, so that its weight does not slide it down. */
  private deflect(): void {
    const { normalX, normalY } = this.probe;
    const isSideView = this.touch.maxSlope >= 0 && this.mode !== BOUNCE;
    const into = this.wayX * normalX + this.wayY * normalY;
    if (normalY === 0 || (isSideView && normalY < 0 && this.wayX * normalX < 0 && !this.isFloor)) {
      this.wayX = 0;
      if (this.dx * normalX < 0) this.block();
      this.isBlocked = true;
    } else if (normalX === 0 || (isSideView && this.isFloor)) {
      this.wayY = normalX === 0 ? 0 : (-this.wayX * normalX) / normalY;
      if (this.dy * normalY < 0) this.dy = 0;
    } else {
      this.wayX -= into * normalX;
      this.wayY -= into * normalY;
      const speed =
        this.mode === BOUNCE || (isSideView && normalY > 0 && this.dy < 0)
          ? this.dx * normalX + this.dy * normalY
          : 0;
      if (speed < 0) this.dx -= speed * normalX;
      if (speed < 0) this.dy -= speed * normalY;
    }
  }

  /** Mirroring would keep what gravity added beyond the surface, and a ball would climb with every bounce. It returns false if it has come to rest. */
  private bounce(): boolean {
    const { normalX, normalY } = this.probe;
    const { speed } = this;
    const beyond = -(this.wayX * normalX + this.wayY * normalY);
    const pull = -(this.ax * normalX + this.ay * normalY);
    const impact = Math.sqrt(Math.max(speed * speed - 2 * pull * beyond, 0));
    const since = (2 * beyond) / (speed + impact);
    const rebound = this.restitution * impact - (pull * since) / 2;
    this.speed = impact;
    if (!(rebound > 0)) return false;
    const back = since * rebound;
    const change = speed + this.restitution * impact - pull * since;
    this.wayX += (beyond + back) * normalX;
    this.wayY += (beyond + back) * normalY;
    this.dx += change * normalX;
    this.dy += change * normalY;
    return true;
  }

  /** Steps up a ledge, or slips round a corner, if the probe has met one. */
  private dodge(): boolean {
    const { probe, wayX, wayY } = this;
    const { x, y, met, skin } = probe;
    const isTopDown = this.touch.maxSlope < 0;
    if (probe.normalY === 0) {
      const isWalking = !isTopDown && (this.touch.sides & GROUND) !== 0;
      const up = isWalking ? this.stepHeight : isTopDown && wayY > 0 ? 0 : this.slipY;
      if (up > 0 && (y - met.top <= up + skin || met.normalY < 0) && this.sidestep(0, -up)) return true;
      return !isWalking && wayY >= 0 && met.bottom - y <= this.slipY + skin && this.sidestep(0, this.slipY);
    }
    if (probe.normalX !== 0 || (probe.normalY < 0 && !isTopDown)) return false;
    if (wayX <= 0 && x - met.left <= this.slipX + skin && this.sidestep(-this.slipX, 0)) return true;
    return wayX >= 0 && met.right - x <= this.slipX + skin && this.sidestep(this.slipX, 0);
  }

  /** Goes aside, a little way on, and back as far as it can. If it cannot go on, the probe is left as it was. */
  private sidestep(asideX: number, asideY: number): boolean {
    const { probe, wayX, wayY } = this;
    const { x, y, normalX, normalY, skin } = probe;
    probe.go(asideX, asideY);
    const backX = x - probe.x;
    const backY = y - probe.y;
    if (!probe.go(-3 * skin * normalX, -3 * skin * normalY)) {
      probe.go(backX, backY);
      this.wayX = wayX * normalX < -3 * skin ? wayX + 3 * skin * normalX : normalX === 0 ? wayX : 0;
      this.wayY = wayY * normalY < -3 * skin ? wayY + 3 * skin * normalY : normalY === 0 ? wayY : 0;
      return true;
    }
    probe.x = x;
    probe.y = y;
    probe.go(-3 * skin * normalX, -3 * skin * normalY);
    return false;
  }
}
