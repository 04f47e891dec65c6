import type { Outcome } from './run-race';

/** The races that the chart shows, and what it calls them. */
const titles = new Map([
  ['game', 'A whole game'],
  ['missiles', 'Missiles'],
  ['particles', 'Particles'],
  ['guns', 'Guns'],
  ['circles', 'Colliding circles'],
  ['walkers-10000', 'Walkers, 10,000'],
  ['horde', 'A horde, 10,000'],
  ['flock', 'A flock, 10,000'],
  ['tweens', 'Tweens, 10,000'],
  ['linear', 'Linear'],
  ['sine', 'SineWave'],
  ['wave', 'Wave at an angle'],
  ['paths', 'Paths'],
  ['paths-gsap', 'Paths, 10,000'],
  ['scripts', 'Scripts, 10,000'],
  ['churn', 'Bullet churn'],
  ['mixed', 'Mixed, 1 million'],
  ['each', 'each with rows'],
  ['rollback', 'Save and restore'],
]);

/** An SVG of how many times as fast as its fastest rival Kinema is in each race, on a logarithmic scale. */
export function chartOf(outcomes: ReadonlyMap<string, Outcome>): string {
  const rows = [...titles].flatMap(([name, title]) =>
    outcomes.has(name) ? { title, ...outcomes.get(name)!.fastestRival! } : [],
  );
  const bottom = 44 + rows.length * 28;
  // A race that Kinema loses has its bar to the left of 1×, and needs room there.
  const least = Math.min(1, ...rows.map(({ ratio }) => ratio));
  const xOf = (ratio: number): number => Math.round(140 + 170 * Math.log10(ratio / least));
  const grid = [1, 3, 10, 30, 100].map(
    (ratio) =>
      `<path d="M${xOf(ratio)} 38V${bottom}" stroke="#dde2ec"/><text x="${xOf(ratio)}" y="${bottom + 16}" text-anchor="middle" fill="#5b6580">${ratio}×</text>`,
  );
  const bars = rows.map(({ title, ratio, entry }, i) => {
    const y = 58 + i * 28;
    const rival = entry.contestant === 'Rollback' ? entry.work : entry.contestant;
    return `<text x="130" y="${y}" text-anchor="end">${title}</text><path d="M${xOf(1)} ${y - 4}H${xOf(ratio)}" stroke="#1f8fd0" stroke-width="18"/><text x="${xOf(Math.max(ratio, 1)) + 8}" y="${y}">${ratio.toFixed(ratio < 20 ? 1 : 0)}× <tspan fill="#5b6580">${rival}</tspan></text>`;
  });
  const title =
    '<text x="12" y="24" font-size="15" font-weight="bold">Times as fast as the fastest rival (logarithmic scale)</text>';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 ${bottom + 28}" font-family="sans-serif" font-size="13" fill="#141a2b">\n${['<rect width="100%" height="100%" fill="#fff"/>', title, ...grid, ...bars].join('\n')}\n</svg>\n`;
}
