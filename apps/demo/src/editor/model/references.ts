// Renaming and deleting things that others name, so that the scene stays whole.
import type { Field } from '@kinema/ecs-core';
import { isData, type Path, type SceneDocument } from './document';
import type { Draft } from './draft';
import { grammar, sectionOf } from './vocabulary';

/** A place that names an entity, or an asset. `section` is where that is defined. */
interface Reference {
  path: Path;
  section: string;
  name: string;
  isRequired: boolean;
}

/** Those in components' fields, and the `target` of a script's command. */
function referencesIn(value: unknown, path: Path): Reference[] {
  if (typeof value !== 'object' || value === null || path[0] === 'standIns') return [];
  const fields = grammar.components.get(String(path.at(-1)).replace(/^kinema\//, ''))?.fields;
  return Object.entries(value).flatMap(([key, name]: [string, unknown]) => {
    const at = [...path, isData(value) ? key : Number(key)];
    if (typeof name !== 'string') return referencesIn(name, at);
    const field = fields?.[key] as Field | undefined;
    const isTarget = path[0] === 'scripts' && key === 'target';
    if (!isTarget && field?.type !== 'entity' && field?.type !== 'asset') return [];
    const section = field?.type === 'asset' ? sectionOf(field.kind)[0] : 'entities';
    return { path: at, section, name, isRequired: field?.access === 'required' };
  });
}

const referencesTo = (document: SceneDocument, section: unknown, name: unknown): Reference[] =>
  referencesIn(document.get([]), []).filter((each) => each.section === section && each.name === name);

/** Takes a name out of all that use it. A component that cannot do without goes too. */
function forget(draft: Draft, section: unknown, name: unknown): void {
  for (const { path, isRequired } of referencesTo(draft.document, section, name))
    draft.set(isRequired ? path.slice(0, -1) : path, undefined);
}

/** Deletes an entry with the assets that only it has used, or else a path or a route. */
export function deleteThing(draft: Draft, [section, key]: Path): void {
  const { document } = draft;
  const used = referencesIn(document.get([section, key]), [section, key]);
  draft.set([section, key], undefined);
  forget(draft, section, section === 'entities' ? document.get([section, key, 'id']) : key);
  for (const asset of used) {
    const mentions = draft.document.text.split(JSON.stringify(asset.name)).length - 1;
    if (asset.section !== 'entities' && mentions === 1) draft.set([asset.section, asset.name], undefined);
  }
}

/** Sets a value from the inspector. A new id is passed on to all that name the old, and the scene is kept long enough for a new time. */
export function setField(draft: Draft, path: Path, value: unknown): void {
  const { document } = draft;
  const key = path.length === 3 && path[0] === 'entities' ? path[2] : undefined;
  if (key === 'id' && value === undefined) forget(draft, 'entities', document.get(path));
  else if (key === 'id')
    for (const each of referencesTo(document, 'entities', document.get(path))) draft.set(each.path, value);
  draft.set(path, value);
  if (key === 'at' && (value as number) >= (document.statedLength ?? Infinity))
    draft.set(['length'], Math.ceil(value as number) + 10);
}
