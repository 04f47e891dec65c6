import { axisOf } from '@kinema/movement-envelope';

/** For each of a game's buttons: its number on a standard gamepad, and then its keys. */
export type Bindings<Name extends string> = Record<Name, readonly [number, ...string[]]>;

export interface Controller<Name extends string> {
  /** What was last used. */
  readonly device: 'keys' | 'touch' | 'gamepad';
  /** The stick, from −1 to 1, and the buttons. A tap since the last call counts as held. */
  read(): { x: number; y: number } & Record<Name, boolean>;
  /** A button on the screen, for a finger, a mouse or the keyboard. */
  button(name: Name, label: string): HTMLElement;
  /** Makes an element a stick: a drag steers from where it began, and holds a button meanwhile. */
  steerOn(surface: HTMLElement, holds?: Name): void;
}

const scrollingKeys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space'];
const STICK_DEAD_ZONE = 0.2;
/** The pixels of a drag that push the stick all the way. */
const DRAG_REACH = 28;

const clamp = (value: number): number => Math.min(Math.max(value, -1), 1);

/** A control that was reached with the keyboard keeps the keys that work it. */
const isForControl = ({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  ctrlKey ||
  metaKey ||
  altKey ||
  (target instanceof HTMLElement &&
    target.matches(
      ['Space', 'Enter'].includes(code) ? 'input, select, button, summary, a' : 'input, select, pre',
    ));

/** Listens to the keyboard, any gamepad and the screen until `signal` aborts. */
export function createController<Name extends string>(
  bindings: Bindings<Name>,
  signal: AbortSignal,
): Controller<Name> {
  const [held, tapped] = [new Set<string>(), new Set<string>()];
  const drag = { x: 0, y: 0 };
  let device: Controller<Name>['device'] = 'keys';
  const press = (code: string): void => void [held.add(code), tapped.add(code)];
  addEventListener(
    'keydown',
    (event) => {
      if (isForControl(event)) return;
      if (scrollingKeys.includes(event.code)) event.preventDefault();
      press(event.code);
      device = 'keys';
    },
    { signal },
  );
  addEventListener('keyup', (event) => held.delete(event.code), { signal });
  addEventListener('blur', () => held.clear(), { signal });
  addEventListener(
    'pointerdown',
    ({ pointerType }) => (device = pointerType === 'touch' ? 'touch' : 'keys'),
    { signal },
  );

  return {
    get device() {
      return device;
    },
    read() {
      // The axes of one with no standard mapping can rest anywhere.
      const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad && pad.mapping !== '' ? pad : []));
      if (pads.some(({ buttons }) => buttons.some(({ pressed }) => pressed))) device = 'gamepad';
      const down = (padButton: number, ...codes: string[]): boolean =>
        pads.some(({ buttons }) => buttons[padButton]?.pressed) ||
        codes.some((code) => held.has(code) || tapped.has(code));
      const stick = (axis: number): number =>
        clamp(pads.map(({ axes }) => axes[axis]).find((value) => Math.abs(value) > STICK_DEAD_ZONE) ?? 0);
      const buttons = (Object.keys(bindings) as Name[]).map((name) => [
        name,
        down(bindings[name][0], name, ...(bindings[name].slice(1) as string[])),
      ]);
      const controls = {
        x: axisOf(down(14, 'ArrowLeft', 'KeyA'), down(15, 'ArrowRight', 'KeyD')) || stick(0) || drag.x,
        y: axisOf(down(12, 'ArrowUp', 'KeyW'), down(13, 'ArrowDown', 'KeyS')) || stick(1) || drag.y,
        ...(Object.fromEntries(buttons) as Record<Name, boolean>),
      };
      tapped.clear();
      return controls;
    },
    button(name, label) {
      const release = (): void => void held.delete(name);
      return Object.assign(document.createElement('button'), {
        type: 'button',
        className: 'hold',
        textContent: label,
        onpointerdown: () => press(name),
        onkeydown: ({ code }: KeyboardEvent) => void (['Space', 'Enter'].includes(code) && press(name)),
        oncontextmenu: () => false,
        onpointerup: release,
        onpointerleave: release,
        onkeyup: release,
        onblur: release,
      });
    },
    steerOn(surface, holds) {
      const from = { x: 0, y: 0 };
      let finger: number | undefined;
      const move = ({ clientX, clientY, pointerId }: PointerEvent): void => {
        if (pointerId !== finger) return;
        [drag.x, drag.y] = [clamp((clientX - from.x) / DRAG_REACH), clamp((clientY - from.y) / DRAG_REACH)];
        // The stick's middle trails the finger, so that turning back answers at once.
        [from.x, from.y] = [clientX - drag.x * DRAG_REACH, clientY - drag.y * DRAG_REACH];
      };
      surface.style.touchAction = 'none';
      surface.onpointerdown = ({ clientX, clientY, pointerId, target }) => {
        if (target instanceof HTMLButtonElement || finger !== undefined) return;
        surface.setPointerCapture((finger = pointerId));
        [from.x, from.y] = [clientX, clientY];
        if (holds) press(holds);
      };
      surface.onpointermove = move;
      surface.onlostpointercapture = ({ pointerId }) => {
        if (pointerId !== finger) return;
        finger = undefined;
        drag.x = drag.y = 0;
        if (holds) held.delete(holds);
      };
    },
  };
}
