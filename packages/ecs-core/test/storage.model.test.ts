import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'vitest';
import { checkInvariants } from '../../../test/support/invariants';
import { sized } from '../../../test/support/sizes';
import { createWorld, defineComponent, definePlugin, defineTag, f32, f64, i32, text } from '../src';

const types = [
  defineComponent('A', { v: f32(), other: f64(7) }),
  defineComponent('B', { v: f64() }),
  defineComponent('C', { v: i32(), label: text('c') }),
  defineTag('T'),
];
const TAG = 3;
const grouping = definePlugin({ name: 'grouping', groups: [[types[0], types[1]]] });
const valueOf = (type, v) => (type === TAG ? types[type] : types[type]({ v }));

const type = fc.nat(3);
const { operation } = fc.letrec((tie) => ({
  operation: fc.oneof(
    { maxDepth: 3 },
    fc.record({
      kind: fc.constant('spawn'),
      types: fc.uniqueArray(type),
      v: fc.nat(999),
      count: fc.constantFrom(1, 1, 1, 2, 20),
    }),
    fc.record({
      kind: fc.constantFrom('destroy', 'add', 'remove', 'set'),
      pick: fc.nat(),
      own: fc.boolean(),
      type,
      v: fc.nat(999),
    }),
    fc.record({
      kind: fc.constantFrom('destroy', 'add', 'remove', 'roundTrip'),
      pick: fc.nat(),
      own: fc.boolean(),
      type,
      v: fc.nat(999),
    }),
    fc.record({
      kind: fc.constant('each'),
      types: fc.uniqueArray(type, { minLength: 1 }),
      without: fc.option(type),
      inside: fc.array(tie('operation'), { maxLength: 4 }),
    }),
  ),
}));

/** Runs operations on a world and on a map of maps, side by side. */
class Pair {
  model = new Map();
  handles = [];
  loops = [];
  depth = 0;
  fuel = 400;

  constructor(backend, inHooks) {
    this.world = createWorld({ backend }).use(grouping);
    // A hook must see the model as it is at that moment, so hooks on C keep the model themselves.
    const act = (entity) =>
      this.depth < 3 && inHooks.length > 0 && this.apply(inHooks[this.fuel % inHooks.length], entity);
    this.world.onAdd(types[2], (entity) => {
      this.pending?.(entity);
      act(entity);
    });
    this.world.onRemove(types[2], (entity, cause) => {
      assert.equal(this.world.get(entity, types[2]).label, 'c');
      if (cause !== 'destroyed') return;
      const others = this.handles.filter((each) => each !== entity && !this.dying.includes(each));
      if (others.length > 0) act(others[this.fuel % others.length]);
    });
  }

  dying = [];

  matches(entity, { types, without }) {
    const own = this.model.get(entity);
    return own !== undefined && types.every((type) => own.has(type)) && !own.has(without);
  }

  changed(entity) {
    for (const loop of this.loops) if (!this.matches(entity, loop)) loop.lapsed.add(entity);
  }

  /** Changes the model at the moment that the world changes: before any add hook, and otherwise after the call. */
  edit(call, update) {
    let done = false;
    const once = (entity) => {
      if (!done) update(entity);
      done = true;
    };
    this.pending = once;
    once(call());
  }

  apply(op, current) {
    if (this.fuel <= 0) return;
    this.fuel--;
    this.depth++;
    const entity = op.own && current ? current : this.handles[op.pick % this.handles.length];
    if (!this.dying.includes(entity)) this[op.kind](op, entity ?? 0);
    this.depth--;
    checkInvariants(this.world);
  }

  spawn(op) {
    for (let i = 0; i < (this.depth > 1 ? Math.min(op.count, 5) : op.count); i++) {
      this.edit(
        () => this.world.spawn(...op.types.map((type) => valueOf(type, op.v + i))),
        (entity) => {
          assert.ok(!this.handles.includes(entity), 'a handle was given out twice');
          this.handles.push(entity);
          this.model.set(entity, new Map(op.types.map((type) => [type, op.v + i])));
        },
      );
    }
  }

  destroy(_op, entity) {
    this.dying.push(entity);
    this.world.destroy(entity);
    this.dying.pop();
    this.model.delete(entity);
    this.changed(entity);
  }

  add({ type, v }, entity) {
    const call = () => this.world.add(entity, valueOf(type, v));
    if (!this.model.has(entity)) return assert.throws(call, { code: 'DEAD_ENTITY' });
    this.edit(call, () => {
      this.model.get(entity).set(type, v);
      this.changed(entity);
    });
  }

  remove({ type }, entity) {
    if (!this.model.has(entity))
      return assert.throws(() => this.world.remove(entity, types[type]), { code: 'DEAD_ENTITY' });
    this.world.remove(entity, types[type]);
    this.model.get(entity).delete(type);
    this.changed(entity);
  }

  set({ type, v }, entity) {
    if (type === TAG || !this.model.get(entity)?.has(type)) return;
    this.world.set(entity, types[type], { v });
    this.model.get(entity).set(type, v);
  }

  roundTrip() {
    if (this.depth > 1) return;
    const [bytes, checksum] = [this.world.snapshot(), this.world.checksum()];
    this.world.spawn(types[0](), types[1]());
    this.world.restore(bytes);
    assert.equal(this.world.checksum(), checksum);
  }

  each(op) {
    const loop = { ...op, lapsed: new Set() };
    const due = new Set([...this.model.keys()].filter((entity) => this.matches(entity, op)));
    let view = this.world.view(...op.types.map((type) => types[type]));
    if (op.without !== null) view = view.exclude(types[op.without]);
    assert.deepEqual(new Set(view), due);
    assert.equal(view.size, due.size);
    const shown = op.types.filter((type) => type !== TAG);
    let turn = 0;
    this.loops.push(loop);
    view.each((entity, ...rows) => {
      assert.ok(due.delete(entity), 'visited a newcomer, or an entity twice');
      assert.ok(this.matches(entity, op), 'visited an entity that had stopped matching');
      if (op.inside.length > 0) this.apply(op.inside[turn++ % op.inside.length], entity);
      shown.forEach((type, k) => {
        const own = this.model.get(entity);
        if (!own?.has(type)) return assert.throws(() => (rows[k].v = 1));
        assert.equal(rows[k].v, own.get(type));
        own.set(type, ++rows[k].v);
      });
    });
    this.loops.pop();
    for (const entity of due) assert.ok(loop.lapsed.has(entity), 'skipped an entity that matched throughout');
  }

  compare() {
    for (const entity of this.handles) {
      const own = this.model.get(entity);
      assert.equal(this.world.isAlive(entity), own !== undefined);
      types.forEach((component, type) => {
        assert.equal(this.world.has(entity, component), own?.has(type) ?? false);
        if (type !== TAG) assert.equal(this.world.get(entity, component)?.v, own?.get(type));
      });
    }
  }
}

describe.each(['simd', 'js'])('storage on %s', (backend) => {
  it('agrees with a naive model, with structural changes inside loops and hooks', () => {
    const property = fc.property(
      fc.array(operation, { maxLength: 40, size: 'max' }),
      fc.array(operation, { maxLength: 3 }),
      (operations, inHooks) => {
        const pair = new Pair(
          backend,
          inHooks.filter(({ kind }) => kind !== 'each'),
        );
        for (const op of operations) {
          pair.apply(op);
          pair.compare();
        }
      },
    );
    fc.assert(property, { seed: backend === 'js' ? 1 : 2, numRuns: sized(20, 100) });
  });
});
