import { gsap } from 'gsap';
import { MotionPathPlugin } from 'gsap/MotionPathPlugin';
import { curves, DT, movers, round, type Contestant, type Trial } from '../work';

// Without a DOM, GSAP ignores `motionPath` unless it is told this first.
gsap.registerPlugin(Object.assign(MotionPathPlugin, { headless: true }));

function trial(targets: { x: number; y: number }[], animate: (root: gsap.core.Timeline) => void): Trial {
  const root = gsap.timeline({ paused: true, defaults: { ease: 'none' } });
  animate(root);
  gsap.ticker.sleep();
  let steps = 0;
  return {
    step: () => void root.totalTime(++steps * DT, true),
    positionOf: (index) => ({ x: targets[index].x, y: targets[index].y }),
  };
}

export const gsapTweens: Contestant = {
  paths(count) {
    const targets = Array.from({ length: count }, (_, index) => ({ ...curves[index % curves.length][0] }));
    return trial(targets, (root) =>
      movers(count).forEach(({ duration }, index) => {
        root.to(
          targets[index],
          { duration, repeat: 999, motionPath: { path: curves[index % curves.length], type: 'cubic' } },
          0,
        );
      }),
    );
  },
  scripts(count) {
    const targets = Array.from({ length: count }, () => ({ ...round.corners.at(-1)! }));
    return trial(targets, (root) =>
      targets.forEach((target, index) => {
        const timeline = gsap.timeline({ repeat: 999, repeatDelay: round.pause });
        round.corners.forEach((corner, i) => {
          const from = round.corners.at(i - 1)!;
          const duration = Math.hypot(corner.x - from.x, corner.y - from.y) / round.speedOf(index);
          timeline.to(target, { ...corner, duration, ease: 'none' }, i === 0 ? 0 : `+=${round.pause}`);
        });
        root.add(timeline, 0);
      }),
    );
  },
};
