// Each library eases the x of its own objects, with one tween for each that outlasts the race. A second field would cost anime.js five times as much.
import { createWorld, type WorldOptions } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { tween, tweens } from '@kinema/movement-tween';
import { DT, movers, type Contestant, type Mover } from '../work';

type Point = { x: number; y: number };
type Goal = { x: number };

const goalOf = ({ dx }: Mover): Goal => ({ x: 20 * dx });
const secondsOf = ({ duration }: Mover): number => 100 * duration;

export const tweensOn = (backend: WorldOptions['backend']): Contestant => ({
  tweens(count) {
    const world = createWorld({ backend }).use(tweens());
    const entities = movers(count).map((each) => {
      const entity = world.spawn(Position({ x: each.x, y: each.y }));
      tween(world, entity, Position, goalOf(each), { duration: secondsOf(each), ease: 'easeInOutQuad' });
      return entity;
    });
    return { step: () => world.step(DT), positionOf: (index) => world.get(entities[index], Position)! };
  },
});

/** `start` begins the tweens, and returns the way to take all of them to a time in seconds. */
const racing = (start: (all: [Point, Goal, number][]) => (time: number) => void): Contestant => ({
  tweens(count) {
    const all = movers(count).map((each): [Point, Goal, number] => [
      { x: each.x, y: each.y },
      goalOf(each),
      secondsOf(each),
    ]);
    const seek = start(all);
    let steps = 0;
    return { step: () => seek(++steps * DT), positionOf: (index) => all[index][0] };
  },
});

export async function anime(): Promise<Contestant> {
  const { animate } = await import('animejs');
  return racing((all) => {
    // One animation of all the targets is much its quickest form.
    const each =
      (read: (entry: (typeof all)[number]) => number) =>
      (_?: unknown, i = 0) =>
        read(all[i]);
    const animation = animate(
      all.map(([target]) => target),
      {
        x: each(([, goal]) => goal.x),
        duration: each(([, , seconds]) => 1000 * seconds),
        ease: 'inOutQuad',
        composition: 'none',
        autoplay: false,
      },
    );
    return (time) => void animation.seek(1000 * time, true);
  });
}

export async function tweenJs(): Promise<Contestant> {
  const { Easing, Tween } = await import('@tweenjs/tween.js');
  return racing((all) => {
    const started = all.map(([target, goal, seconds]) =>
      new Tween(target)
        .to(goal, 1000 * seconds)
        .easing(Easing.Quadratic.InOut)
        .start(0),
    );
    return (time) => started.forEach((each) => each.update(1000 * time));
  });
}

export async function gsapEasing(): Promise<Contestant> {
  const { gsap } = await import('gsap');
  return racing((all) => {
    const root = gsap.timeline({ paused: true });
    for (const [target, goal, duration] of all) root.to(target, { ...goal, duration, ease: 'quad.inOut' }, 0);
    gsap.ticker.sleep();
    return (time) => void root.totalTime(time, true);
  });
}
