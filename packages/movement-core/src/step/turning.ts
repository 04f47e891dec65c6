import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { scratchPoint } from '../maths/scratch';
import { Position } from '../rows/position';
import { createRowMap } from '../rows/position-rows';
import { createReferences } from '../rows/references';
import { Facing } from '../hierarchy/facing';
import {
  facingKernel,
  LEAVES,
  SPINNING_ROOTS,
  TOWARD_NOTHING,
  TOWARD_TARGET,
  TOWARD_VELOCITY,
  Turn,
  turnRow,
} from './facing-kernel';
import { Frames } from '../hierarchy/frames';
import { Parent } from '../hierarchy/parent';

/** Turns a world's `Facing` rows, in passes that `Placement` puts in order. */
class WorldTurning {
  /** For `turnOne`: the entity's seconds and its frame's angle. */
  readonly turn = new Turn();
  private readonly target = scratchPoint();
  private readonly frames;
  private readonly positionRows;
  private readonly linkRows;
  private readonly targets;
  /** The choices of `toward` that the rows had when they were last looked at, as bits. */
  private ways = 0;

  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
    this.positionRows = createRowMap(world, Facing, 'positionRow', Position);
    this.linkRows = createRowMap(world, Facing, 'linkRow', Parent);
    this.targets = createReferences(world, Facing, 'target');
  }

  /** Notes where every target is, at a moment when every world position can be known. */
  findTargets(): void {
    const { size, columns } = this.frames.facings;
    this.survey();
    if (!(this.ways & (1 << TOWARD_TARGET))) return;
    const count = this.targets.update();
    if (count === 0) columns.reference.fill((columns.referent[0] = 0), 0, size);
    for (let k = 0; k < Math.max(count, 1); k++) {
      this.find(columns.referent[k]);
      columns.referentX[k] = this.target.x;
      columns.referentY[k] = this.target.y;
    }
  }

  run(pass: number, dt: number): void {
    const { world } = this;
    const { facings, positions, velocities, links } = this.frames;
    const { size, columns } = facings;
    if (pass === SPINNING_ROOTS) this.survey();
    const spins = 1 << TOWARD_NOTHING;
    if (pass !== LEAVES && !(this.ways & (pass === SPINNING_ROOTS ? spins : ~spins))) return;
    const linked = links.size > 0;
    if (pass !== SPINNING_ROOTS) this.positionRows.update();
    if (linked) this.linkRows.update();
    const scaled = clocksOf(world).fillRates(facings, columns.rate);
    const [at, speed, link] = [positions.columns, velocities.columns, links.columns];
    const left = world
      .kernel(facingKernel)
      .face(0, size, pass, dt, scaled, linked, positions.grouped, columns, at, speed, link);
    for (let i = 0; i < left; i++) {
      const row = columns.todo[i];
      facingKernel.twin.face(
        row,
        row + 1,
        pass,
        dt,
        scaled,
        linked,
        positions.grouped,
        columns,
        at,
        speed,
        link,
      );
    }
  }

  /** Before `turnOne`: looks up a row's target now, or with `noted`, takes it from `findTargets`. */
  aim(row: number, noted: boolean): void {
    const { toward, target, reference, referentX, referentY } = this.frames.facings.columns;
    if (toward[row] !== TOWARD_TARGET) return;
    if (!noted) return this.find(target[row]);
    this.target.x = referentX[reference[row]];
    this.target.y = referentY[reference[row]];
  }

  /** Turns one row, whose entity has been placed. */
  turnOne(row: number): void {
    const { facings, positions, velocities } = this.frames;
    const { way } = this.turn;
    const toward = facings.columns.toward[row];
    const position = positions.rowOfSlot(facings.slots[row]);
    way.x = way.y = 0;
    if (toward === TOWARD_VELOCITY && position >= 0 && position < positions.grouped) {
      way.x = velocities.columns.dx[position];
      way.y = velocities.columns.dy[position];
    } else if (toward === TOWARD_TARGET && position >= 0 && this.target.x < Infinity) {
      way.x = this.target.x - positions.columns.x[position];
      way.y = this.target.y - positions.columns.y[position];
    }
    turnRow(facings.columns, row, this.turn);
  }

  private survey(): void {
    const { size, columns } = this.frames.facings;
    this.ways = this.world.kernel(facingKernel).waysIn(size, columns);
  }

  private find(entity: Entity): void {
    const { frames, target } = this;
    frames.worldPosition(entity, target);
    target.x = frames.positions.rowOf(entity) < 0 ? Infinity : Math.fround(target.x);
    target.y = Math.fround(target.y);
  }
}

export const Turning = defineCache('kinema/turning', (world) => new WorldTurning(world));
