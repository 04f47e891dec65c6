import help from 'virtual:field-help';
import { button, element, menu } from '../../ui/controls';
import type { Path, SceneDocument } from '../model/document';
import { Forms, readControl, type Control, type Form, type Section } from '../model/form';
import type { Handle } from '../model/handles';
import type { Frame } from '../run/protocol';

const GUIDE =
  'Click an entity or a mark of the timeline to edit it. Drag a handle to move it, and double-click a line to add a point. Drag the background to pan, and scroll or pinch to zoom.';

export interface InspectorActions {
  /** `undefined` removes what is there. */
  set(path: Path, value: unknown): void;
  add(component: string): void;
  /** Deletes the chosen entry, path or route. */
  delete(): void;
  choose(source: Path): void;
}

const textOf = (value: unknown): string =>
  value === undefined || value === Infinity
    ? ''
    : typeof value === 'object'
      ? JSON.stringify(value)
      : String(value);

/** The form of what is chosen, and the values that its entity has at the time shown. */
export class Inspector {
  readonly element: HTMLElement;
  private readonly form = element('div', { className: 'form' });
  private readonly now = element('dl');
  /** All of the form but its values. While that stays, so do the elements, and the focus with them. */
  private shape: string | undefined;
  private controls: Control[] = [];
  private fillers: ((control: Control) => void)[] = [];

  constructor(private readonly actions: InspectorActions) {
    this.element = element(
      'section',
      { className: 'inspector', ariaLabel: 'Selection' },
      this.form,
      this.now,
    );
  }

  /** Without a document the form stays, and cannot be used. */
  show(document: SceneDocument | undefined, source: Path | undefined): void {
    this.form.inert = !document;
    if (!document) return;
    const form = source && new Forms(document, help).of(source);
    const shape = JSON.stringify([source, form], (key, value: unknown) =>
      ['value', 'fallback', 'field'].includes(key) ? undefined : value,
    );
    this.controls = form?.sections.flatMap(({ controls }) => controls) ?? [];
    if (shape !== this.shape) {
      const focused = this.form.querySelector(':focus')?.ariaLabel;
      [this.shape, this.fillers] = [shape, []];
      this.form.replaceChildren(...(form ? this.build(form, source) : [element('p', {}, GUIDE)]));
      const inputs = [...this.form.querySelectorAll<HTMLElement>('input, select')];
      inputs.find(({ ariaLabel }) => ariaLabel === focused)?.focus({ preventScroll: true });
    }
    this.fillers.forEach((fill, i) => fill(this.controls[i]));
  }

  showValues(description: Frame['description'], handle: Handle | undefined): void {
    const point = handle ? [['Point', `${handle.key} at ${handle.x}, ${handle.y}`]] : [];
    const rows = [...point, ...(description ?? [])];
    // Text that stays the same is left alone, so that it can be selected while the scene plays.
    if (rows.flat().join('') !== this.now.textContent)
      this.now.replaceChildren(
        ...rows.flatMap(([name, text]) => [element('dt', {}, name), element('dd', {}, text)]),
      );
  }

  private build({ title, sections, addable }: Form, source: Path): HTMLElement[] {
    const { actions } = this;
    const adding = menu(
      'Add a component',
      addable.map((name) => [name, name]),
      (name) => actions.add(name),
    );
    const noun = { entities: 'entry', paths: 'path', routes: 'route' }[source[0]];
    const remove = noun ? [button(`Delete ${noun}`, () => actions.delete())] : [];
    return [
      element('div', { className: 'heading' }, element('h2', {}, title), ...remove),
      ...sections.map((section) => this.section(section)),
      ...(addable.length > 0 ? [adding] : []),
    ];
  }

  private section({ title, help, removable, controls }: Section): HTMLElement {
    const remove = removable && button('×', () => this.actions.set(removable, undefined));
    if (remove) remove.ariaLabel = remove.title = `Remove ${title}`;
    return element(
      'div',
      { className: 'part', role: 'group' },
      element('div', { className: 'heading' }, element('h3', { title: help }, title), remove ?? ''),
      element('small', {}, help),
      ...controls.map((control) => this.row(title, control)),
    );
  }

  private row(owner: string, { name, field, choices, unit, help, path, value }: Control): HTMLElement {
    const index = this.fillers.length;
    const problem = element('small', { className: 'problem', role: 'status' });
    const input = choices
      ? element(
          'select',
          {},
          ...[...new Set(['', ...choices, textOf(value)])].map((each) =>
            element('option', { value: each }, each),
          ),
        )
      : element('input', {
          type: field.type === 'bool' ? 'checkbox' : field.type === 'text' || field.angle ? 'text' : 'number',
        });
    input.ariaLabel = `${owner} ${name}`;
    if (input.type === 'number')
      Object.assign(input, {
        step: field.type[0] === 'f' ? 'any' : '1',
        min: field.min ?? field.above ?? '',
        max: field.max ?? '',
      });
    this.fillers.push((control) => {
      const usual = textOf(
        typeof control.fallback === 'number' ? Number(control.fallback.toPrecision(6)) : control.fallback,
      );
      if (input instanceof HTMLSelectElement) input.options[0].text = `(${usual || 'none'})`;
      else
        Object.assign(input, { placeholder: usual, checked: (control.value ?? control.fallback) === true });
      input.value = textOf(control.value);
      problem.textContent = '';
    });
    input.onchange = () => {
      const read =
        input.type === 'checkbox'
          ? { value: (input as HTMLInputElement).checked }
          : readControl(this.controls[index], input.validity.badInput ? 'NaN' : input.value);
      problem.textContent = read.problem ? `${name} ${read.problem}` : '';
      if (!read.problem) this.actions.set(path, read.value);
    };
    const open = (): void => {
      if (input.value) this.actions.choose(['prefabs', input.value]);
    };
    const after =
      field.kind === 'prefab'
        ? Object.assign(button('›', open), { ariaLabel: `Edit the prefab of ${owner}` })
        : unit;
    return element(
      'div',
      { className: 'field', title: help },
      element('label', {}, element('span', {}, name), input),
      element('span', { className: 'unit' }, after),
      problem,
      element('small', { className: 'help' }, help),
    );
  }
}
