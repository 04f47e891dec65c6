import type { Field } from '../components/field';
import type { Asset, AssetKind } from './asset';

/** An asset of the given kind, or of any. It must be given, unless the field is `optional`. */
export const asset = <A extends Asset = Asset>(kind?: AssetKind<A>): Field<A, A[], 'required'> => ({
  type: 'asset',
  access: 'required',
  kind: kind?.name,
});
