import type { Asset, AssetKind } from './assets/asset';
import type { Prefab } from './assets/prefab';
import { Caches, type Cache } from './cache';
import type { ComponentColumns } from './components/columns';
import {
  type Component,
  type ComponentType,
  type ComponentValue,
  type Fields,
  type Values,
} from './components/component';
import { Batches, type EachSpawned } from './edits/batches';
import { Edits } from './edits/edits';
import { describeValue, fail, FirstError } from './errors';
import { Events, type EventSeries, type EventType } from './events';
import { linkKernel, type Kernel, type KernelFunctions } from './kernel';
import {
  HOOK_KEYS,
  type ComponentHooks,
  type Extension,
  type Plugin,
  type RemovalCause,
} from './plugins/plugin';
import type { Random } from './random';
import type { Resource } from './resources';
import type { SnapshotOptions } from './snapshot/container';
import { restore, Restored, type RestoreOptions, type RestoreReport } from './snapshot/restore';
import { checksumOf, laterChecksumOf, save } from './snapshot/save';
import { State } from './state';
import type { Entity } from './entity';
import { createKernelBuffer, Heap, type Backend, type KernelBuffer } from './storage/heap';
import type { Storage } from './storage/store';
import { checkCallback, checkOptions } from './suggest';
import type { Table, TableType } from './tables';
import { StoreView, type View } from './views/view';

/** The options of `createWorld`. */
export interface WorldOptions {
  /** Seeds every random stream. Default 0. */
  seed?: number;
  /** `'auto'`, the default, is `'simd'` where WebAssembly SIMD is allowed, and `'js'` elsewhere. */
  backend?: Backend | 'auto';
  /** How many entities to expect. Storage grows by itself, but up to this it takes no more than is needed. */
  capacity?: number;
}

/** The parts behind the front. `dispose` lets go of them all at once. */
class Parts extends State {
  readonly events = new Events();
  readonly edits: Edits;
  readonly everything: StoreView;
  readonly batches: Batches;
  readonly caches: Caches;
  readonly kernels = new Map<unknown, KernelFunctions>();
  /** The errors of the step that is under way. */
  readonly errors = new FirstError();
  phase: 'idle' | 'systems' | 'events' = 'idle';

  constructor(world: World, seed: number, heap: Heap, capacity: number) {
    super(seed, heap, capacity);
    this.edits = new Edits(world, this.stores, this.assets);
    this.batches = new Batches(this.edits, this.stores, this.assets);
    this.caches = new Caches(world);
    this.everything = new StoreView(this.stores, this.edits);
  }
}

/** Entities, their components, and the plugins that act on them. Worlds share nothing. */
export class World {
  /** Which backend runs the kernels. Under `auto`, one that the host refuses to compile runs as its twin all the same. */
  readonly backend: Backend;
  private live: Parts | undefined;

  /** @internal */
  constructor(seed: number, heap: Heap, capacity: number) {
    this.backend = heap.memory ? 'simd' : 'js';
    this.live = new Parts(this, seed, heap, capacity);
  }

  /** @internal */
  get parts(): Parts {
    return this.live ?? fail('DISPOSED', 'This world was disposed. Create a new one.');
  }

  /** How many steps have run, not counting one that is under way. */
  get tick(): number {
    return this.parts.tick;
  }

  /** The seconds that those steps add up to. */
  get time(): number {
    return this.parts.time;
  }

  /** The installed plugins, sorted by name. */
  get plugins(): readonly Plugin[] {
    return this.parts.plugins.list;
  }

  /** Installs a plugin and those that it requires. Installing one again does nothing, and is legal inside a step too. */
  use(plugin: Plugin): this {
    const { plugins, stores, phase, edits } = this.parts;
    if (phase === 'systems' || edits.hooks.running > 0) {
      if (!plugins.has(plugin?.name) || plugins.wouldChange(plugin)) this.outside('use', 'systems');
    } else plugins.use(plugin, stores);
    return this;
  }

  /** Creates an entity. After a prefab, a value replaces the prefab's own for that component. */
  spawn(...values: ComponentValue[] | [Prefab, ...ComponentValue[]]): Entity {
    return this.parts.edits.spawn(values);
  }

  /** Destroys an entity at once. Does nothing if it is not alive. */
  destroy(entity: Entity): void {
    this.parts.edits.destroy(entity);
  }

  /**
   * Spawns `count` of a prefab, and returns their handles. It is several times as fast as single calls, and ends in the
   * same state. The values are as for `spawn`, or are `columnsOf(…)` to give each entity its own. A function after them
   * is called for each entity before the next is spawned.
   */
  spawnMany(
    prefab: Prefab,
    count: number,
    ...values: (ComponentValue | ComponentColumns)[] | [...(ComponentValue | ComponentColumns)[], EachSpawned]
  ): Float64Array {
    return this.parts.batches.spawn(prefab, count, values);
  }

  /** Destroys the entities of a list or a view, in order. It is faster than single calls, and ends in the same state. */
  destroyMany(entities: Iterable<Entity>): void {
    this.parts.batches.destroy(entities);
  }

  /** Whether an entity has been spawned and not destroyed. */
  isAlive(entity: Entity): boolean {
    return this.parts.entities.isAlive(entity);
  }

  /** Adds components, and replaces any that the entity already has. */
  add(entity: Entity, ...values: ComponentValue[]): void {
    this.parts.edits.add(entity, values);
  }

  /** Removes a component, if the entity has it. */
  remove(entity: Entity, type: ComponentType): void {
    this.parts.edits.remove(entity, type);
  }

  /** Whether an entity is alive and has a component. */
  has(entity: Entity, type: ComponentType): boolean {
    return this.parts.stores.of(type).rowOf(entity) >= 0;
  }

  /** A plain copy of a component's values, or `undefined` if the entity is dead or lacks it. */
  get<Data>(entity: Entity, type: ComponentType<Data>): Data | undefined {
    const store = this.parts.stores.of(type);
    const row = store.rowOf(entity);
    if (row < 0) return undefined;
    return (type.kind === 'attachment' ? store.cell(0, row) : store.valuesAt(row, type)) as Data;
  }

  /** Changes the fields given, and leaves the rest. `undefined` clears an optional field. */
  set<F extends Fields>(entity: Entity, type: Component<F>, values: Partial<Values<F>>): void {
    this.parts.edits.set(entity, type, values);
  }

  /** The entities that have all of these components. With none given, every entity. */
  view<const Types extends readonly ComponentType[]>(...types: Types): View<Types> {
    let view = this.parts.everything;
    for (const type of types) view = view.narrow(type, false);
    return view as View as View<Types>;
  }

  /**
   * Runs every system once for `dt` seconds, and then delivers the events. If a system, hook or handler throws, the rest
   * of the step still runs, so that no motion is left half-done, and then the first error is thrown.
   */
  step(dt: number): void {
    const parts = this.outside('step', 'systems', 'events');
    if (!Number.isFinite(dt) || dt < 0) {
      fail('INVALID_VALUE', `step takes a finite number of seconds, 0 or more (got ${describeValue(dt)}).`);
    }
    if (dt === 0) return;
    const { errors, entities } = parts;
    const { systems, agenda } = parts.plugins;
    parts.edits.hooks.deferred = errors;
    parts.phase = 'systems';
    for (let i = agenda.next(0, entities); i < systems.length; i = agenda.next(i + 1, entities)) {
      try {
        agenda.runs[i].call(systems[i], this, dt);
      } catch (error) {
        errors.keep(error);
      }
      parts.systemsRun++;
    }
    parts.edits.hooks.deferred = undefined;
    parts.tick++;
    parts.time += dt;
    this.deliver(errors);
  }

  /** Subscribes to an event, and returns the way to unsubscribe. */
  on<Payload>(type: EventType<Payload>, handler: (payload: Payload) => void): () => void {
    return this.parts.events.on(type, handler);
  }

  /** Queues an event for the end of this step or, between steps, of the next. */
  emit<Payload>(
    type: EventType<Payload>,
    ...payload: [Payload] extends [void] ? [] : [payload: NoInfer<Payload>]
  ): void;
  emit(type: EventType<unknown>, payload?: unknown): void {
    this.parts.events.emit(type, payload);
  }

  /** For plugins: queues a series of events. It must give the same answers until they have been delivered. */
  emitMany(series: EventSeries): void {
    this.parts.events.emitMany(series);
  }

  /** Delivers the events that were emitted since the last step. A snapshot holds none, so call this before the first. */
  flush(): void {
    this.outside('flush', 'systems', 'events');
    this.deliver(new FirstError());
  }

  /** Calls `hook` at once whenever the component is added. Returns the way to stop. */
  onAdd(component: ComponentType, hook: (entity: Entity) => void): () => void {
    return this.watch(hook, { component, onAdd: (_, entity) => hook(entity) });
  }

  /** Calls `hook` just before the component goes, while it can still be read. Returns the way to stop. */
  onRemove(component: ComponentType, hook: (entity: Entity, cause: RemovalCause) => void): () => void {
    return this.watch(hook, { component, onRemove: (_, entity, cause) => hook(entity, cause) });
  }

  /** This world's value of a resource, to read and change in place. A restore replaces the object. */
  resource<T extends object>(resource: Resource<T>): T {
    return this.parts.resources.get(resource);
  }

  /** The random stream of a name, such as a plugin's. Drawing from one never affects another. */
  random(name = 'game'): Random {
    return this.parts.stream(name);
  }

  /** Keeps assets until they are unregistered, and points their names at them. */
  register(...assets: Asset[]): this {
    const registry = this.parts.assets;
    for (const asset of assets) registry.check(asset);
    for (const asset of assets) registry.pin(asset);
    return this;
  }

  /** Points names at assets, as `register` does, but keeps each only while it has its name or an entity uses it. */
  offer(...assets: Asset[]): this {
    const registry = this.parts.assets;
    for (const asset of assets) registry.check(asset);
    for (const asset of assets) registry.offer(asset);
    return this;
  }

  /** Frees assets. Throws if an entity still uses one. */
  unregister(...assets: Asset[]): void {
    this.parts.assets.free(assets);
  }

  /** Every asset that the world knows. */
  assets(): Asset[] {
    return this.parts.assets.all();
  }

  /** The latest asset that was given this name. With a `kind`, such as `pathKind`, the latest of that kind. */
  asset<A extends Asset = Asset>(name: string, kind?: AssetKind<A>): NoInfer<A> | undefined {
    return this.parts.assets.find(name, kind?.name) as A | undefined;
  }

  /** The whole state, as bytes that stand alone. */
  snapshot(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    checkOptions('snapshot', options, ['buffer', 'integrity']);
    if (ArrayBuffer.isView(options.buffer))
      fail('INVALID_VALUE', "buffer must be an ArrayBuffer, such as an old snapshot's .buffer.");
    return save(this.readyToSave('snapshot'), options);
  }

  /** Replaces the whole state with a snapshot's, or throws and changes nothing. */
  restore(bytes: Uint8Array, options: RestoreOptions = {}): RestoreReport {
    checkOptions('restore', options, ['integrity', 'keepAttachments', 'withoutPlugins']);
    const parts = this.outside('restore', 'systems', 'events');
    if (parts.stores.sorted.some((store) => store.openPlaces > 0)) {
      fail('INSIDE_STEP', 'restore cannot be called from inside each. Call it after the loop.');
    }
    const report = restore(bytes, parts, options);
    const errors = new FirstError();
    for (const plugin of parts.plugins.list) {
      try {
        plugin.onRestore?.(this);
      } catch (error) {
        errors.keep(error);
      }
    }
    parts.events.drop();
    parts.events.emit(Restored, report);
    this.deliver(errors);
    return report;
  }

  /** A hash of the values that a snapshot would hold, as 16 hexadecimal digits. */
  checksum(): string {
    return checksumOf(this.readyToSave('checksum'));
  }

  /** For tools that roll back: a function that gives the present `checksum` at any later time. Until it is called, that costs only a copy. */
  checksumLater(): () => string {
    return laterChecksumOf(this.readyToSave('checksumLater'));
  }

  /** Lets go of the world's memory. Any later call but this one throws. No hooks run. */
  dispose(): void {
    if (this.live) this.outside('dispose', 'systems').stores.heap.release();
    this.live = undefined;
  }

  /** For plugins: unchecked access to a component's rows and columns, hidden ones included. */
  storage<F extends Fields>(type: ComponentType<unknown, F>): Storage<F> {
    return this.parts.stores.of(type) as Storage as Storage<F>;
  }

  /** For plugins: the components that this world has met, sorted by name. Some may be known only from a snapshot. */
  components(): ComponentType[] {
    return this.parts.stores.sorted.map(({ type }) => type);
  }

  /** For plugins: the one of those that has a name. */
  componentNamed(name: string): ComponentType | undefined {
    return this.parts.stores.named.get(name)?.type;
  }

  /** For plugins: installs hooks on a component that was not known when the plugin was made. Returns the way to stop. */
  hook(hooks: ComponentHooks): () => void {
    checkOptions('hook', hooks, HOOK_KEYS, '{ component, onAdd }');
    return this.parts.plugins.watch(hooks, this.parts.stores);
  }

  /** For plugins: what the installed plugins provide for an extension. It is the same array until the next `use`. */
  contributions<T>(extension: Extension<T>): readonly T[] {
    return this.parts.plugins.contributions(extension);
  }

  /**
   * For plugins: inside a step or a hook, keeps an error to be thrown when that has finished, so that one entity's
   * callback cannot hold up the others. Anywhere else it throws the error at once.
   */
  deferError(error: unknown): void {
    const { deferred } = this.parts.edits.hooks;
    if (!deferred) throw error;
    deferred.keep(error);
  }

  /** For plugins: this world's instance of a cache, made at first need. */
  cache<T>(cache: Cache<T>): T {
    return this.parts.caches.get(cache);
  }

  /** For plugins: a count that rises whenever a system ends. Any system may write raw columns, so what is cached of those is stale by then. */
  get systemsRun(): number {
    return this.parts.systemsRun;
  }

  /** For plugins: this world's numbers of a table, to read and change in place. */
  table(type: TableType): Table {
    if (!type?.isTable) fail('INVALID_VALUE', `Expected a table (got ${describeValue(type)}).`);
    return this.parts.tables.get(type.name);
  }

  /** For plugins: a kernel's functions for this world's backend. They take this world's columns. */
  kernel<Functions extends KernelFunctions>(kernel: Kernel<Functions>): Functions {
    const { kernels, stores } = this.parts;
    return (kernels.get(kernel) ??
      kernels.set(kernel, linkKernel(kernel, stores.heap)).get(kernel)) as Functions;
  }

  /** For plugins: a new, empty buffer that kernels can read. It lasts as long as the world. */
  createBuffer(): KernelBuffer {
    return createKernelBuffer(this.parts.stores.heap);
  }

  private watch(hook: unknown, hooks: ComponentHooks): () => void {
    checkCallback('A hook', hook);
    return this.hook(hooks);
  }

  private readyToSave(call: string): Parts {
    const parts = this.outside(call, 'systems');
    for (const plugin of parts.plugins.list) plugin.onSave?.(this);
    return parts;
  }

  private outside(call: string, phase: Parts['phase'], other = phase): Parts {
    if (this.parts.phase === phase || this.parts.phase === other)
      fail('INSIDE_STEP', `${call} cannot be called from inside a step.`);
    if (this.parts.edits.hooks.running > 0)
      fail('INSIDE_STEP', `${call} cannot be called from inside a component's hook.`);
    return this.parts;
  }

  private deliver(errors: FirstError): void {
    const { parts } = this;
    parts.phase = 'events';
    parts.events.deliver(errors);
    parts.phase = 'idle';
    errors.rethrow();
  }
}

/** Creates an empty world. */
export function createWorld(options: WorldOptions = {}): World {
  checkOptions('A world', options, ['seed', 'backend', 'capacity']);
  const { seed = 0, backend = 'auto', capacity = 0 } = options;
  if (!Number.isFinite(seed))
    fail('INVALID_VALUE', `seed must be a finite number (got ${describeValue(seed)}).`);
  if (!Number.isSafeInteger(capacity) || capacity < 0) {
    fail('INVALID_VALUE', `capacity must be a whole number, 0 or more (got ${describeValue(capacity)}).`);
  }
  return new World(seed, new Heap(backend), capacity);
}
