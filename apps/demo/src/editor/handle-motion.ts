import type { Point } from '@kinema/movement-core';
import { moveHandle } from './edits';
import type { Handle } from './handles';
import type { TextPane } from './text-pane';

/** The moves of one drag, or of one held key, as one step of the history. Any other change of the text ends it. */
export class HandleMotion {
  /** The text as the last move left it, or nothing once it is cancelled. */
  private text: string | undefined;
  private moved = false;

  /** `handle` has the offsets of the text before the first move, to which each later one first goes back. */
  constructor(
    readonly handle: Handle,
    private readonly pane: TextPane,
  ) {
    this.text = pane.text;
  }

  get live(): boolean {
    return this.text === this.pane.text;
  }

  moveTo(point: Point): void {
    if (!this.live) return;
    this.pane.change(moveHandle(this.handle, point), this.moved);
    [this.text, this.moved] = [this.pane.text, true];
  }

  cancel(): void {
    if (this.live && this.moved) this.pane.undo();
    this.text = undefined;
  }
}
