import { element } from '../ui/controls';
import type { Frame, Problem, Reply, Wish } from './run/protocol';
import { Simulator } from './run/simulator';
import type { Board } from './view/board';

/** Ticks by which the picture may be behind the timeline before it counts as out of date. */
const SLACK = 30;

export interface PreviewListeners {
  /** The present text has been read. */
  read(problems: readonly Problem[]): void;
  framed(): void;
  converted(reply: Extract<Reply, { converted: unknown }>): void;
  hung(): void;
}

/** Keeps the canvas showing what the worker has made of the text, and says so while it does not. */
export class Preview {
  readonly simulator: Simulator;
  /** Over the canvas, while that is out of date. */
  readonly staleness = element('p', { className: 'staleness', role: 'status' });
  /** What the worker has to say of the run. */
  readonly notice = element('p', { className: 'message' });
  frame: Frame | undefined;
  /** The latest text that could be read. */
  shownText: string | undefined;
  /** While this is set, the view is fitted to the scene as its trajectories come. */
  fitting = true;
  private wish = { text: '', tick: 0 };
  private framedText: string | undefined;
  /** Why the present text cannot be shown. */
  private failure = '';

  constructor(
    private readonly board: Board,
    private readonly listeners: PreviewListeners,
    signal: AbortSignal,
  ) {
    const hung = (): void => {
      this.failure = 'the scene takes too long';
      this.showStaleness();
      listeners.hung();
    };
    this.simulator = new Simulator((reply) => this.hear(reply), hung, signal);
  }

  get hasFailed(): boolean {
    return this.failure !== '';
  }

  want(changes: Partial<Wish>): void {
    Object.assign(this.wish, changes);
    if (changes.text !== undefined) this.failure = '';
    this.simulator.want(changes);
    this.showStaleness();
  }

  private hear(reply: Reply): void {
    const { board, listeners, wish } = this;
    if ('read' in reply) {
      const hasError = reply.problems.some(({ severity }) => severity === 'error');
      if (!hasError) this.shownText = reply.read;
      if (reply.read === wish.text) {
        this.failure = hasError ? 'the text has an error' : '';
        listeners.read(reply.problems);
      }
    } else if ('frame' in reply) {
      [this.frame, this.framedText] = [reply.frame, this.shownText];
      board.showFrame(reply.frame);
      listeners.framed();
    } else if ('tracks' in reply) {
      board.showTracks(reply.tracks);
      this.notice.textContent = reply.notice;
      if (this.fitting && this.shownText === wish.text) board.fit();
      this.fitting &&= !reply.complete || this.shownText !== wish.text;
    } else if ('converted' in reply) listeners.converted(reply);
    this.showStaleness();
  }

  private showStaleness(): void {
    const { frame, wish, failure } = this;
    const isBehind =
      !frame || (Math.abs(wish.tick - frame.tick) > SLACK && !(frame.isLast && wish.tick > frame.tick));
    const cause = failure || (isBehind || this.framedText !== wish.text ? 'working…' : '');
    const text = cause && `Out of date: ${cause}`;
    if (this.staleness.textContent !== text) this.staleness.textContent = text;
  }
}
