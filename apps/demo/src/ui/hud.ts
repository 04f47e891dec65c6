import { inState } from '@kinema/movement-states';
import type { Game } from '../scenes/stage/game';
import { Gauge } from '../scenes/stage/rules/jolts';
import { Lives } from '../scenes/stage/rules/lives';
import { Boss, Score } from '../scenes/stage/rules/score';
import { Shield } from '../scenes/stage/rules/shields';
import { RapidFire } from '../scenes/stage/rules/shooting';
import { element } from './controls';

export interface Banner {
  title: string;
  hint?: string;
  /** The label of a button that starts a game. */
  action?: string;
}

function write(target: HTMLElement, text = ''): void {
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === '';
}

/** What is written over the stage: the score, lives, power-ups, the boss's health, and a banner. */
export class Hud {
  readonly element: HTMLElement;
  private readonly score = element('span', { className: 'score' });
  private readonly powers = element('span', { className: 'powers' });
  private readonly lives = element('span', { className: 'lives' });
  private readonly boss = element('progress', { ariaLabel: "The boss's health" });
  private readonly title = element('strong');
  private readonly hint = element('span');
  private readonly action: HTMLElement;

  constructor(onStart: () => void) {
    this.action = element('button', { type: 'button', className: 'primary', onclick: onStart });
    this.element = element(
      'div',
      { className: 'hud' },
      element('div', { className: 'top' }, this.score, this.powers, this.lives),
      element('div', { className: 'banner', role: 'status' }, this.title, this.hint, this.action),
      this.boss,
    );
  }

  show({ world, player }: Game, given: Banner | undefined): void {
    const [boss = 0] = world.view(Boss);
    const entering = boss !== 0 && inState(world, boss, 'entrance');
    const banner = given ?? (entering ? { title: 'Warning', hint: 'A flagship is closing in' } : undefined);
    const powers = Object.entries({ Shield, Rapid: RapidFire }).flatMap(([name, type]) =>
      world.has(player, type) ? `${name} ${Math.ceil(world.get(player, type)!.duration)}` : [],
    );
    write(this.score, `Score ${String(world.resource(Score).points).padStart(6, '0')}`);
    write(this.lives, `Lives ${world.get(player, Lives)?.left ?? 0}`);
    write(this.powers, powers.join(' · '));
    write(this.title, banner?.title);
    write(this.hint, banner?.hint);
    write(this.action, banner?.action);
    Object.assign(this.boss, { hidden: boss === 0, value: world.get(boss, Gauge)?.share ?? 1 });
    this.element.dataset.banner = banner?.title ?? '';
    this.element.classList.toggle('cinema', entering);
  }
}
