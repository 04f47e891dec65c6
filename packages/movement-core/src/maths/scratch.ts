// Two habits of every hot loop, which keep it from allocating:
// - Fractions pass between functions as the fields of a reused object. As an argument or a result, each would be boxed.
// - Such a field starts at 0.5, and not at 0, so that the engine stores it as a fraction from the first, and in place.
class Scratch {
  x = 0.5;
  y = 0.5;
  angle = 0.5;
}

/**
 * A point for a hot loop to reuse. A literal would not do: it shares its shape with every other `{ x, y }` in the
 * program, and once any of those holds something other than a number, each write to it allocates.
 */
export const scratchPoint = (): { x: number; y: number; angle: number } => new Scratch();
