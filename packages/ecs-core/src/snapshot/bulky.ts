// A snapshot that stays in memory leaves out the sources of bulky assets. They last for as long as its buffer does.
import type { Asset } from '../assets/asset';
import { refuse, type Header } from './format';

const kept = new WeakMap<ArrayBufferLike, readonly Asset[]>();

export function keepWith({ buffer }: Uint8Array, assets: readonly Asset[]): void {
  const old = kept.get(buffer);
  if (old?.length !== assets.length || assets.some((asset, i) => asset !== old[i])) kept.set(buffer, assets);
}

export const keptWith = ({ buffer }: Uint8Array, { id, kind }: Header['assets'][number]): Asset =>
  kept.get(buffer)?.find((asset) => asset.id === id) ??
  refuse(
    `it is a copy of one that was saved with { integrity: false }, which leaves out a large ${kind}. Register that in this world, or save without the option`,
  );
