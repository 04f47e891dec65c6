import {
  asset,
  definePrefab,
  KinemaError,
  optional,
  resolvePlugins,
  suggest,
  text,
  type Asset,
  type ComponentValue,
  type Entity,
  type Fault,
  type Plugin,
  type Prefab,
} from '@kinema/ecs-core';
import { definePath, pathKind, reversePath, type PathOptions } from '@kinema/movement-bezier';
import { DataReader, pathTo, type DataContext, type SharedContext } from '@kinema/movement-core';
import { defineScript } from '@kinema/movement-script';
import { defineMachine } from '@kinema/movement-states';
import { defineTween, tweenKind } from '@kinema/movement-tween';
import { defineRoute } from '@kinema/movement-waypoint';
import { defineTileMap, tileMapKind } from '@kinema/terrain';
import { isData, joinPaths, type Data } from '../json/json-file';
import { assetSections as sections, entryFields, lengthField, type Entry } from './entries';

/** Where faults go. Without one, the first is thrown. */
export interface Reporter {
  attempt<T>(path: string, action: () => T, keep?: (fault: Fault) => boolean): T | undefined;
  warn(fault: Fault): void;
}

const throwing: Reporter = { attempt: (_path, action) => action(), warn() {} };

/** The keys of a path that is another one backwards, apart from `markers`. */
const reversedFields = { name: optional(text()), reverse: asset(pathKind) };

interface Draft {
  kind: string;
  name: string;
  data: unknown;
  path: string;
  state: 'waiting' | 'building' | 'built';
  asset?: Asset;
}

/** The ids that a scene's data gives its entities. */
export const idsIn = ({ entities }: Data): string[] =>
  Array.isArray(entities)
    ? entities.flatMap((entry: Data | null) => (typeof entry?.id === 'string' ? entry.id : []))
    : [];

/**
 * Turns a scene's data into assets and entries. Assets can name one another in any order, and entities by id, so the
 * handles of those must be known first: stand-ins when a file is checked, and real ones when it is spawned.
 */
export class SceneBuilder {
  private readonly drafts = new Map<string, Map<string, Draft>>();
  private readonly failed: string[] = [];
  private readonly plugins: readonly Plugin[];
  private depth = 0;
  /** Shared by every reader, so that the known components are listed once. */
  private readonly context: SharedContext;

  constructor(
    given: DataContext,
    entities: ReadonlyMap<string, Entity>,
    private readonly reporter = throwing,
  ) {
    this.plugins = resolvePlugins(given.plugins ?? []);
    const library: SharedContext['library'] = {
      find: (name, kind) =>
        (kind ? [this.drafts.get(kind)] : [...this.drafts.values()])
          .flatMap((drafts) => drafts?.get(name) ?? [])
          .map((draft) => this.asset(draft))[0],
      names: (kind) => [...(this.drafts.get(kind ?? '')?.keys() ?? [])],
    };
    this.context = { ...given, entities, library, types: new Map() };
  }

  build(data: Data): { assets: Asset[]; entries: Entry[] } {
    const list = this.read('', (reader) => {
      reader.object(data, '', ['name', 'length', 'standIns', ...Object.keys(sections), 'assets', 'entities']);
      reader.field(entryFields.id, data.name, 'name');
      reader.field(lengthField, data.length, 'length');
      const others = Object.entries(reader.object(data.assets ?? {}, 'assets') ?? {}).map(
        ([kind, named]) => [kind, named, pathTo('assets', kind)] as const,
      );
      for (const [kind, named, at] of [
        ...Object.entries(sections).map(([key, kind]) => [kind, data[key] ?? {}, key] as const),
        ...others,
      ]) {
        const drafts = this.drafts.get(kind) ?? this.drafts.set(kind, new Map()).get(kind)!;
        for (const [name, each] of Object.entries(reader.object(named, at) ?? {}))
          drafts.set(name, { kind, name, data: each, path: pathTo(at, name), state: 'waiting' });
      }
      return reader.list(data.entities ?? [], 'entities');
    });
    const assets = [...this.drafts.values()].flatMap((drafts) =>
      [...drafts.values()].flatMap((draft) => this.asset(draft) ?? []),
    );
    const ids = new Set<string | undefined>();
    let total = 0;
    const entries = (list ?? (Array.isArray(data.entities) ? data.entities : [])).flatMap((item, i) => {
      const path = pathTo('entities', i);
      const entry = this.read(path, (reader) => {
        const { id, at, count, prefab } = reader.fields(entryFields, item, '', ['components']);
        if (id !== undefined && ids.has(id)) reader.fault('id', 'is already the id of an earlier entity');
        if ((total += count) > 4_000_000)
          throw new KinemaError('LIMIT_EXCEEDED', 'takes the scene past the limit of 4,000,000 entities');
        ids.add(id);
        const values = this.components(reader, (item as Data | null)?.components ?? {}, 'components', prefab);
        return {
          id,
          at,
          count,
          path,
          prefab: definePrefab(id || 'entity', ...(prefab ? [prefab] : []), ...values),
        };
      });
      return entry ?? [];
    });
    return { assets, entries };
  }

  /** Runs a check whose paths are relative to `path`. */
  private check<T>(path: string, action: (context: DataContext) => T): T | undefined {
    const onWarning = (fault: Fault): void =>
      this.reporter.warn({ ...fault, path: joinPaths(path, fault.path) });
    // An asset with faults of its own is missing wherever it is named, which is no news.
    const isNews = ({ code, name }: Fault): boolean =>
      code !== 'UNKNOWN_NAME' || !this.failed.includes(name!);
    return this.reporter.attempt(path, () => action({ ...this.context, onWarning }), isNews);
  }

  private read<T>(path: string, action: (reader: DataReader) => T): T | undefined {
    return this.check(path, (context) => {
      const reader = new DataReader('The scene', context);
      const result = action(reader);
      reader.finish();
      return result;
    });
  }

  /** Fields that are left out come from the prefab, if that has the component. */
  private components(reader: DataReader, data: unknown, path: string, prefab?: Prefab): ComponentValue[] {
    return Object.entries(reader.object(data, path) ?? {}).flatMap(([name, given]) => {
      const type = reader.componentType(name, pathTo(path, name));
      const inherited = (prefab?.source as Record<string, Data> | undefined)?.[type?.name ?? name];
      return (type && reader.component(type, given, pathTo(path, name), inherited)?.value) ?? [];
    });
  }

  private asset(draft: Draft): Asset | undefined {
    if (draft.state === 'built') return draft.asset;
    if (draft.state === 'building')
      throw new KinemaError(
        'INVALID_DATA',
        `needs the ${draft.kind} "${draft.name}", which needs it in turn. An asset cannot contain itself`,
      );
    if (this.depth >= 64)
      throw new KinemaError('LIMIT_EXCEEDED', 'names assets deeper than the limit of 64 levels');
    draft.state = 'building';
    this.depth++;
    draft.asset = this.make(draft);
    this.depth--;
    draft.state = 'built';
    if (!draft.asset) this.failed.push(draft.name);
    return draft.asset;
  }

  private make({ kind, name, data, path }: Draft): Asset | undefined {
    if (kind === 'prefab')
      return this.read(path, (reader) => definePrefab(name, ...this.components(reader, data, '')));
    if (kind === 'path' && isData(data) && data.reverse !== undefined) {
      const given = this.read(path, (reader) => reader.fields(reversedFields, data, '', ['markers']));
      const markers = data.markers as PathOptions['markers'];
      return (
        given && this.check(path, () => reversePath(given.reverse, { name: given.name ?? name, markers }))
      );
    }
    const named = (isData(data) ? { name, ...data } : data) as never;
    return this.check(path, (context) => {
      if (kind === 'path') return definePath(named);
      if (kind === 'route') return defineRoute(named);
      if (kind === tileMapKind.name) return defineTileMap(named);
      if (kind === tweenKind.name) return defineTween(named, context);
      if (kind === 'script') return defineScript(named, context);
      if (kind === 'machine') return defineMachine(named, context);
      const kinds = this.plugins.flatMap((plugin) => plugin.assetKinds ?? []);
      const known = kinds.find((each) => each.name === kind);
      if (!known)
        throw new KinemaError(
          'INVALID_DATA',
          `is of a kind of asset that no plugin knows. ${suggest(
            kind,
            kinds.map((each) => each.name),
          )}`,
        );
      const reader = new DataReader('The asset', context);
      try {
        return known.revive(data, {
          name,
          plugins: this.plugins,
          component: (type) => reader.componentType(type, '')!,
          upgrade: (_type, values) => values,
        });
      } catch (error) {
        throw new KinemaError('INVALID_DATA', `is not a valid ${kind}: ${(error as Error).message}`);
      }
    });
  }
}
