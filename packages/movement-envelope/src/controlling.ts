import { defineCache, slotOf, type ComponentType, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf, Contacts, createRowMap, Velocity } from '@kinema/movement-core';
import { Envelope } from './envelope';
import { CONTACTS, envelopeKernel, JUMPS, LOCKS } from './envelope-kernel';
import { InputLocked, MoveInput, type controlFields } from './input';
import { Jump, Jumped } from './jump';
import { jumpKernel } from './jump-kernel';

type Controlled = ComponentType<unknown, typeof controlFields>;

/** The components that an envelope or a jump looks at, by the column that holds an entity's row in each. */
const LOOKED_AT = [
  ['velocityRow', Velocity],
  ['inputRow', MoveInput],
  ['contactRow', Contacts],
  ['lockRow', InputLocked],
] as const;

/** Runs a world's envelopes and jumps. */
export class WorldControlling {
  readonly envelopes;
  readonly jumps;
  readonly inputs;
  readonly locks;
  readonly contacts;
  private readonly velocities;
  private readonly envelopeMaps;
  private readonly jumpMaps;
  private readonly jumpRows;

  constructor(private readonly world: World) {
    this.envelopes = world.storage(Envelope);
    this.jumps = world.storage(Jump);
    this.inputs = world.storage(MoveInput);
    this.locks = world.storage(InputLocked);
    this.contacts = world.storage(Contacts);
    this.velocities = world.storage(Velocity);
    const mapsOf = (type: Controlled) =>
      LOOKED_AT.map(([column, other]) => createRowMap(world, type, column, other));
    this.envelopeMaps = mapsOf(Envelope);
    this.jumpMaps = mapsOf(Jump);
    this.jumpRows = createRowMap(world, Envelope, 'jumpRow', Jump);
  }

  jumpAll(dt: number): void {
    const { world, jumps, jumpMaps } = this;
    for (let k = 0; k < jumpMaps.length; k++) jumpMaps[k].update();
    this.leap(
      world.kernel(jumpKernel),
      0,
      jumps.size,
      dt,
      clocksOf(world).fillRates(jumps, jumps.columns.rate),
    );
  }

  shapeAll(dt: number): void {
    const { world, envelopes, envelopeMaps } = this;
    for (let k = 0; k < envelopeMaps.length; k++) envelopeMaps[k].update();
    this.jumpRows.update();
    this.shape(
      world.kernel(envelopeKernel),
      0,
      envelopes.size,
      dt,
      clocksOf(world).fillRates(envelopes, envelopes.columns.rate),
    );
  }

  advanceOne(entity: Entity, dt: number): void {
    const { world, jumps, envelopes } = this;
    const [jump, envelope] = [jumps.rowOf(entity), envelopes.rowOf(entity)];
    for (const [column, other] of LOOKED_AT) {
      const row = world.storage(other as ComponentType).rowOfSlot(slotOf(entity));
      if (jump >= 0) jumps.columns[column][jump] = row;
      if (envelope >= 0) envelopes.columns[column][envelope] = row;
    }
    if (jump >= 0) this.leap(jumpKernel.twin, jump, jump + 1, dt, false);
    if (envelope < 0) return;
    envelopes.columns.jumpRow[envelope] = jump;
    this.shape(envelopeKernel.twin, envelope, envelope + 1, dt, false);
  }

  private leap(
    { leap }: typeof jumpKernel.twin,
    from: number,
    to: number,
    dt: number,
    scaled: boolean,
  ): void {
    const { jumps } = this;
    const launched = leap(
      from,
      to,
      dt,
      scaled,
      this.locks.size > 0,
      jumps.columns,
      this.velocities.columns,
      this.inputs.columns,
      this.contacts.columns,
    );
    for (let k = 0; k < launched; k++)
      this.world.emit(Jumped, { entity: jumps.entityAt(jumps.columns.todo[k]) });
  }

  private shape(
    { shape }: typeof envelopeKernel.twin,
    from: number,
    to: number,
    dt: number,
    scaled: boolean,
  ): void {
    const { jumps, contacts } = this;
    const kinds =
      (jumps.size > 0 ? JUMPS : 0) | (contacts.size > 0 ? CONTACTS : 0) | (this.locks.size > 0 ? LOCKS : 0);
    shape(
      from,
      to,
      dt,
      scaled,
      kinds,
      this.envelopes.columns,
      this.velocities.columns,
      this.inputs.columns,
      jumps.columns,
      contacts.columns,
    );
  }
}

export const Controlling = defineCache('kinema/controlling', (world) => new WorldControlling(world));
