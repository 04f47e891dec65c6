import type { ChangeSpec } from '@codemirror/state';

/** A text with a history. */
export interface Revisable {
  readonly text: string;
  /** Makes one step of the history, and returns false if there was nothing to change. With `amend`, the last step is first taken back. */
  change(changes: ChangeSpec, amend?: boolean): boolean;
  undo(): void;
}

/** The changes of one drag, or of one held key, as one step of the history. Any other change of the text ends it. */
export class Revision {
  /** The text as the last change left it, or nothing once it is cancelled. */
  private text: string | undefined;
  private hasStep = false;

  constructor(private readonly pane: Revisable) {
    this.text = pane.text;
  }

  get live(): boolean {
    return this.text === this.pane.text;
  }

  /** `changes` are of the text as it was at the start, and take the place of any before. */
  to(changes: ChangeSpec): void {
    if (!this.live) return;
    this.hasStep = this.pane.change(changes, this.hasStep);
    this.text = this.pane.text;
  }

  cancel(): void {
    if (this.live && this.hasStep) this.pane.undo();
    this.text = undefined;
  }
}
