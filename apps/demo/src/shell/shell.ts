import { button, element } from '../ui/controls';
import { MANUAL, routes } from './routes';

const notice = (title: string, ...children: (Node | string)[]): HTMLElement[] => [
  element('section', { className: 'panel', role: 'alert' }, element('h1', {}, title), ...children),
];

/** A browser never fetches again a module that has failed, so only a reload can retry. */
function failure(error: unknown): HTMLElement[] {
  const cause = element('p', {}, navigator.onLine ? String(error) : 'You are offline.');
  const retry = (): void =>
    navigator.onLine ? location.reload() : void (cause.textContent = 'You are still offline.');
  return notice('This page could not be loaded', cause, button('Try again', retry));
}

/** Shows the page that the address names. It ends each page before it builds the next, and only once that page is whole. */
export class Shell {
  private readonly links = routes.map(({ path, title }) => element('a', { href: `#/${path}` }, title));
  private running = new AbortController();
  /** Settles when no page is being built. */
  private idle: Promise<unknown> = Promise.resolve();
  /** How many addresses have been asked for, and the latest. */
  private turn = 0;
  private address = '';

  constructor(
    private readonly main: HTMLElement,
    menu: HTMLElement,
  ) {
    menu.append(element('a', { href: MANUAL, className: 'manual' }, 'Manual'), ...this.links);
  }

  async show(): Promise<void> {
    const { main } = this;
    const [, path = '', rest = ''] = location.hash.split('/');
    // The front page has two addresses.
    if (this.address === '/' && path === '') return;
    const [turn, route] = [++this.turn, routes.find((each) => each.path === path)];
    this.address = `${path}/${rest}`;
    this.links.forEach((link, i) => (link.ariaCurrent = routes[i] === route ? 'page' : null));
    document.title = `${route?.title ?? 'Not found'} · Kinema`;
    main.ariaBusy = 'true';
    const ended = (this.idle = this.idle.then(() => this.running.abort()));
    let content = notice(
      'Page not found',
      element('p', {}, 'No page has this address. The menu lists them all.'),
    );
    try {
      const [build] = await Promise.all([route?.load(), ended]);
      if (build && turn === this.turn) {
        const built = build((this.running = new AbortController()).signal, rest);
        this.idle = Promise.allSettled([built]);
        content = await built;
      }
    } catch (error) {
      content = failure(error);
    }
    if (turn !== this.turn) return;
    main.replaceChildren(...content);
    main.ariaBusy = null;
    if (turn > 1) main.focus({ preventScroll: true });
  }
}
