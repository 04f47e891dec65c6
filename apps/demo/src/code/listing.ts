import { element } from '../ui/controls';

/** A box of code. Its text shows at once, and its colours when they have been loaded. */
export class Listing {
  readonly element;

  constructor(
    label: string,
    private readonly ending: string,
  ) {
    this.element = element('pre', { tabIndex: 0, ariaLabel: label });
  }

  show(text: string): this {
    const box = this.element;
    box.textContent = text;
    import('./highlight').then(
      ({ highlight }) => box.textContent === text && box.replaceChildren(...highlight(text, this.ending)),
      // Offline, it stays plain.
      () => undefined,
    );
    return this;
  }
}

/** A file, folded away under its name. */
export function fileListing(name: string, text: string): HTMLElement {
  const listing = new Listing(name, name.split('.').at(-1)!);
  const details = element('details', {}, element('summary', {}, name), listing.element);
  details.addEventListener('toggle', () => listing.show(text), { once: true });
  return details;
}
