// What the editor's page and its worker say to one another. Scenes run only in the worker, which the page can end.
import type { Outline } from '@kinema/collision';
import type { Fault } from '@kinema/ecs-core';
import type { Figure } from '../../draw/figures';

export const HZ = 60;

export interface Problem extends Fault {
  severity: 'error' | 'warning';
}

/** What the page wants to see. Only the latest wish counts. */
export interface Wish {
  /** Left out while it is the text of the wish before. */
  text?: string;
  tick: number;
  /** How many ticks of trajectory to draw. */
  length: number;
  /** The entity to describe, or 0. */
  selected: number;
}

export interface Mover extends Figure {
  entity: number;
  /** Its id in the scene. */
  id?: string;
  /** The path, as JSON, of the entry or the prefab that made it, or ''. */
  source: string;
  /** Its collider, and its box as a solid or a platform. */
  outline?: Outline;
  box?: Outline;
  /** The name of its tile map. */
  map?: string;
}

export interface Frame {
  tick: number;
  /** Whether the run was stopped here. */
  isLast: boolean;
  movers: Mover[];
  /** The selected entity's components, as text. */
  description?: [name: string, values: string][];
}

export interface Track {
  entity: number;
  /** As a mover's, and that of whatever fired it. */
  source: string;
  maker: string | undefined;
  color: Figure['color'];
  /** The first and the last tick in which it was there. */
  from: number;
  to: number;
  /** x, y and the tick in turn. NaN lifts the pen. */
  points: Float32Array;
}

export type Request = { wish: Wish } | { convert: { name: string; text: string }[] };

export type Reply =
  /** The outcome of reading a text. With an error, the scene before it stays. */
  | { read: string; problems: Problem[] }
  | { frame: Frame }
  /** `notice` says why the run was cut short, or that a motion was stopped. */
  | { tracks: Track[]; complete: boolean; notice: string }
  | {
      converted: string | undefined;
      name: string;
      isPattern: boolean;
      problems: Problem[];
      leftOut: string[];
    }
  /** Sent after each slice of work, with how many requests it has heard. */
  | { busy: boolean; heard: number };
