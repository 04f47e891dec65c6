import type { Color } from '../scenes/scene';

export const palette: Record<Color, string> = {
  white: '#f2f6ff',
  cyan: '#58d6ff',
  amber: '#ffb43d',
  rose: '#ff4f7e',
  lime: '#8ce860',
  violet: '#a97cff',
  slate: '#4a5675',
  ice: '#c4efff',
};

/** A colour of the palette, mixed with white for a positive `amount` and with deep blue for a negative one. */
export function shade(color: Color, amount: number, alpha = 1): string {
  const toward = amount > 0 ? [255, 255, 255] : [8, 10, 26];
  const channels = toward.map((goal, i) => {
    const value = parseInt(palette[color].slice(1 + 2 * i, 3 + 2 * i), 16);
    return Math.round(value + (goal - value) * Math.abs(amount));
  });
  return `rgb(${channels.join(' ')} / ${alpha})`;
}
