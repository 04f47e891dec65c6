// Saving the present and restoring another tick, in turn. Between the two ticks every entity has moved, and one in
// fifty has been replaced.
import { createWorld, type World } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import * as bit from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { DT, mover, movers, type Contestant, type Trial } from '../work';
import { moving, trialOf } from './kinema';

const isReplaced = (index: number): boolean => index % 50 === 7;

function twoTicks(count: number): { world: World; entities: number[]; earlier: Uint8Array } {
  const world = createWorld().use(linearMovement());
  const entities = movers(count).map((data) => world.spawn(...moving(data)));
  const earlier = world.snapshot();
  entities.forEach((entity, index) => isReplaced(index) && world.destroy(entity));
  entities.forEach((_, index) => isReplaced(index) && world.spawn(...moving(mover(index))));
  world.step(DT);
  return { world, entities, earlier };
}

const kinemaTrial =
  (integrity: boolean) =>
  (count: number): Trial => {
    const { world, entities, earlier } = twoTicks(count);
    let [other, spare]: Uint8Array[] = [earlier, earlier.slice()];
    const step = (): void => {
      const saved = world.snapshot({ buffer: spare.buffer, integrity });
      world.restore(other, { integrity });
      [other, spare] = [saved, other];
    };
    return { ...trialOf(world, entities), step };
  };

/** bitECS at the same two ticks. `serializers` gives its way to save and to restore. */
function bitecsTrial(
  count: number,
  serializers: (
    world: bit.World,
    components: Record<string, Float32Array>[],
    ids: number[],
  ) => [() => ArrayBuffer, (bytes: ArrayBuffer) => void],
): Trial {
  const world = bit.createWorld();
  const column = (): Float32Array => new Float32Array(2 * count + 1);
  const [position, velocity] = [
    { x: column(), y: column() },
    { dx: column(), dy: column() },
  ];
  const ids = movers(count).map(({ x, y, dx, dy }) => {
    const id = bit.addEntity(world);
    bit.addComponents(world, id, position, velocity);
    [position.x[id], position.y[id], velocity.dx[id], velocity.dy[id]] = [x, y, dx, dy];
    return id;
  });
  const [save, restore] = serializers(world, [position, velocity], ids);
  let other = save();
  for (const id of ids)
    [position.x[id], position.y[id]] = [
      position.x[id] + velocity.dx[id] * DT,
      position.y[id] + velocity.dy[id] * DT,
    ];
  return {
    step() {
      const saved = save();
      restore(other);
      other = saved;
    },
    positionOf: (index) => ({ x: position.x[ids[index]], y: position.y[ids[index]] }),
  };
}

export const rollback: Contestant = {
  Kinema: kinemaTrial(false),
  'Kinema, sealed': kinemaTrial(true),
  // Told that every entity is still there, its deserializer has none to create.
  'bitECS snapshot serializer': (count) =>
    bitecsTrial(count, (world, components, ids) => {
      const [same, restore] = [
        new Map(ids.map((id) => [id, id])),
        createSnapshotDeserializer(world, components),
      ];
      return [createSnapshotSerializer(world, components), (bytes) => void restore(bytes, same)];
    }),
  // This one keeps only the values, and not which entities or components there are.
  'bitECS SoA serializer': (count) =>
    bitecsTrial(count, (_, components, ids) => {
      const save = createSoASerializer(components);
      return [() => save(ids), createSoADeserializer(components)];
    }),
  'plain copy'(count) {
    const { earlier } = twoTicks(count);
    const [live, saved] = [earlier.slice(), earlier.slice()];
    return {
      step() {
        saved.set(live);
        live.set(earlier);
      },
    };
  },
};
