import { AssetRegistry } from './assets/registry';
import { checkArgument, text } from './components/field';
import { InstalledPlugins } from './plugins/installed';
import { Stream } from './random';
import { Resources } from './resources';
import { Entities } from './storage/entities';
import type { Heap } from './storage/heap';
import { Stores } from './storage/stores';
import { supersede } from './snapshot/stand-ins';
import { Tables } from './tables';

/** The parts of a world that a snapshot reads and a restore writes. */
export class State {
  tick = 0;
  time = 0;
  /** In no snapshot. */
  systemsRun = 0;
  readonly plugins = new InstalledPlugins();
  readonly resources = new Resources();
  readonly tables = new Tables();
  readonly streams = new Map<string, Stream>();
  readonly entities: Entities;
  readonly stores: Stores;
  readonly assets: AssetRegistry;

  constructor(
    public seed: number,
    heap: Heap,
    capacity: number,
  ) {
    this.entities = new Entities(capacity);
    this.stores = new Stores(
      heap,
      this.entities,
      (name) => this.plugins.has(name),
      (standIn, type) => supersede(this, standIn, type),
    );
    this.assets = new AssetRegistry(this.stores);
  }

  stream(name: string): Stream {
    let stream = this.streams.get(name);
    if (!stream) {
      checkArgument("A random stream's name", text(), name);
      this.streams.set(name, (stream = new Stream(this.seed, name)));
    }
    return stream;
  }
}
