import type { ComponentType, Fields } from '@kinema/ecs-core';
import { byShortName, componentsIn } from '@kinema/movement-core';
import { knownPlugins, type ReadOptions } from '../options';
import { assetSections, entryFields } from './entries';

/** What a scene may hold, for an editor. */
export interface SceneGrammar {
  /** The components and tags, by the names that a file gives them. */
  readonly components: ReadonlyMap<string, ComponentType>;
  /** The keys of an entry of `entities`, apart from `components`. */
  readonly entry: Fields;
  /** For each key of a scene that holds assets by name, their kind. */
  readonly sections: Readonly<Record<string, string>>;
}

/** Says what a scene that is read with these options may hold. */
export const sceneGrammar = (options: ReadOptions = {}): SceneGrammar => ({
  components: byShortName(componentsIn({ plugins: knownPlugins(options), components: options.components })),
  entry: entryFields,
  sections: assetSections,
});
