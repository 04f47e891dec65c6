/** Calls `onFrame` with the seconds since the last frame, until `signal` aborts. */
export function everyFrame(signal: AbortSignal, onFrame: (elapsed: number) => void): void {
  let last: number | undefined;
  const frame = (now: number): void => {
    if (signal.aborted) return;
    onFrame((now - (last ?? now)) / 1000);
    last = now;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}
