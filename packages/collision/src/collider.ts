import {
  bool,
  cached,
  defineComponent,
  describeValue,
  enumOf,
  f32,
  i32,
  scratch,
  text,
  type Columns,
  type Fault,
} from '@kinema/ecs-core';
import { plugin } from './plugin-name';

const FARTHEST = 1e9;
const size = f32(0, { min: 0, max: FARTHEST });
const offset = f32(0, { min: -FARTHEST, max: FARTHEST });

export const [CIRCLE, BOX] = [0, 1];

export interface Size {
  shape: string;
  radius: number;
  width: number;
  height: number;
}

/** What a shape lacks. The sizes that it has no use for do not count. */
export function faultInSize({ shape, radius, width, height }: Size): Fault | undefined {
  const path = width > 0 ? 'height' : 'width';
  if (shape === 'circle' && radius === 0 && width + height > 0)
    return {
      path: 'shape',
      message: "is 'circle', which goes by its radius. For a width and a height, give 'box'",
    };
  if (shape === 'box' && !(width > 0 && height > 0))
    return { path, message: 'must be above 0 for a box (got 0)' };
  if (shape === 'capsule' && [radius, width, height].filter(Boolean).length < 2)
    return {
      path: width + height > 0 ? 'radius' : 'width',
      message: 'must be above 0 for a capsule, which takes a radius and a width from tip to tip (got 0)',
    };
  return undefined;
}

/** The names in a text such as `hits`. */
export const namesIn = (names: string): string[] => names.match(/\S+/g) ?? [];

export const faultInNames = (path: string, names: string): Fault | undefined =>
  namesIn(names).includes('*')
    ? { path, message: 'has no "*". Name each layer' }
    : names.includes(',')
      ? { path, message: `parts its names by spaces, not commas (got ${describeValue(names)})` }
      : undefined;

/** A shape that can touch others and be found. It is centred on `Position`, and turns with `Facing`. */
export const Collider = defineComponent(
  'kinema/Collider',
  {
    /** A box goes by `width` and `height`, a circle by `radius`, and a capsule by any two. */
    shape: enumOf(['circle', 'box', 'capsule']),
    /** Pixels. A circle of 0 is a point. A capsule's is half its thickness. */
    radius: size,
    /** Pixels, along the way that the entity faces. A capsule lies along the longer of this and `height`, which is from tip to tip. */
    width: size,
    /** Pixels, across that way. */
    height: size,
    /** Pixels from `Position` to the shape's centre, the way that the entity faces. */
    offsetX: offset,
    /** Pixels across that way: downward, for an entity that faces right. */
    offsetY: offset,
    /** The one name by which others ask for it. */
    layer: text('default'),
    /** The layers whose touches it reports, parted by spaces. */
    hits: text(),
    /** Whether it also touches what it passes through between two ticks. */
    swept: bool(),
    /** How many more touches it may report. It counts down, and at 0 the collider begins no touch at all. */
    hitsLeft: f32(Infinity, { min: 0, max: 1e7 }),
    /** Its bucket's number, or 0 until it has been given one. */
    bucket: cached(i32()),
    /** The rows, in order of their buckets. */
    members: scratch(i32()),
    positionRow: scratch(i32()),
  },
  {
    plugin,
    validate(values) {
      const { layer, hits, hitsLeft } = values;
      if (!/^[^\s,]+$/.test(layer))
        return { path: 'layer', message: `must be one name (got ${describeValue(layer)})` };
      if (Math.floor(hitsLeft) !== hitsLeft)
        return { path: 'hitsLeft', message: `must be a whole number (got ${hitsLeft})` };
      return faultInNames('hits', hits) ?? faultInSize(values);
    },
  },
);

export type ColliderColumns = Columns<typeof Collider.fields>;
