import { Bezier } from 'bezier-js';
import { curves, DT, movers, type Contestant } from '../work';

export const bezierJs: Contestant = {
  rawPaths(count) {
    const beziers = curves.map((curve) => new Bezier(curve));
    const pace = Float64Array.from(movers(count), ({ duration }) => DT / duration);
    const [t, x, y] = [new Float64Array(count), new Float32Array(count), new Float32Array(count)];
    return {
      step() {
        for (let i = 0; i < count; i++) {
          if ((t[i] += pace[i]) >= 1) t[i] -= 1;
          const point = beziers[i % beziers.length].get(t[i]);
          x[i] = point.x;
          y[i] = point.y;
        }
      },
      positionOf: (index) => ({ x: x[index], y: y[index] }),
    };
  },
};
