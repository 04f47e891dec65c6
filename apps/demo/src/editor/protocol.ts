// What the editor's page and its worker say to one another. Scenes run only in the worker, which the page can end.
import type { Outline } from '@kinema/collision';
import type { Fault } from '@kinema/ecs-core';
import type { Figure } from '../draw/figures';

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
  /** Its collider. */
  outline?: Outline;
}

export interface Frame {
  tick: number;
  movers: Mover[];
  /** The selected entity's components, as text. */
  description?: { title: string; components: [string, string][] };
}

export interface Track {
  color: Figure['color'];
  /** x and y in turn. NaN lifts the pen. */
  points: Float32Array;
}

export type Request = { wish: Wish } | { convert: { name: string; text: string }[] };

export type Reply =
  /** The outcome of reading a text. With an error, the scene before it stays. */
  | { read: string; problems: Problem[] }
  | { frame: Frame }
  /** `notice` says why the run was cut short, or that a motion was stopped. */
  | { tracks: Track[]; complete: boolean; notice: string }
  | { converted: string | undefined; problems: Problem[]; leftOut: string[] }
  /** Sent after each slice of work. */
  | { busy: boolean };
