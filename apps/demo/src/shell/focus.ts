/** A control that was clicked would keep the keys, which belong to the game. One that was reached with the keyboard does keep them. */
export function keepFocusOnPage(main: HTMLElement): void {
  let isByPointer = false;
  const giveBack = (selector: string) => (): void => {
    if (isByPointer && document.activeElement?.matches(selector)) main.focus({ preventScroll: true });
  };
  main.tabIndex = -1;
  addEventListener('pointerdown', () => (isByPointer = true), true);
  addEventListener('keydown', () => (isByPointer = false), true);
  addEventListener('click', giveBack('a, button, summary, [type=checkbox], [type=range]'));
  addEventListener('change', giveBack('select'));
}
