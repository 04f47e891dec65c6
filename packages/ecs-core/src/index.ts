export { createAsset, defineAssetKind } from './assets/asset';
export type { Asset, AssetContent, AssetKind, ReviveContext } from './assets/asset';
export { definePrefab, prefabKind, type Prefab } from './assets/prefab';
export { defineCache, type Cache } from './cache';
export { defineTable, type Table, type TableType } from './tables';
export { columnsOf, type ComponentColumns } from './components/columns';
export { defineAttachment, defineComponent, defineTag } from './components/component';
export type {
  Attachment,
  Columns,
  Component,
  ComponentOptions,
  ComponentType,
  ComponentValue,
  Fields,
  Init,
  Tag,
  Values,
} from './components/component';
export {
  bool,
  cached,
  checkArgument,
  checkField,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  later,
  list,
  optional,
  required,
  scratch,
  text,
  u32,
} from './components/field';
export { asset } from './assets/asset-field';
export type { Field, FieldAccess, FieldType, NumberRules, PublicField } from './components/field';
export type { EachSpawned } from './edits/batches';
export { isSuspended, resume, suspend } from './edits/suspension';
export {
  describeValue,
  KinemaError,
  type Difference,
  type ErrorCode,
  type Fault,
  type FaultCode,
} from './errors';
export { defineEvent, type EventSeries, type EventType } from './events';
export { defineKernel, type Kernel, type KernelFunctions } from './kernel';
export { defineExtension, definePlugin } from './plugins/plugin';
export type { ComponentHooks, Contribution, Extension, Plugin, RemovalCause, System } from './plugins/plugin';
export { contributionsTo, resolvePlugins } from './plugins/resolve';
export { createRandom, type Random } from './random';
export { defineResource, type Resource, type ResourceOptions } from './resources';
export { inputToJson, type Advance } from './replay/advance';
export { shortChecksum, writeReplay, type Recording } from './replay/replay-file';
export { createPlayback, type Playback, type PlaybackOptions } from './replay/playback';
export { createRecorder, type Recorder, type RecorderOptions } from './replay/recorder';
export { createSyncTest, type SyncTest, type SyncTestOptions } from './replay/sync-test';
export { compareSnapshots } from './snapshot/compare';
export type { SnapshotOptions } from './snapshot/container';
export { Restored, type Orphan, type RestoreOptions, type RestoreReport } from './snapshot/restore';
export { slotOf, type Entity } from './entity';
export type { Backend, KernelBuffer } from './storage/heap';
export type { Changes } from './storage/journal';
export type { Storage } from './storage/store';
export { checkCallback, checkOptions, nearestName, suggest } from './suggest';
export type { Rows, View } from './views/view';
export { createWorld, type World, type WorldOptions } from './world';
