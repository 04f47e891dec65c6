import {
  asset,
  checkField,
  checkOptions,
  createAsset,
  defineAssetKind,
  KinemaError,
  prefabKind,
  suggest,
  type Asset,
  type AssetKind,
  type Prefab,
} from '@kinema/ecs-core';
import { readXml, SourceText, type TextOptions } from '@kinema/movement-core';
import { parseXml } from '@rgrove/parse-xml';
import { Compiler } from './compile';
import type { Program } from './program';
import { plugin } from './plugin-name';

/** The options of `parseBulletML`. */
export interface ParseBulletMLOptions extends TextOptions {
  /** A label for `world.asset` and for messages. */
  name?: string;
  /** By label: the prefab that a labelled `<bullet>` is made from, instead of the emitter's. */
  prefabs?: Readonly<Record<string, Prefab>>;
}

/** A compiled BulletML document, which any number of emitters and worlds can share. */
export interface BulletMLPattern extends Asset {
  readonly kind: 'bulletml';
  /** The labels of its bullets. */
  readonly labels: readonly string[];
  /** @internal */
  readonly program: Program;
  /** @internal */
  readonly prefabs: ReadonlyMap<string, Prefab>;
}

/** Checks and compiles a document. A bad one gets a single error that lists every fault with its line and column. */
export function parseBulletML(text: string, options: ParseBulletMLOptions = {}): BulletMLPattern {
  checkOptions('parseBulletML', options, ['file', 'onWarning', 'name', 'prefabs']);
  const source = new SourceText(text, options);
  const program = new Compiler(source).program(readXml(source, parseXml));
  source.finish();
  const { name, prefabs = {} } = options;
  for (const [label, prefab] of Object.entries(prefabs)) {
    const problem = program.labels.includes(label)
      ? checkField(asset(prefabKind), prefab)
      : `is the label of no <bullet>. ${suggest(label, program.labels)}`;
    if (problem) throw new KinemaError('INVALID_VALUE', `prefabs.${label} ${problem}`);
  }
  const members = { labels: program.labels, program, prefabs: new Map(Object.entries(prefabs)) };
  return createAsset(
    bulletMLKind,
    { name, source: { text: source.text, prefabs }, plugins: [plugin] },
    members,
  );
}

/** For fields that hold a pattern: `asset(bulletMLKind)`. */
export const bulletMLKind: AssetKind<BulletMLPattern> = defineAssetKind({
  name: 'bulletml',
  revive(source, { name }) {
    const { text, prefabs } = (source ?? {}) as { text: string; prefabs?: Record<string, Prefab> };
    return parseBulletML(text, { name, prefabs });
  },
});
