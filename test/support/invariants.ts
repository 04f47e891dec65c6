import assert from 'node:assert/strict';

/** Checks every rule that a world's storage must keep. */
export function checkInvariants(world) {
  const { entities, stores } = world.parts;
  const living = [];
  for (let slot = 0; slot < entities.end; slot++) if (entities.generations[slot] >= 0) living.push(slot);
  assert.equal(entities.count, living.length, 'the count of entities');
  const free = [...entities.free.subarray(0, entities.freeCount)];
  assert.equal(new Set(free).size, free.length, 'a slot is free twice');
  assert.ok(
    free.every((slot) => entities.generations[slot] < 0),
    'a living slot is free',
  );

  const blocks = stores.sorted.filter((store) => store.bytes > 0).sort((a, b) => a.offset - b.offset);
  blocks.forEach((block, i) =>
    assert.ok(
      block.offset + block.bytes <= (blocks[i + 1]?.offset ?? stores.heap.buffer.byteLength),
      'blocks overlap',
    ),
  );

  for (const store of stores.sorted) {
    assert.ok(store.size <= store.capacity && store.capacity % 4 === 0, `${store.name}: capacity`);
    let found = 0;
    for (let slot = 0; slot < entities.end; slot++) {
      const row = store.rowOfSlot(slot);
      const bit = store.bit >= 0 && (entities.masks[store.bit >> 5][slot] & (1 << store.bit)) !== 0;
      assert.equal(bit, row >= 0, `${store.name}: mask of slot ${slot}`);
      if (row < 0) continue;
      found++;
      assert.ok(row < store.size && store.slots[row] === slot, `${store.name}: sparse and packed disagree`);
      assert.ok(entities.generations[slot] >= 0, `${store.name}: a dead entity has a row`);
      const members = store.group?.stores ?? [];
      if (members.length === 0) continue;
      const member = members.every((other) => other.rowOfSlot(slot) >= 0);
      assert.equal(row < store.grouped, member, `${store.name}: group membership`);
      assert.ok(
        !member || members.every((other) => other.rowOfSlot(slot) === row),
        `${store.name}: group order`,
      );
    }
    assert.equal(found, store.size, `${store.name}: size`);
    for (const column of store.data)
      assert.ok(!Array.isArray(column) || column.length === store.size, `${store.name}: boxed column`);
  }
}

/** A NaN's bits differ between engines, so none may ever be in the state. */
export function expectNoNaN(world) {
  for (const { name, type, data, size } of world.parts.stores.sorted) {
    for (const { name: field, index } of type.layout.columns.filter(
      ({ field }) => field.access !== 'cached',
    )) {
      const cells = Array.isArray(data[index]) ? data[index].flat() : data[index].subarray(0, size);
      assert.ok(!cells.includes(NaN), `${name}.${field} holds a NaN at tick ${world.tick}`);
    }
  }
}
