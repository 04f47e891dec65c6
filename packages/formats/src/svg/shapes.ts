// Every basic shape as the path data that SVG 2 defines for it, which also fixes where it starts.

/** An attribute in user units. Its percentages are of the viewport's width, height or diagonal. */
export type Measure = (name: string, axis: 'x' | 'y' | 'both') => number | undefined;

function ellipse(cx: number, cy: number, rx: number, ry: number): string {
  const quarter = (x: number, y: number): string => `A${rx} ${ry} 0 0 1 ${x} ${y}`;
  return rx > 0 && ry > 0
    ? `M${cx + rx} ${cy}${quarter(cx, cy + ry)}${quarter(cx - rx, cy)}${quarter(cx, cy - ry)}${quarter(cx + rx, cy)}Z`
    : '';
}

function rect(measure: Measure): string {
  const [x = 0, y = 0, width = 0, height = 0] = [
    measure('x', 'x'),
    measure('y', 'y'),
    measure('width', 'x'),
    measure('height', 'y'),
  ];
  const [givenX, givenY] = [measure('rx', 'x'), measure('ry', 'y')].map((radius) =>
    radius! >= 0 ? radius : undefined,
  );
  const round = (givenX ?? givenY ?? 0) > 0 && (givenY ?? givenX ?? 0) > 0;
  const [rx, ry] = round
    ? [Math.min(givenX ?? givenY!, width / 2), Math.min(givenY ?? givenX!, height / 2)]
    : [0, 0];
  const [right, bottom] = [x + width, y + height];
  const corner = (toX: number, toY: number): string => `A${rx} ${ry} 0 0 1 ${toX} ${toY}`;
  const sides = `H${right - rx}${corner(right, y + ry)}V${bottom - ry}${corner(right - rx, bottom)}H${x + rx}${corner(x, bottom - ry)}V${y + ry}${corner(x + rx, y)}`;
  return width > 0 && height > 0 ? `M${x + rx} ${y}${sides}Z` : '';
}

export const basicShapes: Record<string, (measure: Measure) => string> = {
  rect,
  line: (measure) =>
    `M${measure('x1', 'x') ?? 0} ${measure('y1', 'y') ?? 0}L${measure('x2', 'x') ?? 0} ${measure('y2', 'y') ?? 0}`,
  circle: (measure) =>
    ellipse(
      measure('cx', 'x') ?? 0,
      measure('cy', 'y') ?? 0,
      measure('r', 'both') ?? 0,
      measure('r', 'both') ?? 0,
    ),
  ellipse(measure) {
    const [rx, ry] = [measure('rx', 'x'), measure('ry', 'y')];
    return ellipse(measure('cx', 'x') ?? 0, measure('cy', 'y') ?? 0, rx ?? ry ?? 0, ry ?? rx ?? 0);
  },
};
