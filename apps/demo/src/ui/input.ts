import { axisOf } from '@kinema/movement-envelope';
import type { Controls } from '../scenes/characters';

const gameKeys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space'];
const STICK_DEAD_ZONE = 0.2;

/** Listens to the keyboard until `signal` aborts, and returns the way to read it and any gamepad. */
export function listenForControls(signal: AbortSignal): () => Controls {
  const held = new Set<string>();
  // A tap that falls between two steps still counts for one.
  const tapped = new Set<string>();
  addEventListener(
    'keydown',
    (event) => {
      // A control that was reached with the keyboard keeps its keys.
      if (event.target instanceof HTMLElement && event.target.matches('input, select, button, summary'))
        return;
      if (gameKeys.includes(event.code)) event.preventDefault();
      held.add(event.code);
      tapped.add(event.code);
    },
    { signal },
  );
  addEventListener('keyup', (event) => held.delete(event.code), { signal });
  addEventListener('blur', () => held.clear(), { signal });
  addEventListener('pointerup', ({ target }) => target instanceof HTMLInputElement && target.blur(), {
    signal,
  });

  return () => {
    const pad = navigator.getGamepads?.().find((each) => each !== null);
    const down = (padButton: number, ...codes: string[]): boolean =>
      Boolean(pad?.buttons[padButton]?.pressed) || codes.some((code) => held.has(code) || tapped.has(code));
    const stick = (axis: number): number =>
      Math.abs(pad?.axes[axis] ?? 0) > STICK_DEAD_ZONE ? Math.min(Math.max(pad!.axes[axis], -1), 1) : 0;
    const controls = {
      x: axisOf(down(14, 'ArrowLeft', 'KeyA'), down(15, 'ArrowRight', 'KeyD')) || stick(0),
      y: axisOf(down(12, 'ArrowUp', 'KeyW'), down(13, 'ArrowDown', 'KeyS')) || stick(1),
      jump: down(0, 'Space', 'KeyZ'),
      attack: down(1, 'KeyX'),
      run: down(2, 'ShiftLeft', 'ShiftRight'),
    };
    tapped.clear();
    return controls;
  };
}
