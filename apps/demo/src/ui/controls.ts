type Child = Node | string;

/** An element with properties and children. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label: string, onclick: () => void): HTMLElement =>
  element('button', { type: 'button', onclick }, label);

export const buttons = (...children: Child[]): HTMLElement =>
  element('div', { className: 'buttons' }, ...children);

export const group = (title: string, ...children: Child[]): HTMLElement =>
  element('fieldset', {}, element('legend', {}, title), ...children);

export const status = (): HTMLElement => element('p', { className: 'status' });

/** Each row is an action, its keys and its gamepad button. */
export function keyTable(rows: readonly string[][]): HTMLElement {
  const row = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element('table', {}, row('th', ['To', 'Keys', 'Gamepad']), ...rows.map((cells) => row('td', cells)));
}

/** The layout of every page: pictures on one side, and a titled panel of controls on the other. */
export const layout = (title: string, about: string, pictures: Child[], controls: Child[]): HTMLElement[] => [
  element('div', { className: 'stage' }, ...pictures),
  element('section', { className: 'panel' }, element('h1', {}, title), element('p', {}, about), ...controls),
];

/** A labelled slider that shows its value. `set` moves it without calling `onChange`. */
export function slider(
  label: string,
  [min, max, step]: [number, number, number],
  onChange: (value: number) => void,
  textOf: (value: number) => string = String,
): HTMLElement & { set(value: number): void } {
  const output = element('span', { className: 'value', ariaHidden: 'true' });
  const input = element('input', {
    type: 'range',
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    ariaLabel: label,
  });
  const set = (value: number): void =>
    void Object.assign(input, {
      value: Math.min(value, max),
      ariaValueText: (output.textContent = textOf(value)),
    });
  input.oninput = () => {
    set(input.valueAsNumber);
    onChange(input.valueAsNumber);
  };
  return Object.assign(element('label', {}, label, output, input), { set });
}

export function choice(
  label: string,
  options: readonly string[],
  chosen: string,
  onChange: (option: string) => void,
): HTMLElement {
  const select = element(
    'select',
    { ariaLabel: label, onchange: () => onChange(select.value) },
    ...options.map((text) => element('option', { selected: text === chosen }, text)),
  );
  return element('label', {}, label, select);
}

/** A list of things to do, as `[value, label]`. Its keys open it, where those of a plain list would choose unseen. */
export function menu(
  label: string,
  options: readonly string[][],
  onPick: (value: string) => void,
): HTMLElement {
  const select = element(
    'select',
    { ariaLabel: label },
    ...[['', `${label}…`], ...options].map(([value, text]) => element('option', { value }, text)),
  );
  select.onchange = () => {
    const { value } = select;
    select.value = '';
    if (value) onPick(value);
  };
  select.onkeydown = (event) => {
    // Safari has no `showPicker`, and its keys open the list by themselves.
    if (
      event.ctrlKey ||
      event.metaKey ||
      !select.showPicker ||
      !/^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key)
    )
      return;
    event.preventDefault();
    select.showPicker();
  };
  return select;
}
